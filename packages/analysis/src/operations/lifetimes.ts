import path from 'node:path';
import { appendTo, memoize } from '../collections.js';
import { statementOf } from '../edit/statements.js';
import { guardsOf } from '../flow/guards.js';
import { mayPrecede } from '../flow/order.js';
import { inputsOf } from '../flow/uses.js';
import { givesTtl } from '../project/key-lives.js';
import { ownerOf } from '../project/wrappers.js';
import {
  CACHE_WORD,
  DOUBT_COMMENT,
  LASTING_COMMENT,
  LASTING_WORD,
  MIGRATION_WORD,
  PASSING_WORD,
  STORING_WORD,
  TTL_WORD,
} from '../specs/key-words.js';
import { hasLiteralText } from '../specs/patterns.js';
import { contains, hasWord, type Identifier, lastName, nameOf, type Node, wordsIn } from '../syntax/ast.js';
import type { Expression } from '../values/expression.js';
import type { Identity } from '../values/identity.js';
import type { Text } from '../values/text.js';
import { guardsAlong } from './guards.js';
import { fillOf } from './cache-fills.js';
import { holeName } from './key-shapes.js';
import { sameKey } from './keys.js';
import type { Model } from './model.js';
import { nearestTo } from './nearby.js';
import type { Operation } from './types.js';

/** What can end a key's life in a function or file: commands by key pattern, and unseen helpers named for TTLs by key. */
const endingsIn = memoize((model: Model) =>
  memoize((scope: Node) => {
    const [commands, helpers] = [new Map<string, Operation[]>(), new Map<Identity, Node[]>()];
    for (const each of model.operationsIn(scope).sort((a, b) => a.node.range[0] - b.node.range[0])) {
      const { traits, name, script, keys } = each;
      if (givesTtl(each) || traits.deletes || name === 'persist' || (script && !script.body))
        for (const { pattern } of keys) appendTo(commands, pattern, each);
    }
    for (const call of model.tree.all('CallExpression', scope)) {
      if (model.operationsAt(call).length === 0 && hasWord([lastName(call)], TTL_WORD))
        for (const argument of model.at(call).args) appendTo(helpers, argument.text().id, call);
    }
    return { commands, helpers };
  }),
);

/** The commands that give a written key a TTL or take it away in the write's function, on its path or beside it. */
export function endingsNear(model: Model, write: Operation, key: Text): Operation[] {
  const { commands } = endingsIn(model)(write.host ?? model.tree.program);
  const unnamed = key.pattern === '*' ? [] : (commands.get('*') ?? []);
  return [
    ...nearestTo(write, commands.get(key.pattern) ?? []),
    ...nearestTo(write, unnamed).filter(({ traits }) => traits.expires),
  ].filter((other) => givesTtl(other) || (other.keys.some((each) => sameKey(each, key)) && mayPrecede(write, other)));
}

/** Whether the key goes on to a function that is out of sight, and is named for TTLs. */
export function goesToTtlHelper(model: Model, { host, call }: Operation, key: Text): boolean {
  const last = endingsIn(model)(host ?? model.tree.program)
    .helpers.get(key.id)
    ?.at(-1);
  return !!last && mayPrecede(call, last);
}

/** `socket.id` is named by both its words, and a choice by each of its values. */
function namesOf(id: Identity): string[] {
  const { kind, name, parts } = id;
  if (kind === 'built') return parts.flatMap(namesOf);
  return kind === 'member' && name === 'id' ? [parts[0]?.name ?? ''] : [holeName({ id }) ?? ''];
}

/** Whether the words of a key, or the names of its run-time parts, have one of a kind. */
export function keyHasWord({ pattern, parts, node }: Text, kind: RegExp): boolean {
  const names = parts.flatMap((part) => (typeof part === 'string' ? [] : namesOf(part.id)));
  return hasWord([pattern.replace(/rate\W?limit/i, 'ratelimit'), lastName(node), ...names], kind);
}

/** Whether a key holds a copy, by its name, the name of its writer or the way in which it is filled. */
export function isCacheEntry(model: Model, write: Operation, key: Text): boolean {
  const names = [nameOf(write.host), lastName(write.call)];
  return keyHasWord(key, CACHE_WORD) || hasWord(names, CACHE_WORD) || !!fillOf(model.project, write);
}

/** The parameter named for a TTL that a function which is there to store something takes, and never uses. */
export function droppedTtl({ tree }: Model, { call }: Operation): Identifier | undefined {
  const owner = ownerOf(call);
  if (!hasWord([nameOf(owner)], STORING_WORD)) return undefined;
  return owner?.params
    .flatMap((parameter) => tree.all('Identifier', parameter))
    .find((name) => {
      const binding = hasWord([name.name], TTL_WORD) && tree.scopes.bindingOf(name);
      return binding && binding.identifier === name && tree.scopes.referencesTo(binding).length === 0;
    });
}

/** Whether a write's function leaves its key or its TTL to the caller. */
export function leavesToCaller(model: Model, write: Operation, key: Text): boolean {
  const { tree } = model;
  const { call, host } = write;
  const isParameter = (node: Node): boolean =>
    [...inputsOf(tree, node)].some(({ kind, scope }) => kind === 'parameter' && contains(scope, host ?? call));
  const isAboutTtl = ({ source }: Expression): boolean => hasWord([source], TTL_WORD);
  if (guardsOf(call).some((test) => isAboutTtl(model.at(test)) && isParameter(test))) return true;
  if (guardsAlong(write).some(({ test, level }) => level > 0 && isAboutTtl(test))) return true;
  if (hasLiteralText(key.pattern)) return false;
  // Neither a session's id nor a key that the function fills after a miss is just any key.
  const isItsOwn = (keyHasWord(key, PASSING_WORD) && !keyHasWord(key, /^keys?$/)) || !!fillOf(model.project, write);
  const given = write.inner ? call.arguments.slice(0, 1) : [key.node];
  return !isItsOwn && given.some((node) => contains(call, node) && isParameter(node));
}

function saysItLasts({ tree, node }: Expression): boolean {
  const { lines } = tree;
  const [start, end] = statementOf(node).range;
  const [first, last] = [Math.max(lines.at(start).line - 2, 1), lines.at(end).line];
  return tree
    .commentsBetween(lines.startOf(first), lines.startOf(last + 1))
    .some(({ value }) => LASTING_COMMENT.test(value.slice(0, 1000)) && !DOUBT_COMMENT.test(value));
}

/** Whether a comment says that a write is meant to last. */
export function isSaidToLast({ via }: Operation): boolean {
  return via.some(saysItLasts);
}

/** Whether a key looks like a setting, a marker that is set once, or the work of a migration. */
export function looksLasting({ tree }: Model, { value, condition }: Operation, key: Text): boolean {
  const words = wordsIn(key.pattern, key.varies ? undefined : lastName(key.node));
  const stored = value?.node.type === 'ConditionalExpression' ? value.at(value.node.consequent) : value;
  const isSetting = /^(true|false|on|off)$/.test(String(stored?.constant())) || hasWord(words, LASTING_WORD);
  const isSingleKey = !key.varies && !hasWord(words, CACHE_WORD);
  return (
    (isSingleKey && (condition === 'NX' || isSetting)) ||
    hasWord([key.pattern, path.basename(tree.file)], MIGRATION_WORD)
  );
}
