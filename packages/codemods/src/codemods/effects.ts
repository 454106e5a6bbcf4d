import {
  type Binding,
  type Builtin,
  builtinOf,
  type BuiltinSource,
  type Call,
  contains,
  type Effect,
  effectsOf,
  enclosingFunction,
  guardsOf,
  hostOf,
  isAction,
  isFunction,
  isIdCall,
  isWrite,
  type Knowledge,
  lastName,
  mayDefine,
  memberOn,
  methodCallOn,
  METHODS,
  Model,
  type Node,
  type Operation,
  propertyName,
  receiverOf,
  rootOf,
  spellingOf,
  treeOf,
  unwrap,
  withSources,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../engine/codemod.js';
import { isTypeScript, kindInFile } from '../engine/kinds.js';
import { commandAt, commandsIn, isOptional } from './commands.js';

const LIST_REPLY = /^(keys|smembers|lrange|hkeys|hvals|z(rev)?range(byscore|bylex)?|sinter|sunion|sdiff)$/;
const TEXT_REPLY = /^(get|hget|lindex|type)$/;

/** `reply[1]`, `const [, page] = reply`, or `keys` of the reply. */
function isPageOfScan(model: Model, node: Node): boolean {
  const { tree } = model;
  const { declaration, identifier } = tree.scopes.bindingOf(node) ?? {};
  const pattern =
    declaration?.type === 'VariableDeclarator' && declaration.parent.kind === 'const' ? declaration : undefined;
  const isSecond = pattern?.id.type === 'ArrayPattern' && pattern.id.elements[1] === identifier;
  const part = isSecond ? '1' : propertyName(identifier?.parent ?? node);
  const whole = node.type === 'MemberExpression' ? node.object : pattern?.init;
  const reply = whole && tree.definitionOf(whole);
  const command = reply?.type === 'AwaitExpression' ? commandAt(model, reply.argument) : undefined;
  return !!command?.traits.scans && !spellingOf(command.client).serializes && /^(1|keys)$/.test(part ?? '');
}

/** Whether an expression is a list of strings that Redis or `Object.keys` gave. A client that serialises parses them. */
function isListOfStrings(model: Model, node: Node): boolean {
  const { tree } = model;
  const source = tree.definitionOf(node);
  const filtered =
    source.type === 'CallExpression' && /^(filter|slice)$/.test(lastName(source) ?? '') && receiverOf(source);
  if (filtered) return isListOfStrings(model, filtered);
  if (isPageOfScan(model, source)) return true;
  const command = source.type === 'AwaitExpression' ? commandAt(model, source.argument) : undefined;
  if (!command) return /^Object\.keys\([\w.]+\)$/.test(tree.textOf(source));
  return LIST_REPLY.test(command.name) && !spellingOf(command.client).serializes && !command.method.endsWith('Buffer');
}

function isStringByOrigin(model: Model, node: Node): boolean {
  const { tree } = model;
  const value = tree.definitionOf(node);
  if (value.type === 'BinaryExpression')
    return value.operator === '+' && [value.left, value.right].some((side) => isStringByOrigin(model, side));
  const declared = tree.scopes.bindingOf(unwrap(node))?.identifier;
  const list = declared?.parent.type === 'VariableDeclarator' ? declared.parent.parent.parent : undefined;
  if (list?.type === 'ForOfStatement') return isListOfStrings(model, list.right);
  if (
    value.type === 'CallExpression' &&
    (isIdCall(tree, value) || /^(String|JSON\.stringify)$|\.to(ISO)?String$/.test(tree.textOf(value.callee)))
  )
    return true;
  return value.type === 'TemplateLiteral' || typeof model.at(value).constant() === 'string';
}

/** Whether an expression is surely a string. */
export function isString(model: Model, node: Node): boolean {
  return isStringByOrigin(model, node) || kindInFile(unwrap(node)) === 'string';
}

/** Asks the model, which knows replies where the client's types are not installed, and then the compiler. */
export function builtinsOf(model: Model): BuiltinSource {
  return (node) => {
    if (treeOf(node) === model.tree) {
      const value = model.tree.definitionOf(node);
      const [command, { kind }] = [commandAt(model, value), model.at(value).value()];
      if ((command && LIST_REPLY.test(command.name)) || isListOfStrings(model, value)) return 'collection';
      if (command)
        return TEXT_REPLY.test(command.name) && !spellingOf(command.client).serializes ? 'primitive' : undefined;
      if (isStringByOrigin(model, value) || kind === 'constant' || kind === 'text') return 'primitive';
      if (kind === 'client' || isFunction(value) || value.type === 'ObjectExpression') return undefined;
    }
    const kind = kindInFile(node);
    // The compiler counts `undefined` among the primitives, and a method of that throws.
    if (kind === 'primitive' && memberOn(wrapped(node))) return undefined;
    return kind && (kind === 'collection' ? kind : 'primitive');
  };
}

export function builtinIn(model: Model, node: Node): Builtin | undefined {
  return builtinOf(model.tree, node, builtinsOf(model));
}

/** The effects of some code, apart from its commands' own. Only what `scope` declares is left out. */
export function effectsIn(model: Model, code: Node, scope: Node = code): Effect[] {
  const knowledge: Knowledge = {
    accountsFor: (call) => !!commandAt(model, call),
    builtinOf: builtinsOf(model),
    defines: (name, as) => mayDefine(model.project, name, as),
  };
  const isImportedConstant = ({ kind, node, root }: Effect): boolean =>
    kind === 'read' && root?.kind === 'import' && node.type === 'Identifier' && model.at(node).constant() !== undefined;
  return effectsOf(model.tree, code, knowledge, scope).filter((effect) => !isImportedConstant(effect));
}

/** Whether an expression only computes a value, so that it can be evaluated twice or not at all. */
export function isPure(model: Model, node: Node): boolean {
  return commandsIn(model, node).length === 0 && !effectsIn(model, node).some(isAction);
}

/** The number that an expression has every time, through variables, and whatever other code does. */
export function fixedNumber(model: Model, node: Node | undefined): number | undefined {
  const value = node && model.at(node).number();
  if (!node || value === undefined) return undefined;
  // A subclass or a constructor can give a field another value than its declaration does.
  const isFixed = (source: Node): boolean =>
    effectsIn(model, source).length + model.tree.all('ThisExpression', source).length === 0;
  return withSources(model.tree, node).every(isFixed) ? value : undefined;
}

/** Whether a read or write is of a variable that only this call of the function around `node` has. */
export function isLocal({ root }: Effect, node: Node): boolean {
  const fn = enclosingFunction(node);
  return (
    !!root && root.kind !== 'import' && enclosingFunction(root.identifier) === fn && (!!fn || root.kind === 'const')
  );
}

/** Whether a function's variable, or the collection in it, is changed by a callback that may run at any time. */
export function isChangedByCallback({ tree }: Model, root: Binding): boolean {
  return tree.scopes.referencesTo(root).some((use) => {
    const changes = isWrite(use) || METHODS.writes.test(methodCallOn(use)?.name ?? '');
    return changes && hostOf(use) !== hostOf(root.identifier);
  });
}

/** A value in some code whose type a test around `site` narrows, which TypeScript forgets if the code moves away. */
export function narrowedIn(
  { tree }: Model,
  code: Node[],
  site: Node,
  isKept: (use: Node) => boolean,
): Node | undefined {
  if (!isTypeScript(tree.file)) return undefined;
  const usesIn = (node: Node): Node[] => [...tree.all('Identifier', node), ...tree.all('MemberExpression', node)];
  const isWhole = ({ parent }: Node): boolean => parent?.type !== 'MemberExpression' || parent.optional;
  const tested = new Set(
    guardsOf(site)
      .flatMap(usesIn)
      .filter(isWhole)
      .map((use) => tree.textOf(use)),
  );
  return code.flatMap(usesIn).find((use) => {
    const root = tree.scopes.bindingOf(rootOf(use));
    return tested.has(tree.textOf(use)) && !isKept(use) && !(root && contains(site, root.identifier));
  });
}

/** Some code, cut short and quoted for a description. */
export function quoted({ tree }: Model, node: Node): string {
  const text = node.type === 'CallExpression' ? `${tree.textOf(node.callee)}()` : tree.textOf(node);
  return `\`${text.replace(/\s+/g, ' ').replace(/(?<=^.{40}).+/, '…')}\``;
}

/** Code to take a command's place, made to give `undefined` without a client if the command did. */
export function unlessMissing(model: Model, command: Operation, code: string): string {
  if (!isOptional(command)) return code;
  const { call, receiver } = command;
  const isSimple = call.parent.type === 'ChainExpression' && !(call as Call).optional && !receiver.source.includes('?');
  if (!isSimple || !isPure(model, receiver.node)) decline('it is in the middle of an optional chain');
  const choice = `${receiver.source} ? ${code} : undefined`;
  return /Statement$|Declarator$/.test(call.parent.parent?.type ?? '') ? choice : `(${choice})`;
}
