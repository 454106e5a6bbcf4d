import {
  type Connection,
  connectionSpecOf,
  type Construction,
  constructionsIn,
  isLogCall,
  type Life,
  lifeOfClient,
  LISTENING_METHOD,
  listensFor,
  memoize,
  quoteOf,
  rootOf,
  type Tree,
  versionIs,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import type { InlineFix } from '../../finding.js';
import { defineRule, type Report } from '../rule.js';

const isHeard = ({ calls, strays, isHandedOn }: Life): boolean =>
  isHandedOn || listensFor([...calls, ...strays], /^error$/, LISTENING_METHOD);

/** Whoever gets a client that is not connected yet can still listen in time. */
function isInUse({ calls, operations, isExposed }: Life): boolean {
  return calls.some(({ method }) => method === 'connect') || (!isExposed && operations.length > 0);
}

/** A file that has a logger of its own shows that the console is not where its errors are looked for. */
const hasLogger = memoize(
  (tree: Tree): boolean =>
    tree.all('CallExpression').some((call) => isLogCall(call) && !!tree.scopes.bindingOf(rootOf(call.callee))) ||
    tree
      .all('ImportDeclaration')
      .some(({ specifiers }) => specifiers.some(({ local }) => /^logger$/i.test(local.name))),
);

function addListener(tree: Tree, { node }: Construction): InlineFix {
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
  description: 'Require an error listener on clients and workers',
  severity: 'error',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages: {
    noListener:
      "This node-redis client has no 'error' listener, so the first dropped connection crashes the process. Add `.on('error', …)` before it connects.",
    duplicate:
      "A duplicate does not get its original's listeners, so the first dropped connection crashes the process. Give it its own `.on('error', …)` before it connects.",
    unlogged:
      "This {{what}} has no 'error' listener, so a lost connection goes to the console as a bare stack on every retry, and past your logs and alerts. Add `.on('error', …)`.",
  },
  *check(model, config): Iterable<Report<'noListener' | 'duplicate' | 'unlogged'>> {
    const { project, tree } = model;
    const duplicates = model.connections.filter(({ madeBy }) => madeBy === 'duplicate');
    const workers = model.objects.filter(
      ({ client: { object }, madeBy }) =>
        object?.spec.kind === 'worker' && !object.spec.isManaged && madeBy === 'constructor',
    );
    for (const made of [...constructionsIn(model), ...duplicates, ...workers]) {
      const { client, node } = made;
      const spec = connectionSpecOf(client);
      const isDuplicate = duplicates.includes(made as Connection);
      const life = (spec?.offlineQueue ?? client.object) && lifeOfClient(project, made);
      if (!life || client.own || isHeard(life) || (life.isPublished && !isStrict(config))) continue;
      // From version 5 a Cluster client gets over a dropped connection, and from 6 it crashes when a server dies.
      if (spec?.crashesUnheard) {
        if (isInUse(life) && !(client.topology === 'cluster' && versionIs(client, '5.x')))
          yield { subject: made, messageId: isDuplicate ? 'duplicate' : 'noListener', fix: addListener(tree, made) };
      } else if ((life.isLongLived || client.object) && !isDuplicate && hasLogger(tree)) {
        const what = client.object ? 'worker' : 'client';
        yield { subject: node, messageId: 'unlogged', data: { what }, cause: what, isModerate: true };
      }
    }
  },
});
