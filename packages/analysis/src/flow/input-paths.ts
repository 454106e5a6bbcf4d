import {
  ancestors,
  contains,
  type Identifier,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
  rootOf,
  wrapped,
} from '../syntax/ast.js';
import type { Binding } from '../syntax/scopes.js';
import { treeOf } from '../syntax/tree.js';
import { isLogged, memberOn } from './reads.js';
import { sourcesOf } from './uses.js';
import { editsBefore } from './variables.js';

/** A variable from which others are computed, and the part of it that is used. */
export interface Input {
  binding: Binding;
  /** Its name and then properties: `req`, `query`, `page`. */
  path: string[];
}

/** Real values are made from a handful of variables. */
const MAX_VARIABLES = 60;

/** The `b` and `c` of `a.b.c.trim()` or `a.b.get('c')`. A route's parameter keeps its `param`. */
function propertiesOn(node: Node): string[] {
  const method = methodCallOn(node);
  const [asked] = method && /^(get|query|param|header)$/.test(method.name) ? method.call.arguments : [];
  if (asked?.type === 'Literal') return [...(method?.name === 'param' ? ['param'] : []), String(asked.value)];
  const member = method ? undefined : memberOn(wrapped(node));
  const name = member && propertyName(member);
  return member && name ? [name, ...propertiesOn(member)] : [];
}

/** The `a.b.c` that starts with `a`. */
function wholeOf(node: Node): Node {
  const member = memberOn(wrapped(node));
  return member ? wholeOf(member) : node;
}

/** The `a` and `b` of `const { a: { b: name } } = …`. */
function propertiesTaken({ identifier, declaration }: Binding): string[] {
  const properties = ancestors(identifier, declaration).filter(({ type }) => type === 'Property');
  return properties.flatMap((each) => propertyName(each) ?? []).reverse();
}

/**
 * The inputs that some code depends on, through local variables and the changes made to them. Logging is no use, and nor
 * is a variable's value that has one of `except` in it.
 */
export function inputPathsOf(code: Node, isInput: (binding: Binding) => boolean, except: Node[] = []): Input[] {
  const [tree, seen] = [treeOf(code), new Set<string>()];
  const within = (node: Node): Input[] =>
    tree.all('Identifier', node).flatMap((each) => (isLogged(wholeOf(each)) ? [] : from(each, [])));
  const from = (use: Identifier, rest: string[]): Input[] => {
    const binding = tree.scopes.bindingOf(use);
    if (!binding || binding.scope === tree.program || contains(code, binding.identifier)) return [];
    const path = [...propertiesOn(use), ...rest];
    if (isInput(binding)) return [{ binding, path: [use.name, ...path] }];
    if (seen.size > MAX_VARIABLES || seen.size === seen.add(`${binding.identifier.range[0]} ${path.join()}`).size)
      return [];
    const given = sourcesOf(tree, binding).flatMap((source) => {
      if (except.some((node) => contains(source, node))) return [];
      const isParsedUrl = source.type === 'NewExpression' && lastName(source) === 'URL';
      const root = rootOf((isParsedUrl && source.arguments[0]) || source);
      return root.type === 'Identifier' ? from(root, [...propertiesTaken(binding), ...path]) : within(source);
    });
    return [...given, ...editsBefore(tree, use).flatMap(({ values }) => values.flatMap(within))];
  };
  return within(code);
}
