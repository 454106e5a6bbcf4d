import {
  methodCallOn,
  type Node,
  type Operation,
  printingOf,
  replace,
  spellingOf,
  type TextEdit,
  Tree,
  usesOf,
} from '@redislint/analysis';
import { Context } from '../../engine/context.js';
import type { Risk } from '../change.js';
import { evalArguments, isWrittenIn, scriptCall } from '../commands.js';
import { isString } from '../effects.js';

const SCRIPT = 'if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) end return 0';

function keyOf(release: Operation): string {
  const { key, keys } = release;
  return key && keys.length === 1 && !key.isList && isWrittenIn(release, key.expression)
    ? key.expression.source
    : 'key';
}

function isReplyUsed(tree: Tree, promise: Node): boolean {
  const link = methodCallOn(promise);
  if (link && /^(catch|finally)$/.test(link.name)) return isReplyUsed(tree, link.call);
  return usesOf(tree, promise).length > 0;
}

/** The script looks for the token through the DEL's client, which may have another server, database or prefix. */
export function clientRisk(other: Operation, release: Operation): Risk {
  const isSame =
    other.client === release.client ||
    other.receiver.source === release.receiver.source ||
    (!!other.client.id && other.client.id === release.client.id);
  return (
    !isSame &&
    `the lock is now released only if \`${release.receiver.source}\` sees the same key as \`${other.receiver.source}\``
  );
}

/** The script call that stands for a DEL. Like DEL, it replies 1 or 0. */
export function releaseCall(context: Context, release: Operation, token: string): string {
  const { tree, style } = context;
  const script = context.helper('RELEASE_LOCK', (name) => {
    return context.code()`
      /** Deletes a lock only while it still holds the given token. */
      const ${name} =
        ${style.string(SCRIPT.replaceAll('"', style.quote === '"' ? "'" : '"'))};
    `;
  });
  const { hasTypedEval } = printingOf(release.client);
  const isRead = !release.batch && isReplyUsed(tree, release.call);
  const receiver = tree.text.slice(release.call.range[0], release.node.range[0]);
  const types = isRead && hasTypedEval ? style.typed('<unknown[], number>') : '';
  const [method, args] = scriptCall(context, release, script, keyOf(release), [token]);
  const call = `${receiver}${method}${types}(${args.join(', ')})`;
  if (!isRead || hasTypedEval || !style.isTypeScript) return call;
  const cast = `${call} as Promise<number>${receiver.includes('?.') ? ' | undefined' : ''}`;
  const isWhole = /^(ReturnStatement|ArrowFunctionExpression|ArrayExpression)$/.test(release.call.parent.type);
  return isWhole ? cast : `(${cast})`;
}

export function releaseEdit(context: Context, release: Operation, token: string): TextEdit {
  return replace(release.call, releaseCall(context, release, token));
}

/** SET takes a number for a value, but some clients throw on one among a script's arguments. */
export function asArgument(context: Context, release: Operation, value: Node, text: string): string {
  const { serializes, takesRawText } = spellingOf(release.client);
  if (serializes || isString(context.model, value)) return text;
  const isBytes = /^(Buffer\.\w+|(\w+\.)?randomBytes)\([^()]*\)$/.test(
    context.tree.textOf(context.tree.definitionOf(value)),
  );
  const mayBeMissing = context.style.isTypeScript && context.tree.definitionOf(value).type !== 'CallExpression';
  return !isBytes && (takesRawText || mayBeMissing) && context.kindOf(value) !== 'string' ? `String(${text})` : text;
}

/** A lock whose token goes from the function that takes it to the one that gives it back. */
export function lockSnippet(context: Context, release: Operation): string {
  const client = release.receiver.source;
  const key = keyOf(release);
  return context.code()`
    // Where the lock is taken: store this as its value, and hand it to the caller.
    const token = randomUUID();

    // Where it is released, with the token that the caller hands back:
    const script = ${context.style.string(SCRIPT)};
    await ${release.batch ? 'redis' : client}.eval(${evalArguments(release, 'script', key, ['token']).join(', ')});
  `;
}
