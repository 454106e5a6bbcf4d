import {
  alwaysExits,
  ancestors,
  awaitOf,
  callTaking,
  closest,
  contains,
  enclosingFunction,
  hostOf,
  isFunction,
  isLoop,
  lastName,
  mayPrecede,
  methodCallOn,
  type Node,
  type Operation,
  Tree,
  type TSESTree,
  usesOf,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';

/** A test that decides whether the EXPIRE is sent. */
export interface Guard {
  test: Node;
  /** The result for which it is. */
  holds: boolean;
  /** The `if` or `&&`. */
  node: TSESTree.IfStatement | TSESTree.LogicalExpression;
}

/** How control gets from a write to its EXPIRE. */
export interface Route {
  write: Operation;
  /** The statement that holds the write, in the innermost block that holds both. */
  first: Node;
  /** That statement and those after it, up to the one that holds the EXPIRE. */
  statements: Node[];
  guard?: Guard;
  /** The outermost loop, callback or `Promise.all` around the write alone. All its code can run after the write. */
  repeated?: Node;
}

export function statementsIn(block: Node | undefined): Node[] {
  if (block?.type === 'SwitchCase') return block.consequent;
  return block?.type === 'BlockStatement' || block?.type === 'Program' ? block.body : [];
}

export function statementOf(node: Node): Node {
  return closest(node, (each): each is Node => /Statement$|^VariableDeclaration$/.test(each.type)) ?? node;
}

/** The statement `await command;`, when the command is nothing more than that. */
export function bareStatementOf({ call }: Operation): Node | undefined {
  const wait = wrapped(call).parent;
  return wait?.type === 'AwaitExpression' && wait.parent.type === 'ExpressionStatement' ? wait.parent : undefined;
}

/** Whether a node can run after the write and before the EXPIRE. */
export function isOnTheWay({ write, repeated }: Route, expire: Operation, node: Node): boolean {
  if ([write, expire].some(({ call }) => contains(call, node)) || contains(node, expire.call)) return false;
  if (contains(repeated, node)) return true;
  return !contains(node, write.call) && mayPrecede(write.call, node) && mayPrecede(node, expire.call);
}

function isMapCallback(fn: Node): boolean {
  const map = callTaking(fn);
  return !!map && /^(map|flatMap)$/.test(lastName(map) ?? '');
}

function checkAwaited(write: Operation): void {
  const { call, name } = write;
  if (methodCallOn(call)) decline(`${name.toUpperCase()} has handlers of its own`);
  const map = ancestors(call, hostOf(call)).findLast(isFunction);
  const all = map && callTaking(callTaking(map) ?? map);
  const isAwaited = map ? !!all && /^all(Settled)?$/.test(lastName(all) ?? '') && !!awaitOf(all) : !!awaitOf(call);
  if (!isAwaited) decline(`${name.toUpperCase()} is not awaited where it is sent`);
}

/** The tests around the EXPIRE, up to the block that it shares with the write. */
function guardsAround(write: Operation, expire: Operation, block: Node): Guard[] {
  return ancestors(expire.call, block).flatMap((node): Guard[] => {
    if (node.type === 'IfStatement' && !contains(node.test, expire.call)) {
      if (contains(node.consequent, write.call) || contains(node.alternate, write.call)) return [];
      return [{ test: node.test, holds: contains(node.consequent, expire.call), node }];
    }
    if (node.type === 'LogicalExpression' && node.operator === '&&' && contains(node.right, expire.call)) {
      return [{ test: node.left, holds: true, node }];
    }
    if (node.type === 'TryStatement') decline('EXPIRE and the write have different error handling');
    if (isFunction(node)) decline('EXPIRE is sent from a callback');
    if (isLoop(node) || /^(Switch|Conditional|Logical)/.test(node.type)) decline('EXPIRE does not follow every write');
    return [];
  });
}

/** The statements on the way that leave without reaching the EXPIRE. */
function exitsOnTheWay(tree: Tree, { write, repeated, statements }: Route, expire: Operation): Node[] {
  const types = ['ReturnStatement', 'ThrowStatement', 'BreakStatement', 'ContinueStatement'] as const;
  return types
    .flatMap((type) => statements.flatMap((each): Node[] => tree.all(type, each)))
    .filter((exit) => {
      if (enclosingFunction(exit) !== enclosingFunction(expire.call)) return false;
      const isAfterWrite = contains(exit, write.call) || contains(repeated, exit) || mayPrecede(write.call, exit);
      // The other branch of an `if` around the EXPIRE is left to that guard.
      const fork = ancestors(exit).find((node) => contains(node, expire.call));
      if (!isAfterWrite || fork?.type === 'IfStatement' || contains(exit, expire.call) || mayPrecede(expire.call, exit))
        return false;
      if (!('label' in exit) || exit.label) return true;
      const isTarget = (node: Node): node is Node =>
        isLoop(node) || (exit.type === 'BreakStatement' && node.type === 'SwitchStatement');
      return contains(closest(exit, isTarget), expire.call);
    });
}

/** `if (test) return;` before the EXPIRE guards it as `if (!test)` around it would. */
function guardOfExit(exit: Node, write: Operation, expire: Operation): Guard {
  const node = ancestors(exit).find(({ parent }) => contains(parent, expire.call));
  const isSimple = node?.type === 'IfStatement' && !node.alternate && alwaysExits(node.consequent);
  if (!isSimple || contains(node.consequent, write.call))
    decline('the function can leave between the write and EXPIRE');
  return { test: node.test, holds: false, node };
}

export function routeOf(tree: Tree, write: Operation, expire: Operation): Route {
  checkAwaited(write);
  const first = ancestors(write.call).find(
    ({ parent }) => statementsIn(parent).length > 0 && contains(parent, expire.call),
  );
  const block = first?.parent;
  if (!first || !block) decline('EXPIRE does not follow every write');
  const around = [...ancestors(write.call, first), first];
  if (around.some((node) => isFunction(node) && !isMapCallback(node))) decline('the write is sent from a callback');
  const repeated = around.findLast(
    (node) =>
      isLoop(node) || (node.type === 'CallExpression' && /^(all|allSettled|map|flatMap)$/.test(lastName(node) ?? '')),
  );
  const siblings = statementsIn(block);
  const last = ancestors(expire.call, block).at(-1) as Node;
  const route: Route = {
    write,
    first,
    repeated,
    statements: siblings.slice(siblings.indexOf(first), siblings.indexOf(last) + 1),
  };

  const early = exitsOnTheWay(tree, route, expire).map((exit) => guardOfExit(exit, write, expire));
  const guards = new Map([...guardsAround(write, expire, block), ...early].map((guard) => [guard.node, guard]));
  if (guards.size > 1) decline('EXPIRE depends on several conditions');
  return { ...route, guard: [...guards.values()][0] };
}

/** Whether every run of a statement that comes to its end has made one of the writes. */
export function alwaysWrites(statement: Node | null | undefined, writes: Operation[]): boolean {
  const isSurelyIn = (node: Node): boolean =>
    writes.some(({ call }) => {
      const maySkip = (each: Node): boolean =>
        isFunction(each) ||
        each.type === 'AssignmentPattern' ||
        (each.type === 'AssignmentExpression' && /^(\?\?|&&|\|\|)=$/.test(each.operator)) ||
        (each.type === 'ChainExpression' && contains(each, awaitOf(call) ?? call)) ||
        (each.type === 'LogicalExpression' && contains(each.right, call)) ||
        (each.type === 'ConditionalExpression' && !contains(each.test, call));
      return contains(node, call) && !!awaitOf(call) && !ancestors(call, node.parent).some(maySkip);
    });
  switch (statement?.type) {
    case 'BlockStatement':
      return statement.body.some((each) => alwaysWrites(each, writes));
    case 'IfStatement':
      return (
        isSurelyIn(statement.test) ||
        [statement.consequent, statement.alternate].every(
          (branch) => alwaysExits(branch) || alwaysWrites(branch, writes),
        )
      );
    case 'ExpressionStatement':
    case 'VariableDeclaration':
      return isSurelyIn(statement);
    default:
      return false;
  }
}

/** Whether the EXPIRE is a statement by itself, or with only a test before it, and nothing takes its reply. */
export function standsAlone(tree: Tree, expire: Operation): boolean {
  const uses = usesOf(tree, expire.call);
  const [use] = uses;
  const isGuarded = use?.parent?.type === 'LogicalExpression' && use.parent.parent.type === 'ExpressionStatement';
  return (
    statementOf(expire.call).type === 'ExpressionStatement' && (uses.length === 0 || (uses.length === 1 && isGuarded))
  );
}
