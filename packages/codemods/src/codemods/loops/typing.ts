import fs from 'node:fs';
import path from 'node:path';
import {
  callTaking,
  type Command,
  contains,
  enclosingFunction,
  guardsOf,
  lastName,
  memoize,
  type Node,
  rootOf,
  sourcesOf,
  type Tree,
  wrapped,
} from '@redislint/eslint-plugin';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { morph } from '../../engine/morph.js';
import type { Send, Shape } from './shape.js';

/** Whether a use of a value may narrow its type: it is tested, asserted or assigned, and not just read from or passed on. */
function mayNarrow(use: Node): boolean {
  const { parent } = wrapped(use);
  if (parent?.type === 'MemberExpression' && !parent.optional) return parent.parent.type === 'BinaryExpression';
  const taker = callTaking(use);
  return !taker || /assert|invariant|^(ok$|is[A-Z])/.test(lastName(taker) ?? '');
}

/** Whether TypeScript knows something of a value in the loop that it would forget inside a callback. */
export function losesNarrowing({ tree, style }: Context, { loop }: Shape, moved: Node[]): boolean {
  if (!style.isTypeScript) return false;
  const usesIn = (node: Node): Node[] => [...tree.all('Identifier', node), ...tree.all('MemberExpression', node)];
  const earlier = usesIn(enclosingFunction(loop) ?? tree.program).filter((use) => {
    const isDeclaration = tree.scopes.bindingOf(use)?.identifier === use;
    return use.range[1] <= loop.range[0] && !isDeclaration && mayNarrow(use);
  });
  const narrowed = new Set(earlier.map((use) => tree.textOf(use)));
  return moved.flatMap(usesIn).some((use) => {
    const root = tree.scopes.bindingOf(rootOf(use));
    if (root && contains(loop, root.identifier)) return false;
    if (use.type !== 'Identifier') return narrowed.has(tree.textOf(use));
    if (!root) return false;
    // An empty array and a variable with no type take their types from what they are given.
    const isEvolving =
      /^\w+( = \[\])?$/.test(tree.textOf(root.declaration)) &&
      root.declaration.parent?.parent?.type !== 'ForOfStatement';
    if (isEvolving && root.kind !== 'import') return true;
    const isFixed = root.kind !== 'import' && root.kind !== 'let' && tree.scopes.writesTo(root).length === 0;
    const isUnion =
      root.kind === 'let' && !!root.identifier.typeAnnotation && tree.textOf(root.identifier).includes('|');
    return !isFixed && (isUnion || narrowed.has(use.name));
  });
}

/** Declines a loop whose tail relies on a test of a property in its head, which would stay behind in the first loop. */
export function checkNarrowing({ tree, style }: Context, { loop, tail, sends, carried }: Shape): void {
  const [first] = tail;
  if (!style.isTypeScript || !first) return;
  const reassigned = carried.find((each) => {
    const isLoose =
      each.identifier.typeAnnotation ?? sourcesOf(tree, each).length === tree.scopes.writesTo(each).length;
    return isLoose && tree.scopes.writesTo(each).some((write) => write.range[0] >= first.range[0]);
  });
  if (reassigned)
    decline(
      `\`${reassigned.identifier.name}\` is declared before the command and assigned after it, so its type would be lost`,
    );
  const tested = guardsOf(first, loop).flatMap((guard) => tree.all('MemberExpression', guard));
  const used = tail
    .flatMap((statement) => tree.all('MemberExpression', statement))
    .filter((use) => !sends.some(({ wait }) => contains(wait, use)));
  const isValue = (node: Node): boolean => node.parent?.type !== 'CallExpression' || !!callTaking(node);
  const lost = tested.find((each) => isValue(each) && used.some((use) => tree.textOf(use) === tree.textOf(each)));
  if (lost)
    decline(
      `\`${tree.textOf(lost)}\` is tested before the command and used after it, so its type would be lost; give it a name first`,
    );
}

/** With strictNullChecks but without noImplicitAny, an empty array is `never[]` and does not take the type of what it gets. */
export const infersArrays = memoize(({ file }: Tree): boolean => {
  const { ts, getCompilerOptionsFromTsConfig } = morph();
  const config = ts.findConfigFile(path.dirname(file), (each) => fs.existsSync(each));
  const {
    strict,
    strictNullChecks = strict,
    noImplicitAny = strict,
  } = config ? getCompilerOptionsFromTsConfig(config).options : {};
  return !!noImplicitAny || !strictNullChecks;
});

/** Upstash's reply types, with `T` for the type argument, and what that is when none is given. */
const UPSTASH_REPLIES: [names: RegExp, type: string, fallback?: string][] = [
  [/^(get|hget|getdel|getex|getset)$/, 'T | null', 'unknown'],
  [/^(lpop|rpop|spop|srandmember)$/, 'T | null', 'string'],
  [/^(hgetall|hmget)$/, 'T | null', 'Record<string, unknown>'],
  [/^lrange$/, 'Array<T>', 'string'],
  [/^smembers$/, 'T', 'string[]'],
  [/^(zrange|mget)$/, 'T', 'unknown[]'],
  [/^hkeys$/, 'string[]'],
  [/^set$/, 'string | null'],
  [/^(zadd|zscore|zrank|zrevrank)$/, 'number | null'],
  [/^(sismember|p?expire(at)?|hsetnx|persist)$/, '0 | 1'],
  [
    /^(del|unlink|exists|p?ttl|(h?incr|decr|zincr)(by(float)?)?|append|setnx|publish|[lr]push|[szh]rem|hdel|hset|sadd|[sz]card|zcount|(l|h|str)len|lrem)$/,
    'number',
  ],
];

/** The type that a declaration or a cast asks of a reply, from which TypeScript infers Upstash's type argument. */
function expectedType({ tree }: Context, { wait }: Send): string | undefined {
  const annotation = wait.parent.type === 'VariableDeclarator' ? wait.parent.id.typeAnnotation : undefined;
  return annotation && tree.textOf(annotation.typeAnnotation);
}

/** The type to give a reply that no longer comes straight from its command, where it would otherwise lose it. */
export function replyType(context: Context, send: Send, isPipelined: boolean): string | undefined {
  const { tree, style } = context;
  const [{ client, call, name }] = send.commands as [Command];
  const { parent } = wrapped(send.wait);
  if (!style.isTypeScript || client.dialect !== 'upstash' || parent?.type === 'ExpressionStatement') return undefined;
  const [, type, fallback] = UPSTASH_REPLIES.find(([names]) => names.test(name)) ?? [];
  const given = call.typeArguments?.params[0];
  if (fallback && !given) {
    if (send.wait.parent.type === 'TSAsExpression') return undefined;
    const taker = callTaking(send.wait);
    const isInferred = taker
      ? !/^(Number|String|Boolean)$/.test(tree.textOf(taker.callee))
      : /^(Assignment|Logical)Expression|Property|ReturnStatement$/.test(parent?.type ?? '');
    if (isInferred) decline(`the type of the reply is inferred from its use, so give ${name} a type argument first`);
    if (expectedType(context, send)) return expectedType(context, send);
  }
  if (!isPipelined) return undefined;
  if (!type) decline(`the type of ${name.toUpperCase()}'s reply in an Upstash pipeline is unknown`);
  const argument = given ? tree.textOf(given) : (fallback ?? '');
  return argument === 'unknown' ? undefined : type.replace('T', () => argument).replace(/^Array<(\w+)>$/, '$1[]');
}
