import path from 'node:path';
import { FileCache, foldersUp } from '../modules/file-cache.js';
import { commandNameOf } from '../specs/commands.js';
import { callTaking, type FunctionNode, lastName, type Node, propertyName, wrapped } from '../syntax/ast.js';
import { Expression } from '../values/expression.js';
import { type Frame, frameWithin } from '../values/frame.js';
import { uniqueIdentity } from '../values/identity.js';
import { type Text, textFrom } from '../values/text.js';
import { type Lazy, UNKNOWN } from '../values/values.js';
import { keysIn } from './keys.js';
import { LUA_HOLE, luaAsFunction } from './lua.js';
import type { Key, Script } from './types.js';

/** A script that `defineCommand`, `defineScript` or the option `scripts` turned into a method. */
export interface CustomCommand {
  lua?: Expression;
  numberOfKeys?: number;
}

/** The custom commands that a file defines, by their methods' names. */
export function customCommandsIn(program: Expression): [string, CustomCommand][] {
  const { tree } = program;
  if (!/defineCommand|defineScript|\blua\b/.test(tree.text)) return [];
  const read = (definition: Expression | undefined): CustomCommand => {
    const properties = definition?.fields()?.properties;
    const numberOfKeys = (properties?.get('numberOfKeys') ?? properties?.get('NUMBER_OF_KEYS'))?.number();
    return { lua: properties?.get('lua') ?? properties?.get('SCRIPT'), numberOfKeys };
  };
  const byCall = tree.all('CallExpression').flatMap((call): [string, CustomCommand][] => {
    const [name, definition] = lastName(call) === 'defineCommand' ? program.at(call).args : [];
    return name ? [[String(name.constant()), read(definition)]] : [];
  });
  const byHolder = tree.all('Property').flatMap(({ parent: literal, key }): [string, CustomCommand][] => {
    if (!/^(lua|SCRIPT)$/.test(lastName(key) ?? '')) return [];
    const taker = callTaking(literal);
    const holder = wrapped(taker && lastName(taker) === 'defineScript' ? taker : literal).parent;
    const name = holder?.type === 'VariableDeclarator' ? lastName(holder.id) : holder && propertyName(holder);
    return name && !commandNameOf(name) ? [[name, read(program.at(literal))]] : [];
  });
  return [...byHolder, ...byCall];
}

const luaFiles = new FileCache((text) => text);

/** The text of the `.lua` file that an expression reads or imports. Its path is tried from each folder above. */
function loadedText(script: Expression): string | undefined {
  const { node, tree } = script;
  const imported = tree.scopes.bindingOf(node)?.declaration.parent;
  const names = (within: Node): Node[] => [
    ...tree.all('Literal', within),
    ...tree.all('TemplateLiteral', within),
    ...tree.all('Identifier', within),
  ];
  const pieces = names(imported?.type === 'ImportDeclaration' ? imported.source : node)
    .sort((a, b) => a.range[0] - b.range[0])
    .flatMap((each) => {
      const definition = script.at(each).definition();
      const inner = definition.node.type === 'CallExpression' ? definition.args : [definition];
      return inner.map((part) => part.text().pattern.replace(/^\*\/?|\?raw$/g, ''));
    })
    .filter((piece) => /^[\w./-]+$/.test(piece));
  const last = pieces.findIndex((piece) => piece.endsWith('.lua'));
  if (last === -1) return undefined;
  const candidates = [...foldersUp(tree.file)].map((folder) => path.join(folder, ...pieces.slice(0, last + 1)));
  return candidates.map((file) => luaFiles.get(file)).find((text) => text !== undefined);
}

/** The script behind an argument of EVAL, or behind a hash that SCRIPT LOAD gave. */
function sourceOf(argument: Expression, isHash: boolean): Text | undefined {
  const definition = argument.definition();
  const given =
    definition.node.type === 'AwaitExpression' ? definition.at(definition.node.argument).definition() : definition;
  if (isHash) {
    const loaded = commandNameOf(lastName(given.node) ?? '') === 'script' ? given.args.at(-1) : undefined;
    return loaded && sourceOf(loaded, false);
  }
  const text = argument.text();
  const loaded = text.pattern === '*' ? loadedText(given) : undefined;
  return loaded === undefined ? text : textFrom(argument, [loaded]);
}

function keysAndArguments(rest: Expression[], numberOfKeys: number | undefined): { keys: Key[]; args: Expression[] } {
  const list = (given: Expression | undefined): Expression[] => given?.items() ?? (given ? [given] : []);
  const keys = (given: Expression | undefined): Key[] => (given ? keysIn(given, true) : []);
  const counted = numberOfKeys === undefined ? rest.slice(1) : rest;
  const count = numberOfKeys ?? Number(rest[0]?.constant());
  if (Number.isInteger(count)) {
    const flat = counted.flatMap(list);
    return { args: flat.slice(count), keys: flat.slice(0, count).flatMap((key) => keysIn(key, false)) };
  }
  const options = rest[0]?.fields()?.properties;
  if (options) return { args: list(options.get('arguments')), keys: keys(options.get('keys')) };
  const [keyList, argumentList] = rest[0] && lastName(rest[0].node) === 'length' ? counted : rest;
  return { args: list(argumentList), keys: keys(keyList) };
}

export function readScript(name: string, given: Expression[], custom?: CustomCommand): { script: Script; keys: Key[] } {
  const lua = custom ? custom.lua : name.startsWith('eval') ? given[0] : undefined;
  const source = lua && sourceOf(lua, name.startsWith('evalsha'));
  const { keys, args } = keysAndArguments(custom ? given : given.slice(1), custom?.numberOfKeys);
  const text = source?.parts.map((part) => (typeof part === 'string' ? part : LUA_HOLE)).join('');
  // A script may begin with a line of flags, which is no Lua.
  return { script: { source, args, body: text ? luaAsFunction(text.replace(/^\s*#!.*/, '')) : undefined }, keys };
}

/** Each `redis.call` of a script, with KEYS and ARGV standing for what one EVAL gives them. */
export function callsInScript({ body, args }: Script, keys: Key[], sent: Expression): Expression[] {
  const [withKeys, withArguments] = (body?.all('ArrowFunctionExpression') ?? []) as FunctionNode[];
  if (!body || !withKeys || !withArguments) return [];
  const enter = (closure: Frame, fn: FunctionNode, given: Lazy[]): Frame => {
    const unknown = (): Lazy => ((id) => ({ value: () => UNKNOWN, id: () => id }))(uniqueIdentity());
    return frameWithin(closure, {
      scope: fn,
      args: fn.params.map((_, index) => given[index] ?? unknown()),
      run: sent.run,
    });
  };
  const list = keys.findIndex(({ isList }) => isList);
  const named = keys.slice(0, list === -1 ? undefined : list).map(({ expression }) => expression);
  const frame = enter(enter(sent.frame.evaluator.top, withKeys, named), withArguments, args);
  return body
    .all('CallExpression')
    .filter(({ callee }) => body.textOf(callee) === 'redis.call')
    .sort((a, b) => a.range[1] - b.range[1])
    .map((call) => new Expression(call, frame));
}
