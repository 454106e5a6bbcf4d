import { memoize } from '../collections.js';
import { isClass, isFunction, isLoop, type Loop, type Node, type TSESTree } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';

export interface Condition {
  test: Node;
  /** What the test gave. Undefined for a `switch`, whose test is its subject. */
  holds: boolean | undefined;
}

export interface Edge {
  to: Block;
  /** Set when it goes back to the start of this loop. */
  loop?: Loop;
  isThrow?: boolean;
}

/** Nodes that run one after another, each listed once its evaluation is complete. */
export interface Block {
  index: number;
  nodes: Node[];
  next: Edge[];
  previous: Block[];
  /** What is known on entering it. */
  condition?: Condition;
}

export interface Point {
  block: Block;
  position: number;
}

/** A statement that a `break`, a `continue`, a `return` or an error may leave. */
interface Enclosure {
  labels?: string[];
  loop?: Loop;
  breakTo?: Block;
  continueTo?: Block;
  throwTo?: Block;
  finalizer?: Node;
}

const MAY_THROW = new Set(
  ['Call', 'New', 'Await', 'Yield', 'Import', 'TaggedTemplate'].map((kind) => `${kind}Expression`),
);
const TYPES = new Set([
  'TSTypeAnnotation',
  'TSTypeParameterInstantiation',
  'TSTypeAliasDeclaration',
  'TSInterfaceDeclaration',
]);

/**
 * The control-flow graph of one function or file, without the functions inside it. A `finally` is copied for each way
 * of reaching it, so a node can have several points. Only inside a `try` does a call have an edge for its error.
 */
export class Graph {
  readonly blocks: Block[] = [];
  readonly points = new Map<Node, Point[]>();
  readonly entry = this.#block();
  /** Where it returns. */
  readonly exit = this.#block();
  /** Where it throws. */
  readonly thrown = this.#block();
  readonly #childrenOf: (node: Node) => Node[];
  #current = this.entry;
  #enclosures: Enclosure[] = [];

  constructor(readonly owner: Node) {
    const tree = treeOf(owner);
    this.#childrenOf = (node) => tree.childrenOf(node);
    for (const child of this.#childrenOf(owner)) this.#visit(child);
    this.#link(this.exit);
  }

  #block(condition?: Condition): Block {
    const block: Block = { index: this.blocks.length, nodes: [], next: [], previous: [], condition };
    this.blocks.push(block);
    return block;
  }

