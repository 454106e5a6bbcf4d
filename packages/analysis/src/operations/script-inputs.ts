import { hostOf } from '../flow/guards.js';
import { sourcesOf, withSources } from '../flow/uses.js';
import { triggerOf } from '../project/handlers.js';
import type { Project } from '../project/project.js';
import {
  ancestors,
  callTaking,
  contains,
  enclosingFunction,
  isLoop,
  lastName,
  type Node,
  receiverOf,
  unwrap,
} from '../syntax/ast.js';
import { isWrite } from '../syntax/scopes.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import type { Identity } from '../values/identity.js';
import type { TextPart } from '../values/values.js';
import { LUA_HOLE, luaAsFunction } from './lua.js';
import { fetchesAll } from './replies.js';
import type { Operation } from './types.js';

/** Stands in a script's text for a part that differs from call to call. */
const VARYING = '__varying';

/** A choice between constants is no data, whatever decides it. */
function isData({ kind, name, parts, varies }: Identity): boolean {
  return kind === 'built' && name === '?' ? parts.slice(1).some(isData) : varies;
}

/** Whether a text is Lua with a value from this call in it. An index into the arguments is no data. */
function holdsData(parts: TextPart[]): boolean {
  if (!parts.some((part) => typeof part !== 'string' && isData(part.id))) return false;
  const lua = parts.map((part) => (typeof part === 'string' ? part : isData(part.id) ? VARYING : LUA_HOLE)).join('');
  // What has a line of its own is a piece of code.
  const body = luaAsFunction(
    lua
      .split('\n')
      .filter((line) => ![VARYING, LUA_HOLE].includes(line.trim()))
      .join('\n'),
  );
  const names = body ? [...body.all('Identifier'), ...body.all('Literal')] : [];
  return names.some((each) => {
    const isIndex = each.parent.type === 'MemberExpression' && /^(KEYS|ARGV)$/.test(lastName(each.parent.object) ?? '');
    return !isIndex && body?.textOf(each).includes(VARYING);
  });
}

function isBuiltFromData(piece: Expression): boolean {
  const { node, args } = piece;
  if (node.type !== 'CallExpression' || !/^(replace|replaceAll|format|concat)$/.test(lastName(node) ?? ''))
    return holdsData(piece.text().parts);
  const inputs = [piece.at(receiverOf(node) ?? node.callee), ...args];
  return (
    args.some((each) => each.node.type !== 'Literal' && each.text().varies) &&
    inputs.some(
      (each) => /\s|\(/.test(each.text().pattern) && !!luaAsFunction(each.text().pattern.replaceAll('*', LUA_HOLE)),
    )
  );
}

/** The expressions that a script is put together from. */
function piecesOf(tree: Tree, node: Node, found = new Set<Node>()): Set<Node> {
  if (found.has(unwrap(node))) return found;
  found.add(unwrap(node));
  for (const each of [...tree.all('TemplateLiteral', node), ...tree.all('CallExpression', node)]) found.add(each);
  for (const identifier of tree.all('Identifier', node)) {
    const binding = tree.scopes.bindingOf(identifier);
    const isText =
      binding && enclosingFunction(binding.identifier) && /script|lua|source|code|body|lines/i.test(identifier.name);
    if (binding && (isText || identifier === unwrap(node)))
      for (const source of sourcesOf(tree, binding)) piecesOf(tree, source, found);
  }
  return found;
}

/** A script that a factory or a constructor builds from its settings is the same for every call. */
function isBuiltPerCall(sent: Node, piece: Node): boolean {
  const host = hostOf(sent);
  if (contains(host, piece)) return true;
  // A callback is part of the call that passes it, unless it is a handler that runs again and again.
  const taker = host && !triggerOf(treeOf(host), host) && callTaking(host);
  return !!taker && isBuiltPerCall(taker, piece);
}

/** The expression at an EVAL's or a SCRIPT LOAD's site that puts a value from this call into the script's text. */
export function runTimePieceOf({ name, args, script, call, via: [site] }: Operation): Node | undefined {
  const source = script ? script.source?.expression : name === 'script' ? args.at(-1) : undefined;
  if (!source || source.text().literal !== undefined) return undefined;
  const given = source.definitions().find(({ node, tree }) => tree === site.tree && contains(call, node));
  return [...(given ? piecesOf(site.tree, given.node) : [])].find(
    (each) =>
      !/^(Identifier|MemberExpression)$/.test(each.type) &&
      isBuiltPerCall(call, each) &&
      isBuiltFromData(site.at(each)),
  );
}

/** Whether a command in Lua has a key that is made without any of KEYS. */
export function hasUndeclaredKey({ keys, sent: { tree } }: Operation): boolean {
  return keys.some(({ node }) => {
    const names = withSources(tree, node).flatMap((each) => tree.all('Identifier', each));
    // A function in the script may be given any key.
    return !names.some(
      (each) =>
        /^KEYS(_\d+)?$/.test(each.name) ||
        (tree.scopes.bindingOf(each)?.kind === 'parameter' && !each.name.startsWith('ARGV_')),
    );
  });
}

/** What a table in Lua is given, or else filled from: the lists that the loops around its insertions go over. */
function sourcesOfTable(tree: Tree, table: Node): Node[] {
  const binding = tree.scopes.bindingOf(table);
  const insertions = (binding ? tree.scopes.referencesTo(binding) : []).filter((each) => {
    const taker = callTaking(each);
    return taker ? lastName(taker) === 'insert' && taker.arguments[0] === each : isWrite(each.parent);
  });
  const loops = insertions.flatMap((each) => ancestors(each).filter(isLoop));
  const lists = loops.flatMap((loop) => {
    if (loop.type === 'ForOfStatement') return loop.right;
    const end = loop.type === 'ForStatement' && loop.test?.type === 'BinaryExpression' && loop.test.right;
    return end && end.type === 'MemberExpression' ? end.object : [];
  });
  // A table that is emptied again, or whose size is compared with a limit, holds a slice.
  const isSliced =
    binding &&
    (tree.scopes.writesTo(binding).length > 0 ||
      tree.scopes.referencesTo(binding).some(({ parent }) => {
        const test = parent.type === 'MemberExpression' && parent.parent;
        return (
          test &&
          test.type === 'BinaryExpression' &&
          /^[<>]/.test(test.operator) &&
          test.left === parent &&
          !/^[01]$/.test(tree.textOf(test.right))
        );
      }));
  return isSliced ? [] : [table, ...lists].map((each) => tree.definitionOf(each));
}

/** The read of a whole collection whose members a command in Lua gets through `unpack`. */
export function unpackedReply(project: Project, { sent }: Operation): Operation | undefined {
  return sent.tree
    .all('SpreadElement', sent.node)
    .flatMap(({ argument }) =>
      argument.type === 'CallExpression' && argument.arguments.length === 1 ? argument.arguments : [],
    )
    .flatMap((table) => sourcesOfTable(sent.tree, table))
    .map((source) => project.operationSentBy(sent.at(source)))
    .find((read) => read && fetchesAll(read));
}
