import {
  ancestors,
  boundNames,
  contains,
  enclosingFunction,
  exitsOf,
  type Loop,
  type Node,
  type Operation,
  propertyName,
  statementsIn,
  type TSESTree,
  unwrap,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { commandAt, commandsIn } from '../commands.js';
import { builtinIn, effectsIn } from '../effects.js';

/** An `await` of one command. */
export interface Send {
  wait: TSESTree.AwaitExpression;
  command: Operation;
}

/** A loop over items, whichever way it counts them. */
export interface Shape {
  loop: Loop;
  /** What each pass declares. */
  item: Node;
  /** The expression that the items come from, and the code that gives them. */
  source: Node;
  items: string;
  /** It is an array, a Set or a Map, so taking an item early runs no code. */
  isCollection: boolean;
  /** All the commands of a pass. */
  commands: Operation[];
  /** The constants that a pass starts with. */
  head: TSESTree.VariableDeclaration[];
  /** The commands that every pass sends next, before it does anything else. */
  sends: Send[];
  /** What a pass waits for besides its commands. */
  pauses: Node[];
  exits: Node[];
}

function isCollection(context: Context, node: Node): boolean {
  return builtinIn(context.model, node) === 'collection' || context.kindOf(node) === 'collection';
}

function itemsOf(context: Context, loop: Loop): Pick<Shape, 'item' | 'source' | 'items' | 'isCollection'> {
  const { tree } = context;
  if (loop.type === 'ForOfStatement' && loop.await)
    decline('the items arrive over time, so gather them into pages first');
  const declaration = loop.type === 'ForOfStatement' ? loop.left : loop.type === 'ForStatement' ? loop.init : undefined;
  const item = declaration?.type === 'VariableDeclaration' ? declaration.declarations[0].id : undefined;
  if (declaration?.type === 'VariableDeclaration' && declaration.kind.endsWith('using'))
    decline('each item is disposed of at the end of its pass');
  const bindings = boundNames(item ?? null).flatMap((name) => tree.scopes.bindingOf(name) ?? []);
  if (bindings.some((each) => tree.scopes.writesTo(each).some((write) => contains(loop.body, write))))
    decline("a pass assigns to the loop's variable");
  if (item && effectsIn(context.model, item).some(({ kind }) => !/read|dereference|environment/.test(kind)))
    decline("a default in the loop's pattern has to be computed once for each item");
  if (item && loop.type === 'ForOfStatement') {
    const source = loop.right;
    return { item, source, items: tree.textOf(source), isCollection: isCollection(context, source) };
  }
  const test = loop.type === 'ForStatement' && loop.test?.type === 'BinaryExpression' ? loop.test : undefined;
  const header = tree.text.slice(loop.range[0], loop.body.range[0]).replace(/\s/g, '');
  if (!item || !test || !/^for\(let(\w+)=0;\1<[^=;][^;]*;(\1\+\+|\+\+\1|\1\+=1)\)$/.test(header)) {
    decline('only a `for…of` loop, or one that counts up from 0, is batched');
  }
  const bound = unwrap(test.right);
  const list = bound.type === 'MemberExpression' && propertyName(bound) === 'length' ? bound.object : undefined;
  if (list && isCollection(context, list)) {
    const text = list.range[0] > bound.range[0] ? `(${tree.textOf(list)})` : tree.textOf(list);
    return { item, source: list, items: `${text}.keys()`, isCollection: true };
  }
  return { item, source: bound, items: `Array.from({ length: ${tree.textOf(bound)} }).keys()`, isCollection: false };
}

/** Whether running a statement always gets to a node in it, once, and outside any `try`. */
function alwaysReaches(statement: Node, node: Node): boolean {
  return [node, ...ancestors(node, statement)].every((child) => {
    const { parent } = child;
    if (parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression') return parent.test === child;
    if (parent?.type === 'LogicalExpression') return parent.left === child;
    if (parent?.type === 'AssignmentExpression') return !/^(\?\?|&&|\|\|)=$/.test(parent.operator);
    return /^(Variable\w+|ExpressionStatement|Property|TemplateLiteral|SpreadElement|(?!Chain)\w+Expression)$/.test(
      parent?.type ?? '',
    );
  });
}

export function shapeOf(context: Context, loop: Loop): Shape {
  const { tree, model } = context;
  const items = itemsOf(context, loop);
  const isOwn = (node: Node): boolean => enclosingFunction(node) === enclosingFunction(loop);
  if (tree.all('VariableDeclaration', loop).some(({ kind }) => kind === 'var')) decline('the passes share a `var`');
  const waits = [
    ...tree.all('AwaitExpression', loop.body),
    ...tree.all('YieldExpression', loop.body),
    ...tree.all('ForOfStatement', loop.body).flatMap((each) => (each.await ? each.right : [])),
    ...tree.all('VariableDeclaration', loop.body).filter(({ kind }) => kind === 'await using'),
  ].filter(isOwn);
  const sendIn = (wait: Node): Send[] => {
    const command = wait.type === 'AwaitExpression' && commandAt(model, wait.argument);
    return command && !command.batch && tree.all('AwaitExpression', wait).length === 1 ? [{ wait, command }] : [];
  };

  const statements = statementsIn(loop.body);
  const start = statements.findIndex((each) => {
    return each.type !== 'VariableDeclaration' || each.kind !== 'const' || waits.some((wait) => contains(each, wait));
  });
  const sends: Send[] = [];
  for (const statement of statements.slice(start)) {
    const [send] = waits
      .filter((wait) => contains(statement, wait))
      .slice(0, 1)
      .flatMap(sendIn);
    const needsLater = (name: Node): boolean => {
      const declared = tree.scopes.bindingOf(name)?.identifier;
      return (
        !!declared &&
        contains(loop.body, declared) &&
        !contains(send?.wait, declared) &&
        !statements.slice(0, start).some((each) => contains(each, declared))
      );
    };
    if (!send || !alwaysReaches(statement, send.wait) || tree.all('Identifier', send.wait).some(needsLater)) break;
    sends.push(send);
    const { parent } = send.wait;
    if (parent !== statement && !(parent.type === 'VariableDeclarator' && parent.id.type === 'Identifier')) break;
  }
  return {
    loop,
    ...items,
    commands: commandsIn(model, loop.body),
    head: statements.slice(0, start) as Shape['head'],
    sends,
    pauses: waits.filter((wait) => sendIn(wait).length === 0),
    exits: exitsOf(loop),
  };
}
