import { isFunction, type Node, propertyName, type TSESTree } from '../syntax/ast.js';
import type { TermBuilder } from './term-builder.js';
import {
  either,
  ELEMENT,
  later,
  member,
  NOTHING_TERM,
  type ObjectTerm,
  OTHER_TERM,
  resultOf,
  type Term,
  UNKNOWN_TERM,
} from './terms.js';

/** The term of a value that has this type. */
export function typeTerm(terms: TermBuilder, node: Node): Term {
  switch (node.type) {
    case 'TSTypeAnnotation':
    case 'TSTypeOperator':
      return terms.type(node.typeAnnotation);
    case 'TSTypeAliasDeclaration':
      return terms.type(node.typeAnnotation);
    case 'TSTypeReference':
      return referenceTerm(terms, node.typeName, node.typeArguments?.params ?? []);
    case 'TSInterfaceHeritage':
      return referenceTerm(terms, node.expression, node.typeArguments?.params ?? []);
    case 'TSTypeQuery':
      return nameTerm(terms, node.exprName, 'value');
    case 'TSImportType':
      return { kind: 'instance', of: nameTerm(terms, node, 'type') };
    case 'TSUnionType':
      return either(node.types.map((type) => terms.type(type)));
    case 'TSIntersectionType':
      return { kind: 'intersection', terms: node.types.map((type) => terms.type(type)) };
    case 'TSInterfaceDeclaration':
      return { kind: 'intersection', terms: [node.body, ...node.extends].map((type) => terms.type(type)) };
    case 'TSInterfaceBody':
      return objectTerm(terms, node, node.body);
    case 'TSTypeLiteral':
      return objectTerm(terms, node, node.members);
    case 'TSIndexedAccessType': {
      const { indexType } = node;
      const key = indexType.type === 'TSLiteralType' ? terms.of(indexType.literal) : UNKNOWN_TERM;
      return { kind: 'member', of: terms.type(node.objectType), key };
    }
    case 'TSArrayType':
      return { kind: 'collection', element: terms.type(node.elementType) };
    case 'TSFunctionType':
    case 'TSMethodSignature':
    case 'TSEmptyBodyFunctionExpression': {
      const types = node.params.map((each) => ('typeAnnotation' in each ? each.typeAnnotation : null));
      const returns = later(() => terms.type(node.returnType));
      return { kind: 'function', node, returns, parameter: (index) => terms.type(types[index]) };
    }
    case 'TSTypeParameter':
      return inferredTerm(terms, node);
    case 'TSNullKeyword':
    case 'TSUndefinedKeyword':
    case 'TSVoidKeyword':
    case 'TSNeverKeyword':
      return NOTHING_TERM;
    default:
      return /^TS(String|Number|Boolean)Keyword$|LiteralType$/.test(node.type) ? OTHER_TERM : UNKNOWN_TERM;
  }
}

function nameTerm(terms: TermBuilder, node: Node, namespace: 'value' | 'type', root?: Term): Term {
  switch (node.type) {
    case 'Identifier':
      return root ? member(root, node.name) : terms.reference(node, namespace);
    case 'TSQualifiedName':
      return member(nameTerm(terms, node.left, 'value', root), node.right.name);
    case 'TSImportType': {
      const module = terms.module(node.source);
      return node.qualifier ? nameTerm(terms, node.qualifier, namespace, module) : module;
    }
    default:
      return terms.of(node);
  }
}

function referenceTerm(terms: TermBuilder, name: Node, args: Node[]): Term {
  const builtIn = name.type === 'Identifier' && !terms.tree.scopes.bindingOf(name, 'type') ? name.name : '';
  if (builtIn === 'const') return UNKNOWN_TERM;
  if (/^(Promise|PromiseLike|Awaited|NonNullable|Readonly|Required|Partial)$/.test(builtIn)) return terms.type(args[0]);
  // Part of a client sends the same commands, but may lack the methods that a rewrite would call.
  if (/^(Pick|Omit)$/.test(builtIn)) return either([terms.type(args[0]), OTHER_TERM]);
  if (builtIn === 'ReturnType') return resultOf(terms.type(args[0]));
  if (builtIn === 'InstanceType') return { kind: 'instance', of: terms.type(args[0]) };
  if (/^((Readonly|Weak)?(Array|Map|Set)|Record|Iterable)$/.test(builtIn)) {
    return { kind: 'collection', element: terms.type(args.at(-1)) };
  }
  return { kind: 'instance', of: nameTerm(terms, name, 'type'), args: args.map((each) => terms.type(each)) };
}

function objectTerm(terms: TermBuilder, node: Node, members: TSESTree.TypeElement[]): Term {
  // A type does not list all that a value has.
  const entries: ObjectTerm['entries'] = [{ value: UNKNOWN_TERM }];
  for (const each of members) {
    const name = each.type === 'TSIndexSignature' ? ELEMENT : propertyName(each);
    if (name)
      entries.push({ name, value: later(() => terms.type('typeAnnotation' in each ? each.typeAnnotation : each)) });
  }
  return { kind: 'object', node, entries };
}

/** A type's `T` is its argument. A function's is its constraint, or what a caller passes for a parameter of type `T` or `() => T`. */
function inferredTerm(terms: TermBuilder, node: TSESTree.TSTypeParameter): Term {
  const owner = node.parent.parent;
  if (owner.type === 'TSTypeAliasDeclaration' || owner.type === 'TSInterfaceDeclaration') {
    const [index, unbound] = [
      (owner.typeParameters?.params ?? []).indexOf(node),
      terms.type(node.default ?? node.constraint),
    ];
    return { kind: 'parameter', name: node.name.name, node, owner, index, unbound };
  }
  const [direct, returned] = [node.name.name, `=>\\s*(Promise<)?${node.name.name}\\b`];
  const sources = (isFunction(owner) ? owner.params : []).flatMap((parameter, index): Term[] => {
    const annotation = parameter.type === 'Identifier' && parameter.typeAnnotation?.typeAnnotation;
    const text = annotation ? terms.tree.textOf(annotation) : '';
    if (!isFunction(owner) || (text !== direct && !text.match(returned.replaceAll('$', '\\$')))) return [];
    const argument = terms.parameter(owner, index);
    return [text === direct ? argument : resultOf(argument)];
  });
  return terms.typed(sources.length > 0 ? either(sources) : UNKNOWN_TERM, node.constraint);
}
