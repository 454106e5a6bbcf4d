import {
  closest,
  hasLiteralText,
  isClass,
  isFunction,
  isSharedWithOtherFiles,
  memoize,
  type Node,
  rootOf,
  unwrap,
} from '@redislint/analysis';
import { familyOf } from './keys.js';
import type { Model } from './model.js';
import { isLogged } from './replies.js';
import type { Text } from './types.js';

/** What the file gives to calls other than commands and logging. */
const handedTexts = memoize((model: Model): Set<string> => {
  const { tree, values } = model;
  const leavesOf = (node: Node | null): Node[] => {
    if (node?.type === 'ArrayExpression') return node.elements.flatMap(leavesOf);
    if (node?.type === 'ObjectExpression') return node.properties.flatMap(leavesOf);
    if (node?.type === 'Property') return leavesOf(node.value);
    return node && !isFunction(node) && !isLogged(node) && !model.commandAt(node) ? [node] : [];
  };
  const calls = [...tree.all('CallExpression'), ...tree.all('NewExpression')].filter((call) => !model.commandAt(call));
  return new Set(calls.flatMap((call) => call.arguments.flatMap(leavesOf)).map((leaf) => familyOf(values.text(leaf))));
});

/** Whether the part of a key that sets it apart has a name that other files can use. */
function hasSharedName(model: Model, node: Node, seen = new Set<Node>()): boolean {
  const { tree, values } = model;
  const inner = unwrap(node);
  if (seen.has(inner)) return false;
  seen.add(inner);
  if (inner.type === 'TemplateLiteral' || inner.type === 'BinaryExpression') {
    const last = tree
      .childrenOf(inner)
      .sort((a, b) => a.range[0] - b.range[0])
      .findLast((part) => hasLiteralText(part.type === 'TemplateElement' ? part.value.raw : values.text(part).pattern));
    return !!last && hasSharedName(model, last, seen);
  }
  const root = rootOf(inner.type === 'CallExpression' ? inner.callee : inner);
  // A base class has the fields of its subclass.
  if (root.type === 'ThisExpression') return !!closest(root, isClass)?.superClass;
  const binding = tree.scopes.bindingOf(root);
  if (!binding || isSharedWithOtherFiles(tree, binding)) return !!binding;
  const { declaration } = binding;
  return (
    declaration.type === 'VariableDeclarator' && !!declaration.init && hasSharedName(model, declaration.init, seen)
  );
}

/** Whether code out of sight gets a key's name, and so may do anything to the key. */
export function keyEscapes(model: Model, key: Text): boolean {
  // Few files that only import a name go on to trim its key.
  return (!model.isStrict && hasSharedName(model, key.node)) || handedTexts(model).has(familyOf(key));
}
