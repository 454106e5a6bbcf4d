import {
  hasLiteralText,
  keyPrefixOf,
  type Node,
  patternCovers,
  quoteOf,
  type TextEdit,
  type Tree,
  type TSESTree,
  unwrap,
  usesOf,
  versionIs,
  wrapped,
} from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import { objectLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';
import type { Command, ExpiryUnit, Key } from '../../model/types.js';

const quoted = (tree: Tree, word: string): string => quoteOf(tree) + word + quoteOf(tree);
const replace = ({ range }: Node, text: string): TextEdit => ({ range: [range[0], range[1]], text });
const insertAt = (offset: number, text: string): TextEdit => ({ range: [offset, offset], text });

const CLOSING_PARENTHESES = /^(?:(?:\s|\/\/[^\n]*\n|\/\*(?:(?!\*\/)[^])*\*\/)*\))*/;

/** Adds to a list after one of its items, on a new line if that item starts one. */
function addAfter({ text }: Tree, item: Node, additions: string[]): TextEdit {
  const { range, parent = item } = wrapped(item);
  const rest = text.slice(range[1], parent.range[1] - 1);
  // The tree leaves out an item's own parentheses.
  const [closing = ''] = CLOSING_PARENTHESES.exec(rest) ?? [];
  const lineStart = closing ? undefined : /\r?\n[ \t]*$/.exec(text.slice(Math.max(0, range[0] - 200), range[0]))?.[0];
  const [comma] = /^,[ \t]*\/\/.*/.exec(rest) ?? [];
  return comma && lineStart
    ? insertAt(range[1] + comma.length, additions.map((each) => `${lineStart}${each},`).join(''))
    : insertAt(range[1] + closing.length, additions.map((each) => `,${lineStart ?? ' '}${each}`).join(''));
}

function isOnlyTested(use: Node): boolean {
  const { parent } = use;
  if (parent?.type === 'LogicalExpression') return parent.operator !== '??' && isOnlyTested(wrapped(parent));
  return (
    (parent?.type === 'UnaryExpression' && parent.operator === '!') ||
    (!!parent && 'test' in parent && parent.test === use && parent.type !== 'SwitchCase')
  );
}

/** SETNX answers 1 or 0, or a boolean in node-redis 4, where SET answers OK or null. */
function keepSetnxReply({ tree }: Model, { call, client, batch }: Command): TextEdit[] | undefined {
  if (batch)
    return batch.execs.length > 0 && batch.execs.every((exec) => usesOf(tree, exec.call).length === 0) ? [] : undefined;
  const uses = usesOf(tree, call);
  // A variable with a type, or with other values, must go on holding what it did.
  const isOwn = (use: Node): boolean => {
    const { kind, declaration, identifier } = tree.scopes.bindingOf(use) ?? {};
    const reply =
      kind === 'const' && declaration?.type === 'VariableDeclarator' && !identifier?.typeAnnotation
        ? declaration.init
        : use;
    return reply?.type === 'AwaitExpression' && reply.argument === wrapped(call);
  };
  if (uses.every((use) => isOwn(use) && isOnlyTested(use))) return [];

  const isBoolean = client.dialect === 'node-redis' && versionIs(client, '<5.0.0');
  if (isBoolean === undefined || call.parent.type === 'ChainExpression') return undefined;
  const comparisons = uses.flatMap(({ parent }) => {
    const isEquality = parent?.type === 'BinaryExpression' && /^[=!]==?$/.test(parent.operator);
    const value = isEquality && parent.right.type === 'Literal' ? parent.right.value : undefined;
    if (!isEquality || typeof value !== (isBoolean ? 'boolean' : 'number') || ![0, 1].includes(Number(value)))
      return [];
    return [replace(parent.right, value ? quoted(tree, 'OK') : 'null')];
  });
  if (uses.every(isOwn) && comparisons.length + uses.filter(isOnlyTested).length === uses.length) return comparisons;
  return [insertAt(call.range[1], isBoolean ? '.then(Boolean)' : '.then((status) => Number(status !== null))')];
}

function optionProperties(
  { tree }: Model,
  command: Command,
  unit: ExpiryUnit,
  amount: string,
  flag?: string,
): string[] {
  const { client, args } = command;
  if (client.dialect === 'upstash') {
    return [...(flag ? [`${flag.toLowerCase()}: true`] : []), `${unit.toLowerCase()}: ${amount}`];
  }
  const given = objectLiteral(tree, args[2])?.properties;
  if (!versionIs(client, '>=5.0.0') || given?.has('NX') || given?.has('XX')) {
    return [...(flag ? [`${flag}: true`] : []), `${unit}: ${amount}`];
  }
  const flags = flag === 'NX' ? [`condition: ${quoted(tree, flag)}`] : flag ? [`${flag}: true`] : [];
  return [...flags, `expiration: { type: ${quoted(tree, unit)}, value: ${amount} }`];
}