  #link(to: Block, edge?: Omit<Edge, 'to'>, from = this.#current): Block {
    // Code that nothing reaches leads nowhere.
    if (from !== this.entry && from.previous.length === 0) return to;
    from.next.push({ to, ...edge });
    to.previous.push(from);
    return to;
  }

  #record(node: Node): void {
    const point = { block: this.#current, position: this.#current.nodes.push(node) - 1 };
    const points = this.points.get(node);
    if (points) points.push(point);
    else this.points.set(node, [point]);
  }

  #mayThrow(): void {
    const handler = this.#enclosures.findLast(({ throwTo }) => throwTo)?.throwTo;
    if (!handler) return;
    this.#link(handler, { isThrow: true });
    this.#current = this.#link(this.#block());
  }

  /** Runs each `finally` on the way out to an enclosure, or out of the function. */
  #leave(isTarget: (enclosure: Enclosure) => boolean): Enclosure | undefined {
    const all = this.#enclosures;
    const at = all.findLastIndex(isTarget);
    for (let index = all.length - 1; index > at; index--) {
      this.#enclosures = all.slice(0, index);
      this.#visit(all[index]?.finalizer);
    }
    this.#enclosures = all;
    return all[at];
  }

  #jump(to: Block | undefined, edge?: Omit<Edge, 'to'>): void {
    if (to) this.#link(to, edge);
    this.#current = this.#block();
  }

  #throw(): void {
    this.#jump(this.#enclosures.findLast(({ throwTo }) => throwTo)?.throwTo ?? this.thrown, { isThrow: true });
  }

  #within(enclosure: Enclosure, node: Node | null): void {
    this.#enclosures.push(enclosure);
    this.#visit(node);
    this.#enclosures.pop();
  }

  #branch(test: Node, whenTrue: Node | null, whenFalse: Node | null): void {
    this.#visit(test);
    const [fork, join] = [this.#current, this.#block()];
    for (const holds of [true, false]) {
      this.#current = this.#link(this.#block({ test, holds }), undefined, fork);
      this.#visit(holds ? whenTrue : whenFalse);
      this.#link(join);
    }
    this.#current = join;
  }

  #loop(loop: Loop): void {
    const labels = [];
    for (let { parent } = loop; parent.type === 'LabeledStatement'; parent = parent.parent)
      labels.push(parent.label.name);
    const isOver = loop.type === 'ForOfStatement' || loop.type === 'ForInStatement';
    this.#visit(isOver ? loop.right : loop.type === 'ForStatement' ? loop.init : undefined);
    const [head, breakTo, continueTo] = [this.#link(this.#block()), this.#block(), this.#block()];
    const decide = (): void => {
      const test = isOver ? undefined : loop.test;
      this.#visit(test);
      const when = (holds: boolean): Block =>
        this.#block(test && loop.type !== 'ForStatement' ? { test, holds } : undefined);
      const isEndless = !isOver && (!test || (test.type === 'Literal' && !!test.value));
      if (!isEndless) this.#link(breakTo, undefined, this.#link(when(false)));
      this.#current = this.#link(when(true));
    };
    this.#current = head;
    if (loop.type !== 'DoWhileStatement') decide();
    if (isOver) this.#visit(loop.left);
    this.#within({ labels, loop, breakTo, continueTo }, loop.body);
    this.#current = this.#link(continueTo);
    if (loop.type === 'DoWhileStatement') decide();
    if (loop.type === 'ForStatement') this.#visit(loop.update);
    this.#link(head, { loop });
    this.#current = breakTo;
  }

  #switch({ discriminant, cases }: TSESTree.SwitchStatement): void {
    this.#visit(discriminant);
    const [fork, breakTo] = [this.#current, this.#block()];
    this.#current = this.#block();
    for (const each of cases) {
      const start = this.#block({ test: discriminant, holds: undefined });
      this.#link(start, undefined, fork);
      this.#current = this.#link(start);
      this.#within({ breakTo }, each);
    }
    if (cases.every(({ test }) => test)) this.#link(breakTo, undefined, fork);
    this.#current = this.#link(breakTo);
  }

  #try({ block, handler, finalizer }: TSESTree.TryStatement): void {
    const [caught, uncaught, done] = [this.#block(), this.#block(), this.#block()];
    if (finalizer) this.#enclosures.push({ finalizer, throwTo: uncaught });
    // Reading a property can throw too, so the handler is reached even from a block with no call.
    this.#link(handler ? caught : uncaught, { isThrow: true });
    this.#current = this.#link(this.#block());
    this.#within(handler ? { throwTo: caught } : {}, block);
    this.#link(done);
    this.#current = caught;
    this.#visit(handler);
    this.#link(done);
    if (finalizer) {
      this.#enclosures.pop();
      this.#current = uncaught;
      this.#visit(finalizer);
      this.#throw();
    }
    this.#current = done;
    this.#visit(finalizer);
  }

  #visit(node: Node | null | undefined): void {
    if (!node || TYPES.has(node.type)) return;
    switch (node.type) {
      case 'IfStatement':
      case 'ConditionalExpression':
        this.#branch(node.test, node.consequent, node.alternate);
        break;
      case 'LogicalExpression':
        if (node.operator === '&&') this.#branch(node.left, node.right, null);
        else this.#branch(node.left, null, node.right);
        break;
      case 'SwitchStatement':
        this.#switch(node);
        break;
      case 'TryStatement':
        this.#try(node);
        break;
      case 'LabeledStatement': {
        const breakTo = this.#block();
        this.#within({ labels: [node.label.name], breakTo }, node.body);
        this.#current = this.#link(breakTo);
        break;
      }
      case 'BreakStatement':
      case 'ContinueStatement': {
        this.#record(node);
        const way = node.type === 'BreakStatement' ? 'breakTo' : 'continueTo';
        const { label } = node;
        const isTarget = (each: Enclosure): boolean =>
          !!each[way] && (label ? !!each.labels?.includes(label.name) : !!each.loop || !each.labels);
        return this.#jump(this.#leave(isTarget)?.[way]);
      }
      case 'ReturnStatement':
        this.#visit(node.argument);
        this.#record(node);
        this.#leave(() => false);
        return this.#jump(this.exit);
      case 'ThrowStatement':
        this.#visit(node.argument);
        this.#record(node);
        return this.#throw();
      case 'VariableDeclarator':
        this.#visit(node.init);
        this.#visit(node.id);
        break;
      default:
        if (isLoop(node)) this.#loop(node);
        else if (!isFunction(node) && !isClass(node)) for (const child of this.#childrenOf(node)) this.#visit(child);
        if (MAY_THROW.has(node.type)) this.#mayThrow();
    }
    this.#record(node);
  }
}

export const graphOf = memoize((owner: Node) => new Graph(owner));
