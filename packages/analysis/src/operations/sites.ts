import { hostOf } from '../flow/guards.js';
import { type Invocation, propertyName, unwrap } from '../syntax/ast.js';
import type { Expression } from '../values/expression.js';
import { type Client, isResolved } from '../values/values.js';
import { readCommand, readLuaCommand } from './commands.js';
import { readLibraryCall } from './library-calls.js';
import { callsInScript, type CustomCommand } from './scripts.js';
import type { CallSite, ClientCall, Operation } from './types.js';

type OnClient = Pick<ClientCall, 'method' | 'receiver' | 'client'>;

/** The client whose method a call runs. `known` stands in where a wrapper's argument says less than its type. */
export function clientCalled(sent: Expression, known?: Client): OnClient | undefined {
  const callee = sent.node.type === 'CallExpression' ? unwrap(sent.node.callee) : undefined;
  if (!callee) return undefined;
  const detached = sent.at(callee).value();
  const bound = detached.kind === 'shape' ? detached.method : undefined;
  const isOwn = callee.type === 'MemberExpression' && sent.at(callee.object).value().kind === 'client';
  if (bound && !isOwn)
    return { method: bound.name, receiver: sent.at(callee), client: { ...bound.client, mayDiffer: true } };
  if (callee.type !== 'MemberExpression') return undefined;
  const receiver = sent.at(callee.object);
  const value = receiver.value();
  const client = value.kind === 'client' && (isResolved(value) || !known) ? value : known;
  const method = client && (propertyName(callee) ?? sent.at(callee.property).constant());
  // A subclass's own method is a wrapper like any other.
  if (!client || typeof method !== 'string' || (callee.object.type !== 'Super' && client.own?.(method)))
    return undefined;
  // A method that `promisifyAll` added shows a client that takes callbacks, whichever version is installed.
  return { method, receiver, client: method.endsWith('Async') ? { ...client, mayDiffer: true } : client };
}

function siteOf(via: CallSite['via']): CallSite {
  const call = via[0].node as Invocation;
  const callee = unwrap(call.callee);
  const node = callee.type === 'MemberExpression' ? callee.property : callee;
  return { call, node, host: hostOf(call), via, sent: via.at(-1) ?? via[0] };
}

/** What the last of some calls does on a client, as seen from the first: a script's commands follow its EVAL. */
export function readCalls(
  via: CallSite['via'],
  customs: ReadonlyMap<string, CustomCommand>,
  known?: Client,
): ClientCall[] {
  const site = siteOf(via);
  const called = clientCalled(site.sent, known);
  if (!called) return [];
  const { method, client } = called;
  const command = client.object
    ? readLibraryCall(site.sent, method, client)
    : readCommand(site.sent, method, client, customs.get(method));
  if (!command) return [{ batch: undefined, ...site, ...called }];
  const inMulti = client.batch?.kind === 'multi' ? (client.batch.site?.run ?? client.id) : undefined;
  const operation: Operation = { atomicIn: inMulti, ...site, ...called, ...command };
  const inScript = (command.script ? callsInScript(command.script, command.keys, site.sent) : []).flatMap(
    (sent): Operation[] => {
      const inner = readLuaCommand(sent, client);
      const atomicIn = inMulti ?? site.sent.run;
      return inner ? [{ inScript: operation, atomicIn, ...site, ...called, ...inner, via: [...via, sent], sent }] : [];
    },
  );
  return [operation, ...inScript];
}
