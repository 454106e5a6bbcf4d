import path from 'node:path';
import {
  ancestors,
  bindingOfFunction,
  callTaking,
  enclosingFunction,
  type FunctionNode,
  isSharedWithOtherFiles,
  isWrite,
  lastName,
  locate,
  moduleOf,
  nameOf,
  type Node,
  propertyName,
  rootOf,
  ROUTING_METHOD,
  SERVER_PACKAGE,
  type Tree,
  wrapped,
} from '@redislint/analysis';
import type { Model } from '@redislint/eslint-plugin/internal';
import { isPartial, treesWith } from './files.js';

interface Reference {
  tree: Tree;
  node: Node;
}

function isFromServerPackage(tree: Tree, node: Node): boolean {
  return SERVER_PACKAGE.test(moduleOf(tree, rootOf(node)) ?? '');
}

/** Whether a function is handed to an HTTP router here, which calls it for each request and has nothing to do after. */
function isRoute({ tree, node }: Reference): boolean {
  const { parent } = wrapped(node);
  const decorators = (parent?.type === 'MethodDefinition' && parent.decorators) || [];
  const calls = decorators.flatMap(({ expression }) => (expression.type === 'CallExpression' ? expression : []));
  if (calls.some((each) => ROUTING_METHOD.test(lastName(each) ?? '') && isFromServerPackage(tree, each.callee)))
    return true;
  const call = callTaking(parent?.type === 'Property' ? parent.parent : node);
  if (!call) return false;
  if (lastName(call) === 'createServer') return isFromServerPackage(tree, call.callee);
  const hasPath = /^['"`][/*]|^\{[^]*\b(url|path):\s*['"`]\//.test(tree.textOf(call.arguments[0] ?? call));
  const hasRouter = tree.all('Literal').some(({ value }) => SERVER_PACKAGE.test(String(value)));
  return hasPath && hasRouter && ROUTING_METHOD.test(lastName(call) ?? '');
}

function isExport({ tree, node }: Reference): boolean {
  const { parent } = node;
  if (parent?.type === 'ExportSpecifier') return lastName(parent.local) === lastName(parent.exported);
  const holder = parent?.type === 'Property' && parent.shorthand ? parent.parent.parent : parent;
  const isAssigned = holder?.type === 'AssignmentExpression' && /^(module\.)?exports\b/.test(tree.textOf(holder.left));
  return isAssigned || isWrite(node) || parent?.type === 'ExportDefaultDeclaration';
}

/** Every place in the project that may name a function. One with no name is its own only reference. */
function referencesTo(model: Model, { tree, node }: Reference): Reference[] {
  const fn = node as FunctionNode;
  const [name = '', binding] = [nameOf(fn), bindingOfFunction(tree, fn)];
  const { parent } = wrapped(fn);
  const isHandedOn = callTaking(parent?.type === 'Property' ? parent.parent : fn);
  const isDecorated = parent?.type === 'MethodDefinition' && parent.decorators?.length > 0;
  const isDefault = [fn, ...(binding ? tree.scopes.referencesTo(binding) : [])].some(
    ({ parent: holder }) => holder.type === 'ExportDefaultDeclaration',
  );
  if ((!name && !isDefault) || isHandedOn || isDecorated) return [{ tree, node }];
  const own = binding ? tree.scopes.referencesTo(binding).map((each) => ({ tree, node: each })) : [];
  if (binding && !isSharedWithOtherFiles(tree, binding)) return own;

  const mention = new RegExp(`${binding ? '\\b' : '[.{,]\\s*'}${name.replace(/\W/g, '.?')}\\b`);
  const others = [
    ...(name ? treesWith(model, mention) : []),
    ...(isDefault ? treesWith(model, path.parse(tree.file).name) : []),
  ];
  const elsewhere = [...new Set(others)].flatMap((other) => {
    const imported = [
      ...other.all('ImportSpecifier').flatMap(({ imported, local }) => (lastName(imported) === name ? local : [])),
      ...other
        .all('ImportDefaultSpecifier')
        .flatMap(({ local }) =>
          isDefault && locate(moduleOf(other, local) ?? '', other.file) === tree.file ? local : [],
        ),
      ...other
        .all('ObjectPattern')
        .flatMap(({ properties }) =>
          properties.flatMap((each) => (propertyName(each) === name ? (each.value as Node) : [])),
        ),
    ].flatMap((each) => other.scopes.bindingOf(each) ?? []);
    const members = other.all('MemberExpression').filter((each) => propertyName(each) === name);
    return [...imported.flatMap((each) => other.scopes.referencesTo(each)), ...members].map((each) => ({
      tree: other,
      node: each,
    }));
  });
  return [...own, ...elsewhere].filter((each) => !isExport(each));
}

/** How a way to a node starts: at a `route`, at the `top` of a file, at a function that nothing calls, or elsewhere. */
type Start = 'route' | 'top' | 'uncalled' | 'other';

/** Past this many callers, a function is taken to be called from anywhere. */
const MAX_CALLERS = 100;

/** Walks up the callers of the function around a node. A call that fails `isFollowed` starts a way as `other`. */
function* startsOf(model: Model, start: Node, isFollowed: (call: Node) => boolean): Generator<Start> {
  const calls = [{ tree: model.tree, node: start }];
  const seen = new Set<Node>();
  for (const call of calls) {
    const fn = enclosingFunction(call.node);
    if (!isFollowed(call.node) || isPartial(model) || calls.length > MAX_CALLERS) yield 'other';
    if (!fn) yield 'top';
    if (!fn || seen.has(fn)) continue;
    seen.add(fn);
    const references = referencesTo(model, { tree: call.tree, node: fn });
    if (references.length === 0) yield 'uncalled';
    for (const { tree, node } of references) {
      const { parent } = wrapped(node);
      if (isRoute({ tree, node })) yield 'route';
      else if (parent?.type === 'CallExpression' && parent.callee === wrapped(node)) calls.push({ tree, node: parent });
      else yield 'other';
    }
  }
}

/** Whether nothing else is started between a call and its result. */
function isWaitedFor(call: Node): boolean {
  const { parent } = wrapped(call);
  if (parent?.type === 'MemberExpression') {
    return /^(then|catch|finally)$/.test(propertyName(parent) ?? '') && isWaitedFor(parent.parent);
  }
  if (parent?.type === 'ConditionalExpression' || parent?.type === 'LogicalExpression') return isWaitedFor(parent);
  if (parent?.type !== 'ReturnStatement') return /^(Await|ArrowFunction)Expression$/.test(parent?.type ?? '');
  return !ancestors(parent, enclosingFunction(parent)).some((each) => each.type === 'TryStatement' && each.finalizer);
}

/** Whether a call is awaited or returned, and so is every call in the project that leads to it. */
export function everyCallerWaits(model: Model, node: Node): boolean {
  for (const start of startsOf(model, node, isWaitedFor)) if (start === 'other') return false;
  return true;
}

/** Whether HTTP routes run a node, and nothing else in the project does. */
export function onlyRoutesRun(model: Model, node: Node): boolean {
  for (const start of startsOf(model, node, () => true)) if (start !== 'route') return false;
  return true;
}
