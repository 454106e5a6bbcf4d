import {
  ancestors,
  awaitOf,
  type Binding,
  contains,
  enclosingFunction,
  isLoop,
  type Loop,
  type Node,
  statementsIn,
  type TSESTree,
} from '@redislint/analysis';
import { type Command, exitsOf, type Model } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';

/** An `await` of one command, or of a few together. */
export interface Send {
  wait: TSESTree.AwaitExpression;
  commands: Command[];
}

/** A loop in two parts: the head prepares and sends each pass's commands, and the tail takes their replies. */
export interface Shape {
  loop: Loop;
  sends: Send[];
  /** From the statement that first waits to the end of its block. Empty when the whole body only sends. */
  tail: Node[];
  /** The head's variables that the tail uses. */
  carried: Binding[];
  /** The commands in the tail, which keep their turn. */
  dependents: Command[];
  /** What else the tail waits for. */
  pauses: Node[];
  exits: Node[];
}

function pausesIn({ tree }: Model, loop: Loop): Node[] {
  const loops = tree.all('ForOfStatement', loop.body).filter((each) => each.await);
  const pauses = [...tree.all('AwaitExpression', loop), ...tree.all('YieldExpression', loop), ...loops].filter(
    (node) => enclosingFunction(node) === enclosingFunction(loop) && !('right' in loop && contains(loop.right, node)),
  );
  if (pauses.some((node) => !contains(loop.body, node))) decline('the loop waits to learn whether it goes on');
  return pauses;
}

function sendsAmong(model: Model, pauses: Node[]): Send[] {
  return pauses.flatMap((wait) => {
    if (wait.type !== 'AwaitExpression' || model.tree.all('AwaitExpression', wait).length > 1) return [];
    const commands = model.commandsIn(wait);
    const isSend = commands.length > 0 && commands.every(({ call, batch }) => awaitOf(call) === wait && !batch);
    return isSend ? [{ wait, commands }] : [];
  });
}

/** Whether running a statement always gets to a node in it, once. */
function alwaysReaches(statement: Node, node: Node): boolean {
  return [node, ...ancestors(node, statement)].every((child) => {
    const { parent } = child;
    switch (parent?.type) {
      case 'IfStatement':
      case 'ConditionalExpression':
        return parent.test === child;
      case 'LogicalExpression':
        return parent.left === child;
      case 'AssignmentExpression':
        return !/^(\?\?|&&|\|\|)=$/.test(parent.operator);
      case 'TryStatement':
        return parent.block === child;
      case 'BlockStatement':
        return parent.parent.type === 'TryStatement';
      case 'ForOfStatement':
        return parent.right === child;
      default:
        return !!parent && !isLoop(parent) && !/^(SwitchCase|AssignmentPattern|ChainExpression)$/.test(parent.type);
    }
  });
}

function isBlankDeclaration(statement: Node): boolean {
  return (
    statement.type === 'VariableDeclaration' &&
    statement.kind === 'let' &&
    statement.declarations.every(({ init }) => !init || init.type === 'Literal')
  );
}

/** The statements from the one that always waits. Filters and inner loops that end the body are part of the head. */
function tailFrom(body: Node, wait: Node): Node[] {
  const statements = statementsIn(body);
  const tail = statements.slice(statements.findIndex((each) => contains(each, wait)));
  const [first, next] = tail as [Node, Node?];
  if (alwaysReaches(first, wait)) {
    // A variable that is only declared for the reply, as before a `try`, goes with it.
    const before = statements.slice(0, -tail.length);
    return [...before.slice(before.findLastIndex((each) => !isBlankDeclaration(each)) + 1), ...tail];
  }
  const inner =
    first.type === 'IfStatement' && !first.alternate ? first.consequent : isLoop(first) ? first.body : undefined;
  if (next || !inner || !contains(inner, wait))
    decline('only some passes send the command, and the others have work to do in between');
  return tailFrom(inner, wait);
}

/** The loop as one that only sends: no reply is used, and each pass goes straight on. */
export function sendingShape(model: Model, loop: Loop): Shape | undefined {
  const pauses = pausesIn(model, loop);
  const sends = sendsAmong(model, pauses);
  const isBare = ({ wait }: Send): boolean => {
    return (
      wait.parent.type === 'ExpressionStatement' && ancestors(wait, loop).every(({ type }) => type !== 'TryStatement')
    );
  };
  const onlySends = sends.length === pauses.length && sends.every(isBare) && exitsOf(model, loop).length === 0;
  return onlySends ? { loop, sends, tail: [], carried: [], dependents: [], pauses: [], exits: [] } : undefined;
}

