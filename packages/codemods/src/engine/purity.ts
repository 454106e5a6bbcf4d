import { functionCalled, isFunction, lastName, type Node, receiverOf, unwrap } from '@redislint/analysis';
import { type Model } from '@redislint/eslint-plugin/internal';

const PURE_GLOBAL =
  /^(Math\.\w+|Number(\.\w+)?|String|Boolean|Date(\.(now|parse))?|parseInt|parseFloat|isNaN|encodeURIComponent|JSON\.stringify|Object\.(keys|values|entries)|Array\.isArray)$/;
const PURE_METHOD =
  /^(toString|toFixed|toISOString|getTime|valueOf|to(Lower|Upper)Case|trim|join|slice|includes|startsWith|endsWith)$/;
const EFFECT = /^(Await|Yield|Assignment|Update|TaggedTemplate|Import|Class)Expression$/;

/** Whether an expression only computes a value, so that it can be evaluated earlier, twice or not at all. */
export function isPure(model: Model, node: Node, callers: Node[] = []): boolean {
  const { tree, values } = model;
  if (EFFECT.test(node.type) || (node.type === 'UnaryExpression' && node.operator === 'delete')) return false;
  if (isFunction(node)) return true;
  if (!tree.childrenOf(node).every((child) => isPure(model, child, callers))) return false;
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return true;

  const callee = unwrap(node.callee);
  const receiver = receiverOf(node);
  if (PURE_GLOBAL.test(tree.textOf(callee))) return !tree.scopes.bindingOf(receiver ?? callee);
  if (receiver && PURE_METHOD.test(lastName(callee) ?? '')) return true;
  const fn = node.type === 'CallExpression' && functionCalled(tree, node);
  // A function of another file is known only by what it returns: a constant or a key.
  if (!fn) return /^(constant|text)$/.test(values.of(node).kind);
  return (
    !fn.async &&
    !callers.includes(fn) &&
    tree.all('ThrowStatement', fn).length === 0 &&
    isPure(model, fn.body, [...callers, fn])
  );
}