function addOptions({ tree, values }: Model, [, value, options]: Node[], properties: string[]): TextEdit | undefined {
  const list = properties.join(', ');
  if (!options) return value && addAfter(tree, value, [`{ ${list} }`]);
  if (values.of(options).kind === 'nothing') return replace(options, `{ ${list} }`);
  const names = [...(objectLiteral(tree, options)?.properties.keys() ?? ['expiration'])];
  if (names.some((name) => /^([ep]x(at)?|keepttl|expiration)$/i.test(name))) return undefined;
  if (unwrap(options).type !== 'ObjectExpression') return replace(options, `{ ...${tree.textOf(options)}, ${list} }`);
  const last = (unwrap(options) as TSESTree.ObjectExpression).properties.at(-1);
  return last ? addAfter(tree, last, properties) : replace(options, `{ ${list} }`);
}

/**
 * Edits that make a SET, SETNX or GETSET set a TTL too, with its options and its reply kept.
 * `amount` is source text for a positive whole number.
 */
export function setWithExpiry(
  model: Model,
  command: Command,
  unit: ExpiryUnit,
  amount: string,
): TextEdit[] | undefined {
  const { tree } = model;
  const { name, args, client, method, isRaw, node } = command;
  const [, value] = args;
  const flag = { setnx: 'NX', getset: 'GET' }[name];
  if (!value || !client.dialect || command.optionFault || command.expiry.kind !== 'none') return undefined;
  // The options must go into this very call, not into a list that it was given.
  if (command.call.range[0] > value.range[0] || value.range[1] > command.call.range[1]) return undefined;
  if (args.slice(0, 2).some(({ type }) => type === 'SpreadElement')) return undefined;
  if (name !== 'set') {
    const isPlain = flag && !isRaw && args.length === 2 && node.type === 'Identifier' && !method.endsWith('Buffer');
    // Upstash types the reply of SET with GET more widely than that of GETSET.
    if (!isPlain || client.own?.('set') || (flag === 'GET' && client.dialect === 'upstash')) return undefined;
  }

  const amountText = /^\d+$/.test(amount) ? quoted(tree, amount) : `String(${amount})`;
  const amountWord = isRaw && client.dialect === 'node-redis' ? amountText : amount;
  const options =
    isRaw || client.dialect === 'ioredis'
      ? addAfter(tree, value, [quoted(tree, unit), amountWord, ...(flag ? [quoted(tree, flag)] : [])])
      : addOptions(model, args, optionProperties(model, command, unit, amount, flag));
  const reply = name === 'setnx' ? keepSetnxReply(model, command) : [];
  return options && reply && [...(flag ? [replace(node, 'set')] : []), options, ...reply];
}

/** The TTL that the user gave for a key, with how safe it is to add and a description that names the key. */
export function ttlFor(
  model: Model,
  command: Command,
  key: Key,
): (Omit<InlineFix, 'edits'> & { seconds: number }) | undefined {
  const { ttl, pattern = '' } = model.policyOf(command, key) ?? {};
  if (typeof ttl !== 'number') return undefined;
  const description = `Give \`${key.pattern}\` a TTL of ${ttl} seconds`;
  const unsafe = (why: string): ReturnType<typeof ttlFor> => ({
    safety: 'unsafe',
    description: `${description}, ${why}`,
    seconds: ttl,
  });
  if (!hasLiteralText(pattern)) return unsafe(`although \`${pattern}\` also matches keys that are meant to last`);
  // `cache:${name}` can be `cache:config`. It is taken not to be `cache:7:config`.
  const lasting = Object.entries(model.config.keys ?? {}).find(([other, policy]) => {
    return [key.pattern, (keyPrefixOf(command.client) ?? '') + key.pattern].some((own) => {
      return policy.ttl === 'never' && patternCovers(own, other) && own.split(':').length === other.split(':').length;
    });
  });
  if (lasting) return unsafe(`although it can be \`${lasting[0]}\`, which is meant to last`);
  return { safety: 'safe', description, seconds: ttl };
}

/** Adds the key's configured TTL to the SET itself. With no policy there is no fix: a TTL is never made up. */
export function ttlFix(model: Model, command: Command, key: Key): InlineFix | undefined {
  const ttl = ttlFor(model, command, key);
  const edits = ttl && setWithExpiry(model, command, 'EX', String(ttl.seconds));
  return edits && { safety: ttl.safety, description: ttl.description, edits };
}