/** The loop cut in two at its first command. */
export function splitShape(model: Model, loop: Loop): Shape {
  const { tree } = model;
  const pauses = pausesIn(model, loop);
  const all = sendsAmong(model, pauses);
  const [first] = all;
  if (!first || pauses.some(({ range }) => range[0] < first.wait.range[0]))
    decline('each pass waits for other work before its command');
  const tail = tailFrom(loop.body, first.wait);
  const inTail = (node: Node): boolean => tail.some((statement) => contains(statement, node));
  const jumps = (['Break', 'Continue', 'Return', 'Throw'] as const).flatMap((kind) =>
    tree.all(`${kind}Statement`, loop.body),
  );
  const exits = exitsOf(model, loop);
  if (jumps.some((jump) => 'label' in jump && jump.label) || loop.parent.type === 'LabeledStatement')
    decline('the loop jumps to a label');
  if (exits.some((exit) => !inTail(exit))) decline('the loop can end early, before it sends a command');
  const inner = ancestors(first.wait, loop).find((node) => isLoop(node) && !inTail(node));
  if (inner && jumps.some((jump) => jump.type === 'BreakStatement' && inTail(jump)))
    decline('an inner loop can end early');

  const bindingsIn = (node: Node): Binding[] =>
    tree.all('Identifier', node).flatMap((name) => tree.scopes.bindingOf(name) ?? []);
  const isAhead = ({ wait }: Send): boolean => {
    const statement = tail.find((each) => contains(each, wait));
    const isJumpedOver = jumps.some((jump) => inTail(jump) && jump.range[0] < wait.range[0]);
    const needsTail = bindingsIn(wait).some(({ identifier }) => inTail(identifier) && !contains(wait, identifier));
    return !!statement && alwaysReaches(statement, wait) && !isJumpedOver && !needsTail;
  };
  if (!isAhead(first)) decline('the command is prepared inside the block that handles its failure');
  const isNeededEarly = (name: TSESTree.Identifier): boolean =>
    !inTail(name) && inTail(tree.scopes.bindingOf(name)?.identifier ?? loop);
  const hasTypes =
    tree.all('TSTypeAliasDeclaration', loop).length + tree.all('TSInterfaceDeclaration', loop).length > 0;
  if (hasTypes || tree.all('Identifier', loop).some(isNeededEarly))
    decline('the loop declares a function or a type that both its halves would need');
  const count = pauses
    .toSorted((a, b) => a.range[0] - b.range[0])
    .findIndex((pause) => !all.some((send) => send.wait === pause && isAhead(send)));
  const sends = count === -1 ? all : all.slice(0, count);

  const isSent = (node: Node): boolean => sends.some(({ wait }) => contains(wait, node));
  const names = tail.flatMap((statement) => tree.all('Identifier', statement)).filter((name) => !isSent(name));
  const carried = [...new Set(names.flatMap((name) => tree.scopes.bindingOf(name) ?? []))]
    .filter(({ identifier }) => contains(loop, identifier) && !inTail(identifier))
    .sort((a, b) => a.identifier.range[0] - b.identifier.range[0]);
  const later = all.filter((send) => !sends.includes(send));
  return {
    loop,
    sends,
    tail,
    carried,
    dependents: later.flatMap(({ commands }) => commands),
    pauses: pauses.filter((pause) => !all.some(({ wait }) => wait === pause)),
    exits,
  };
}

export function commandsOf({ sends }: Shape): Command[] {
  return sends.flatMap(({ commands }) => commands);
}

/** What decides how long a loop goes on. */
export function headerOf(loop: Loop): Node {
  return 'right' in loop ? loop.right : (loop.test ?? loop.body);
}

/** The `n` of a loop that goes on while `i < n`, if that is a constant. */
export function boundOf({ values }: Model, loop: Loop): number | undefined {
  const header = headerOf(loop);
  return header.type === 'BinaryExpression' && header.operator.startsWith('<')
    ? values.number(header.right)
    : undefined;
}
