import { CHAINING_METHODS, quoteOf, travelsOf } from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import type { Model } from '../../model/model.js';
import type { Connection } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

/** `once` is not among them: a client that reconnects emits one error after another. */
const LISTENS = /^(on|addListener|prependListener)$/;

function goesUnheard(model: Model, { node, client }: Connection): boolean {
  const travels = travelsOf(node, (method) => CHAINING_METHODS.test(method));
  const calls = [...travels.calls, ...model.callsOn(client).map(({ method, call }) => ({ name: method, call }))];
  const listens = calls.some(({ name, call }) => {
    return LISTENS.test(name) && (model.values.constant(call.arguments[0]) ?? 'error') === 'error';
  });
  // An importer may add the listener, though few do.
  if (listens || travels.isHandedOn || (travels.isExported && !model.isStrict)) return false;
  // Whoever gets a client that is not connected yet can still listen in time.
  const isConnected = calls.some(({ name }) => name === 'connect');
  return isConnected || (!travels.isExposed && calls.some(({ call }) => model.commandAt(call)));
}

function addListener({ tree }: Model, { node }: Connection): InlineFix {
  const quoted = (text: string): string => quoteOf(tree) + text + quoteOf(tree);
  const text = `.on(${quoted('error')}, (error) => console.error(${quoted('Redis connection error')}, error))`;
  return {
    safety: 'unsafe',
    description: 'Log connection errors; connect() then keeps trying while the server is down, where it used to reject',
    edits: [{ range: [node.range[1], node.range[1]], text }],
  };
}

export default defineRule({
  name: 'require-error-handler',
  description: 'Require an error listener on clients that crash the process without one',
  severity: 'error',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages: {
    noListener:
      "This node-redis client has no 'error' listener, so the first dropped connection crashes the process. Add `.on('error', …)` before it connects.",
    duplicate:
      "A duplicate does not get its original's listeners, so the first dropped connection crashes the process. Give it its own `.on('error', …)` before it connects.",
  },
  *check(model) {
    for (const connection of model.connections) {
      const { client, via } = connection;
      if (client.dialect !== 'node-redis' || via === 'factory' || client.own || !goesUnheard(model, connection))
        continue;
      const messageId = via === 'duplicate' ? 'duplicate' : 'noListener';
      yield { subject: connection, messageId, fix: addListener(model, connection) };
    }
  },
});
