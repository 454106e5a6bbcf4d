import { methodCallOn, type Node, replace, type TextEdit, type Tree, usesOf } from '@redislint/analysis';
import { type Command } from '@redislint/eslint-plugin/internal';
import type { Context } from '../../engine/context.js';
import { isString } from '../effects.js';
import { misroutesScripts } from '../routing.js';

const SCRIPT = 'if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) end return 0';

/** The arguments of EVAL in the client's spelling. */
function scriptArguments({ client }: Command, script: string, key: string, token: string): string {
  if (client.dialect === 'ioredis') return `${script}, 1, ${key}, ${token}`;
  if (client.dialect === 'upstash') return `${script}, [${key}], [${token}]`;
  return `${script}, { keys: [${key}], arguments: [${token}] }`;
}

function keyOf({ tree }: Context, { key, keys }: Command): string {
  return key && keys.length === 1 && !key.isList ? tree.textOf(key.node) : 'key';
}

function isReplyUsed(tree: Tree, promise: Node): boolean {
  const link = methodCallOn(promise);
  if (link && /^(catch|finally)$/.test(link.name)) return isReplyUsed(tree, link.call);
  return usesOf(tree, promise).length > 0;
}

/** The script call that stands for a DEL. Like DEL, it replies 1 or 0. */
export function releaseCall(context: Context, release: Command, token: string): string {
  const { tree, style } = context;
  const script = context.helper('RELEASE_LOCK', (name) => {
    return context.code()`
      /** Deletes a lock only while it still holds the given token. */
      const ${name} =
        ${style.string(SCRIPT.replaceAll('"', style.quote === '"' ? "'" : '"'))};
    `;
  });
  const isUpstash = release.client.dialect === 'upstash';
  const isRead = !release.batch && isReplyUsed(tree, release.call);
  const receiver = tree.text.slice(release.call.range[0], release.node.range[0]);
  const types = isRead && isUpstash ? style.typed('<unknown[], number>') : '';
  const key = keyOf(context, release);
  const call = misroutesScripts(release)
    ? context.code()`${receiver}sendCommand(${key}, false, ['EVAL', ${script}, '1', ${key}, ${token}])`
    : `${receiver}eval${types}(${scriptArguments(release, script, key, token)})`;
  if (!isRead || isUpstash || !style.isTypeScript) return call;
  const cast = `${call} as Promise<number>${receiver.includes('?.') ? ' | undefined' : ''}`;
  const isWhole = /^(ReturnStatement|ArrowFunctionExpression|ArrayExpression)$/.test(release.call.parent.type);
  return isWhole ? cast : `(${cast})`;
}

export function releaseEdit(context: Context, release: Command, token: string): TextEdit {
  return replace(release.call, releaseCall(context, release, token));
}

/** SET takes a number for a value, but node-redis throws on one among a script's arguments. */
export function asArgument(context: Context, release: Command, value: Node, text: string): string {
  if (release.client.dialect === 'upstash' || isString(context.model, value)) return text;
  const isBytes = /^(Buffer\.\w+|(\w+\.)?randomBytes)\([^()]*\)$/.test(
    context.tree.textOf(context.tree.definitionOf(value)),
  );
  const mayBeMissing = context.style.isTypeScript && context.tree.definitionOf(value).type !== 'CallExpression';
  return !isBytes && (release.client.dialect === 'node-redis' || mayBeMissing) ? `String(${text})` : text;
}

/** A lock whose token goes from the function that takes it to the one that gives it back. */
export function lockSnippet(context: Context, release: Command): string {
  const client = context.tree.textOf(release.receiver);
  const key = keyOf(context, release);
  return context.code()`
    // Where the lock is taken: store this as its value, and hand it to the caller.
    const token = randomUUID();

    // Where it is released, with the token that the caller hands back:
    const script = ${context.style.string(SCRIPT)};
    await ${release.batch ? 'redis' : client}.eval(${scriptArguments(release, 'script', key, 'token')});
  `;
}
