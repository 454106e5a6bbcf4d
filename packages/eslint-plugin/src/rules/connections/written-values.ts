import {
  fieldValues,
  functionCalled,
  lastName,
  type Node,
  propertyName,
  rootOf,
  sourcesOf,
  unwrap,
} from '@redislint/analysis';
import { objectLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';

const KEEPS_TEXT = /^(String|encodeURIComponent)$/;

function propertyValues(model: Model, object: Node, name: string, seen: Set<Node>): Node[] {
  return writtenValues(model, object, seen).flatMap(
    (holder) => objectLiteral(model.tree, holder)?.properties.get(name) ?? [],
  );
}

function stepsFrom(model: Model, node: Node, seen: Set<Node>): Node[] {
  const { tree, values } = model;
  switch (node.type) {
    case 'LogicalExpression':
      return [node.left, node.right];
    case 'ConditionalExpression':
      return [node.consequent, node.alternate];
    case 'CallExpression': {
      const name = lastName(node) ?? '';
      const [first, fallback] = node.arguments;
      if (first && (KEEPS_TEXT.test(name) || name === 'freeze')) return [first];
      const isLookup = /^(get|env|getEnv\w*)$/.test(name) && first?.type === 'Literal' && values.word(first);
      if (isLookup && fallback) return [node, fallback];
      const fn = functionCalled(tree, node);
      return fn ? tree.returnedBy(fn).filter((each) => unwrap(each).type === 'ObjectExpression') : [];
    }
    case 'MemberExpression': {
      if (node.computed) return [];
      const name = propertyName(node) ?? '';

      if (node.object.type === 'ThisExpression') return fieldValues(tree, node);
      return propertyValues(model, node.object, name, seen);
    }
    case 'Identifier': {
      const binding = tree.scopes.bindingOf(node);
      const { parent } = binding?.identifier ?? {};
      const holder = parent?.type === 'Property' && parent.shorthand ? parent.parent.parent : undefined;
      if (holder?.type === 'VariableDeclarator' && holder.init)
        return propertyValues(model, holder.init, node.name, seen);
      // A default stands beside whatever is passed.
      if (parent?.type === 'AssignmentPattern') return [parent, parent.right];
      return binding && parent === binding.declaration && binding.kind !== 'parameter' ? sourcesOf(tree, binding) : [];
    }
    default:
      return [];
  }
}

/** The expressions that a value can come from, through variables, properties, branches and fallbacks. */
export function writtenValues(model: Model, node: Node, seen: Set<Node> = new Set()): Node[] {
  const inner = unwrap(node);
  if (seen.has(inner)) return [inner];
  seen.add(inner);
  const steps = stepsFrom(model, inner, seen);
  return steps.length === 0 ? [inner] : steps.flatMap((step) => writtenValues(model, step, seen));
}

/** The text of a plain literal, or of a constant from another file. */
export function literalText({ tree, values }: Model, node: Node): string | undefined {
  const isPlain = node.type === 'Literal' || (node.type === 'TemplateLiteral' && node.expressions.length === 0);
  const text = isPlain || tree.scopes.bindingOf(rootOf(node))?.kind === 'import' ? values.constant(node) : undefined;
  return typeof text === 'string' ? text : undefined;
}
