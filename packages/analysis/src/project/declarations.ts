import { MENTION } from '../modules/reach.js';
import {
  ancestors,
  contains,
  type FunctionNode,
  lastName,
  nameOf,
  type Node,
  propertyName,
  unwrap,
} from '../syntax/ast.js';
import type { Evaluator } from '../values/evaluator.js';
import { termsOf } from '../values/term-builder.js';
import { resultOf, type Term } from '../values/terms.js';
import type { Leads } from './leads.js';
import type { Wrapper } from './wrappers.js';

/** The globals that a file declares or assigns and that may lead to Redis. */
export function globalsIn(leads: Leads): [string, Term][] {
  const { tree } = leads;
  if (!/\bglobal(This)?\b|\bdeclare\b/.test(tree.text)) return [];
  const terms = termsOf(tree);
  const isScript = tree.file.endsWith('.d.ts') && !tree.program.body.some(({ type }) => /^(Import|Export)/.test(type));
  const declared = tree.all('VariableDeclarator').flatMap(({ id }): [string, Term][] => {
    const isGlobal =
      leads.has(id) &&
      (isScript || ancestors(id).some((each) => each.type === 'TSModuleDeclaration' && each.kind === 'global'));
    return isGlobal && id.type === 'Identifier' ? [[id.name, terms.type(id.typeAnnotation)]] : [];
  });
  const assigned = tree.all('AssignmentExpression').flatMap(({ left, right }): [string, Term][] => {
    const target = unwrap(left);
    const name =
      leads.has(right) &&
      target.type === 'MemberExpression' &&
      /^global(This)?$/.test(lastName(target.object) ?? '') &&
      propertyName(target);
    return name ? [[name, terms.of(right)]] : [];
  });
  // What is assigned shows the client's options, which its type does not.
  return [...assigned, ...declared];
}

/** The interfaces and abstract classes that a wrapper in a file implements, each with that wrapper. */
export function implementationsIn(
  leads: Leads,
  evaluator: Evaluator,
  wrappers: ReadonlyMap<FunctionNode, Wrapper>,
): [Node, Term][] {
  const { tree } = leads;
  const terms = termsOf(tree);
  const instance = (of: Node): Term => ({ kind: 'instance', of: terms.of(of) });
  const classes = [...tree.all('ClassDeclaration'), ...tree.all('ClassExpression')].flatMap((node) => {
    const named = node.implements.map(({ expression }) =>
      expression.type === 'Identifier' ? terms.reference(expression, 'type') : terms.of(expression),
    );
    const types = [
      ...named.map((of): Term => ({ kind: 'instance', of })),
      ...(node.superClass ? [instance(node.superClass)] : []),
    ];
    return types.map((type) => ({ node: node as Node, name: nameOf(node), type, term: instance(node) }));
  });
  const objects = tree
    .all('VariableDeclarator')
    .flatMap(({ id, init }) =>
      init?.type === 'ObjectExpression' && id.typeAnnotation
        ? [{ node: init, name: lastName(id), type: terms.type(id.typeAnnotation), term: terms.of(init) }]
        : [],
    );
  const factories = [...tree.all('FunctionDeclaration'), ...tree.all('ArrowFunctionExpression')].flatMap((fn) =>
    fn.returnType &&
    leads.has(fn) &&
    tree.returnedBy(fn).some((each) => tree.definitionOf(each).type === 'ObjectExpression')
      ? [{ node: fn.body, name: nameOf(fn), type: terms.type(fn.returnType), term: resultOf(terms.of(fn)) }]
      : [],
  );
  const methods = [...tree.all('FunctionExpression'), ...tree.all('ArrowFunctionExpression')].filter((fn) =>
    wrappers.has(fn),
  );
  return [...classes, ...objects, ...factories].flatMap(({ node, name = '', type, term }) => {
    // A job or a service that merely uses Redis is not what its interface stands for.
    const own = methods.filter(
      (fn) => contains(node, fn) && (MENTION.test(name) || wrappers.get(fn)?.kind === 'generic'),
    );
    const declared = own.length > 0 ? evaluator.evaluate(type, evaluator.top) : undefined;
    const declarations = (declared?.kind === 'shape' && declared.declarations) || [];
    return declarations
      .filter((each) => own.some((fn) => leavesOpen(each, nameOf(fn))))
      .map((each): [Node, Term] => [each, term]);
  });
}

/** Whether a type has a method of this name that it leaves to others to write. */
function leavesOpen(type: Node, name: string | undefined): boolean {
  const isClass = type.type === 'ClassDeclaration';
  const members: Node[] = isClass
    ? type.body.body
    : type.type === 'TSInterfaceBody'
      ? type.body
      : type.type === 'TSTypeLiteral'
        ? type.members
        : [];
  return members.some((each) => propertyName(each) === name && (!isClass || each.type.startsWith('TSAbstract')));
}
