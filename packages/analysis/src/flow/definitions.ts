import { locate } from '../modules/locate.js';
import { findExport } from '../modules/modules.js';
import { GLOBALS, ID_MAKERS, METHODS } from '../specs/globals.js';
import {
  ancestors,
  type Invocation,
  lastName,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  unwrap,
} from '../syntax/ast.js';
import { fieldValues } from '../syntax/fields.js';

import { type Binding, isWrite } from '../syntax/scopes.js';
import { type Tree, treeOf } from '../syntax/tree.js';

/** The package or path that a name is imported or required from. */
export function moduleOf(tree: Tree, name: Node): string | undefined {
  const { declaration } = tree.scopes.bindingOf(name) ?? {};
  if (declaration?.parent?.type === 'ImportDeclaration') return declaration.parent.source.value;
  const init = declaration?.type === 'VariableDeclarator' && declaration.init && rootOf(declaration.init);
  const [specifier] = init && init.type === 'CallExpression' && lastName(init) === 'require' ? init.arguments : [];
  return specifier?.type === 'Literal' ? String(specifier.value) : undefined;
}

/** A name's declaration, through any imports and barrels. What comes from a package stays an import. */
export function declarationOf(tree: Tree, name: Node): { tree: Tree; binding?: Binding } {
  const binding = tree.scopes.bindingOf(name);
  const specifier = binding?.declaration;
  if (specifier?.type !== 'ImportSpecifier') return { tree, binding };
  const file = locate(moduleOf(tree, name) ?? '', tree.file);
  const node = file ? findExport(file, lastName(specifier.imported) ?? '')?.node : undefined;
  // Only ES modules keep an export from being replaced.
  const isDeclared = node && /^Export/.test(ancestors(node).at(-2)?.type ?? '');
  const declared = isDeclared && treeOf(node).scopes.bindingOf(node);
  return declared ? { tree: treeOf(declared.identifier), binding: declared } : { tree, binding };
}

/** The name of the global function that a call runs, such as `JSON.parse`. */
export function globalCalled(tree: Tree, { callee }: Invocation): string {
  const root = rootOf(callee);
  return root.type === 'Identifier' && !tree.scopes.bindingOf(root) ? tree.textOf(unwrap(callee)) : '';
}

/** Whether a call makes a unique id, going by where its function comes from. */
export function isIdCall(tree: Tree, call: Invocation): boolean {
  const { declaration, identifier } = tree.scopes.bindingOf(call.callee) ?? {};
  const exported =
    declaration?.type === 'ImportSpecifier'
      ? lastName(declaration.imported)
      : identifier && propertyName(identifier.parent);
  const origin = `${moduleOf(tree, rootOf(call.callee))} ${exported ?? lastName(call)}`;
  return globalCalled(tree, call) === 'crypto.randomUUID' || ID_MAKERS.test(origin);
}

/** Whether a variable, or a field of it, is in an object or collection that its own declaration makes. */
export function isInOwnObject(tree: Tree, path: Node): boolean {
  const inner = unwrap(path);
  const declaration = tree.scopes.bindingOf(
    inner.type === 'MemberExpression' && isWrite(inner) ? inner.object : inner,
  )?.declaration;
  const init = declaration?.type === 'VariableDeclarator' && declaration.id.type === 'Identifier' && declaration.init;
  const value = init ? unwrap(init) : undefined;
  if (value?.type === 'NewExpression') return GLOBALS.collection.test(globalCalled(tree, value));
  return value?.type === 'ArrayExpression' || value?.type === 'ObjectExpression';
}

/** A value that has only the language's own methods. A `collection` is an array, a Set, a Map or an iterator of one. */
export type Builtin = 'primitive' | 'collection';

/** What the caller knows of an expression. It may be slow, so it is asked only where the syntax has no answer. */
export type BuiltinSource = (node: Node) => Builtin | undefined;

/** What an expression surely is, by its syntax or else by what `given` says. */
export function builtinOf(tree: Tree, node: Node, given?: BuiltinSource, depth = 0): Builtin | undefined {
  const of = (inner: Node): Builtin | undefined => (depth < 20 ? builtinOf(tree, inner, given, depth + 1) : undefined);
  return builtinBySyntax(tree, tree.definitionOf(node), of) ?? given?.(unwrap(node));
}

function builtinBySyntax(tree: Tree, value: Node, of: BuiltinSource): Builtin | undefined {
  const common = ([first, ...others]: (Builtin | undefined)[]): Builtin | undefined =>
    others.every((each) => each === first) ? first : undefined;
  switch (value.type) {
    case 'Literal':
    case 'TemplateLiteral':
    case 'BinaryExpression':
    case 'UnaryExpression':
      return 'primitive';
    case 'ArrayExpression':
      return 'collection';
    case 'AwaitExpression':
      return of(value.argument);
    case 'LogicalExpression':
      return common([value.left, value.right].map(of));
    case 'ConditionalExpression':
      return common([value.consequent, value.alternate].map(of));
    case 'MemberExpression':
      return tree.textOf(value.object) === 'process.env' ? 'primitive' : common(fieldValues(tree, value).map(of));
    case 'CallExpression':
    case 'NewExpression': {
      const global = globalCalled(tree, value);
      if (GLOBALS.primitive.test(global) || isIdCall(tree, value)) return 'primitive';
      if (GLOBALS.collection.test(global)) return 'collection';
      const [receiver, method = ''] = [receiverOf(value), propertyName(unwrap(value.callee))];
      const isKnown = [METHODS.primitive, METHODS.reads].some((names) => names.test(method));
      const kind = receiver && isKnown ? of(receiver) : undefined;
      if (kind === 'primitive') return method === 'split' ? 'collection' : kind;
      return kind && METHODS.copies.test(method) ? kind : undefined;
    }
    default:
      return undefined;
  }
}
