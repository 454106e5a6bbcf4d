import {
  dominates,
  endsOf,
  failureOf,
  hasUndeclaredKey,
  keyPrefixOf,
  memoize,
  type Model,
  type Operation,
  optionOf,
  runTimePieceOf,
  unpackedReply,
} from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import { isCluster, isStrict } from '../../config/policy.js';
import { defineRule, type Report } from '../rule.js';

const messages = {
  builtAtRunTime:
    'A run-time value is built into this script, so a quote in it runs as Lua, and the server caches a new script for every value. Pass it in KEYS or ARGV.',
  undeclaredKey: "This script's {{command}} takes a key that is not in KEYS, so {{effect}}. Pass the key in KEYS.",
  blocks:
    'A script cannot wait, so its {{command}} is refused or, on newer servers, gives nothing at once. Send it outside the script, or use the form that does not block.',
  unboundedUnpack:
    'This script unpacks all that {{source}} gives into one {{command}}, and Lua fails at about 8,000 values. Unpack a slice at a time.',
  noFallback:
    'The server forgets its scripts on a restart or a failover, and from then on this EVALSHA fails with NOSCRIPT. Catch that error and send the script with EVAL.',
};
/** A function that loads its script does so among its first commands. */
const NEARBY = 20;

type Fault = Omit<Report<keyof typeof messages>, 'subject'>;

/** Whether a file knows of NOSCRIPT, or loads its scripts again whenever a client connects. */
const reloadsScripts = memoize(
  ({ tree, calls }: Model): boolean =>
    /noscript/i.test(tree.text) ||
    calls.some(
      ({
        method,
        sent: {
          args: [event, listener],
        },
      }) =>
        method === 'on' && /^(READY|CONNECT)$/.test(event?.word() ?? '') && /load|script/i.test(listener?.source ?? ''),
    ),
);

function hasNoFallback(model: Model, operation: Operation): boolean {
  const { name, args, via } = operation;
  // The caller of a function that is given the hash is the one who has the script.
  if (!name.startsWith('evalsha') || args[0]?.text().id.kind === 'parameter') return false;
  const ends = [...endsOf(model.project, failureOf(operation))];
  if (ends.some(({ kind, isRethrown }) => kind === 'handled' || kind === 'unknown' || isRethrown)) return false;
  const nodes = [...via.map(({ node }) => node), ...ends.map(({ at }) => at)];
  if (nodes.flatMap((node) => model.project.modelOf(node) ?? []).some(reloadsScripts)) return false;
  const load = model
    .siblingsOf(operation)
    .slice(0, NEARBY)
    .find((each) => each.name === 'script');
  return !load || !dominates(load, operation);
}

/** What goes wrong with a key that the client does not see. */
function effectOfUndeclared({ client, key, inScript }: Operation, config: Config): string | undefined {
  const [start] = key?.parts ?? [];
  const prefix = keyPrefixOf(client);
  if (prefix && typeof start === 'string' && !start.startsWith(prefix.split('*')[0] ?? ''))
    return "it lacks the client's prefix";
  const mayBeTagged = typeof start !== 'string' || key?.pattern.includes('{');
  const isMisrouted = isCluster(config, client) && (!mayBeTagged || inScript?.keys.length === 0);
  return isMisrouted || isStrict(config) ? 'a Cluster can send the script to a node that does not have it' : undefined;
}

function faultInLua({ project }: Model, operation: Operation, config: Config): Fault | undefined {
  const { name, traits } = operation;
  if (traits.blocks && (!name.startsWith('xread') || typeof optionOf(operation, /^BLOCK$/) === 'object'))
    return { messageId: 'blocks' };
  const source = unpackedReply(project, operation);
  if (source) return { messageId: 'unboundedUnpack', data: { source: source.name.toUpperCase() } };
  const effect = hasUndeclaredKey(operation) && effectOfUndeclared(operation, config);
  return effect ? { messageId: 'undeclaredKey', data: { effect } } : undefined;
}

export default defineRule({
  name: 'safe-lua',
  description: 'Disallow scripts that are built from run-time values, or that fail on a real server',
  severity: 'warn',
  preset: 'recommended',
  messages,
  /** Related: where the value gets into the text, or the script. */
  *check(model, config): Iterable<Report<keyof typeof messages>> {
    for (const operation of model.operations) {
      const { inScript, name, sent } = operation;
      const fault = inScript && faultInLua(model, operation, config);
      const script = inScript?.script?.source?.expression.definition();
      if (fault)
        yield {
          subject: operation,
          ...fault,
          data: { command: name.toUpperCase(), ...fault.data },
          related: script && [script],
          cause: sent.node,
        };
      if (inScript) continue;
      const piece = runTimePieceOf(operation);
      if (piece) yield { subject: operation, messageId: 'builtAtRunTime', related: [piece] };
      else if (hasNoFallback(model, operation)) yield { subject: operation, messageId: 'noFallback' };
    }
  },
});
