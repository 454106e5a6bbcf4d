import { changed, memoize } from '../collections.js';
import { definitionsAt, editsBefore } from '../flow/variables.js';
import type { Project } from '../project/project.js';
import { CONVERTS_PROMISE, KEEPS_VALUE, REGROUPS } from '../specs/words.js';
import {
  type Call,
  type FunctionNode,
  isFunction,
  lastName,
  type Node,
  propertyName,
  receiverOf,
  type TSESTree,
  unwrap,
} from '../syntax/ast.js';
import type { Expression } from '../values/expression.js';
import type { Frame } from '../values/frame.js';
import { receivedBy } from './received.js';
import { isOperation, type Operation } from './types.js';

/** What can happen to a value on its way. Parsing, serialising and copying leave no mark. */
export type Change =
  /** Put into an object or list, or filtered: its parts are still the same. */
  | 'regrouped'
  /** One property of it is taken. */
  | 'picked'
  | 'computed'
  /** Compared by size, as with a limit. `> 0` only asks whether anything is there. */
  | 'ranked'
  /** Compared with another run-time value. */
  | 'matched';

/** A call whose result an expression is made from. */
export interface Provenance {
  /** For a load, any awaited expression. */
  call: Expression;
  /** Set for a reply. Through a wrapper, it is the operation at the wrapper's call. */
  operation?: Operation;
  /** An awaited call to something else, such as a database. Its result is new, whatever it was given. */
  isLoad?: boolean;
  changes: readonly Change[];
  /** The first property that is taken from it by name. */
  field?: string;
}

/** Real values have a handful, and come a short way. */
const MAX_ORIGINS = 24;
const MAX_DEPTH = 100;
const MAX_WRAPPERS = 6;

const marked = (origins: Provenance[], change: Change): Provenance[] =>
  origins.map((origin) =>
    origin.changes.includes(change) ? origin : changed(origin, { changes: [...origin.changes, change] }),
  );

function picked(origins: Provenance[], field: string | undefined): Provenance[] {
  return origins.map((origin) => {
    // Taking a property undoes a wrapper's putting of the reply in an object.
    const changes = origin.changes.filter((change) => !origin.operation?.inner || change !== 'regrouped');
    return changes.includes('picked')
      ? changed(origin, { changes })
      : changed(origin, { field, changes: [...changes, 'picked'] });
  });
}

/** The one walk backward from a value: through variables, callbacks, a wrapper's parameters and what wrappers return. */
export class Origins {
  readonly #known = memoize<Frame, Map<Node, Provenance[]>>(() => new Map(), new Map());
  readonly #entered = new Set<Node>();
  #depth = 0;

  constructor(private readonly project: Project) {}

  of(expression: Expression): Provenance[] {
    const [node, known] = [unwrap(expression.node), this.#known(expression.frame)];
    let origins = known.get(node);
    if (origins || this.#depth > MAX_DEPTH) return origins ?? [];
    known.set(node, []);
    this.#depth++;
    try {
      const all = this.#trace(expression.at(node));
      const distinct = new Map(all.map((each) => [`${each.call.run.serial} ${each.changes} ${each.field}`, each]));
      origins = [...distinct.values()].sort((a, b) => +!a.operation - +!b.operation).slice(0, MAX_ORIGINS);
    } finally {
      this.#depth--;
    }
    known.set(node, origins);
    return origins;
  }

  #ofAll(near: Expression, nodes: (Node | null | undefined)[]): Provenance[] {
    return nodes.flatMap((node) => (node ? this.of(near.at(node)) : []));
  }

  #trace(expression: Expression): Provenance[] {
    const { node, tree } = expression;
    const of = (...nodes: (Node | null)[]): Provenance[] => this.#ofAll(expression, nodes);
    switch (node.type) {
      case 'Identifier': {
        const edits = editsBefore(tree, node);
        const origins = [...this.#ofVariable(expression, node), ...of(...edits.flatMap(({ values }) => values))];
        return edits.length > 0 ? marked(origins, 'regrouped') : origins;
      }
      case 'CallExpression':
        return this.#ofCall(expression, node);
      case 'AwaitExpression':
        return this.#ofPromise(expression.at(unwrap(node.argument)));
      case 'MemberExpression':
        return this.#ofMember(expression, node);
      case 'ConditionalExpression':
        return of(node.consequent, node.alternate);
      case 'LogicalExpression':
        return of(node.left, node.right);
      case 'BinaryExpression':
        return this.#ofOperator(expression, node, of(node.left, node.right));
      case 'AssignmentExpression':
        if (node.operator === '=') return of(node.right);
        return /^(\?\?|\|\|)=$/.test(node.operator)
          ? of(node.left, node.right)
          : marked(of(node.left, node.right), 'computed');
      case 'UpdateExpression':
        return marked(of(node.argument), 'computed');
      case 'UnaryExpression':
      case 'SpreadElement':
        return of(node.argument);
      case 'TemplateLiteral':
        return node.quasis.some(({ value }) => value.raw !== '')
          ? marked(of(...node.expressions), 'computed')
          : of(...node.expressions);
      case 'ArrayExpression':
        return marked(this.#ofAll(expression, node.elements), 'regrouped');
      case 'ObjectExpression': {
        const parts = this.#ofAll(expression, node.properties);
        const isCopy = node.properties.length === 1 && node.properties[0]?.type === 'SpreadElement';
        return isCopy ? parts : marked(parts, 'regrouped');
      }
      case 'Property':
        return of(node.value);
      case 'NewExpression':
        return of(...node.arguments);
      default:
        return [];
    }
  }

  #ofOperator(
    near: Expression,
    { operator, left, right }: TSESTree.BinaryExpression,
    sides: Provenance[],
  ): Provenance[] {
    if (sides.length === 0) return sides;
    if (/^([<>]|[!=]=)/.test(operator) && near.at(right).number() === 0) {
      // What is left of an allowance, as in `limit - used > 0`, is a limit turned round.
      const { tree, node } = near.at(left).definition();
      if (tree.all('BinaryExpression', node).some((each) => each.operator === '-')) return marked(sides, 'ranked');
      if (operator === '>') return sides;
    }
    if (/^[<>]=?$/.test(operator)) return marked(sides, 'ranked');
    if (!/^[!=]==?$/.test(operator)) return marked(sides, 'computed');
    const isFixed = (side: Node): boolean => /^(constant|nothing)$/.test(near.at(side).value().kind);
    return [left, right].some(isFixed) ? sides : marked(sides, 'matched');
  }

  /** What a variable was given, before any change to the object or list in it. */
  #ofVariable(near: Expression, use: TSESTree.Identifier): Provenance[] {
    return definitionsAt(near.tree, use)
      .flatMap((target) => receivedBy(this.project, near.at(target)) ?? [])
      .flatMap(({ value, index, fields }) =>
        fields.reduce(picked, index === undefined ? this.of(value) : this.#ofElement(value, index)),
      );
  }

  #ofMember(near: Expression, node: TSESTree.MemberExpression): Provenance[] {
    const [object, field] = [unwrap(node.object), propertyName(node)];
    if (node.computed && /^\d+$/.test(field ?? '')) return this.#ofElement(near.at(object), Number(field));
    if (field === 'length') return marked(this.of(near.at(object)), 'computed');
    if (object.type !== 'Identifier' || field === undefined) return picked(this.of(near.at(object)), field);
    // A property is not changed by edits to the others, and an assignment to it replaces it.
    const edits = editsBefore(near.tree, object).filter((edit) => (edit.field ?? field) === field);
    const isReplaced = edits.every(
      ({ node: edit }) =>
        edit.type === 'AssignmentExpression' && edit.operator === '=' && propertyName(edit.left) === field,
    );
    const origins = [
      ...picked(this.#ofVariable(near, object), field),
      ...this.#ofAll(
        near,
        edits.flatMap(({ values }) => values),
      ),
    ];
    return isReplaced ? origins : marked(origins, 'regrouped');
  }

  /** One of the results of `Promise.all([…])` or of a batch. Of any other list, the list's own origins. */
  #ofElement(list: Expression, index: number): Provenance[] {
    let source = list.definition();
    for (
      let { node } = source;
      node.type === 'AwaitExpression' || node.type === 'LogicalExpression';
      { node } = source
    ) {
      source = source.at(unwrap(node.type === 'AwaitExpression' ? node.argument : node.left));
    }
    const operation = this.#repliesOf(source)?.[index];
    if (operation) return [operation];
    const promise = lastName(source.node) === 'all' ? source.args[0]?.items()?.[index] : undefined;
    return promise ? this.#ofPromise(promise.at(unwrap(promise.node))) : this.of(list);
  }

  /** The replies that a call on a client gives: its own, or for `exec` those of its batch. */
  #repliesOf(call: Expression): Provenance[] | undefined {
    const sent = this.project.callSentBy(call);
    const operations =
      sent && (isOperation(sent) ? [sent] : sent.batch?.execs.includes(sent) ? sent.batch.operations : undefined);
    return operations?.map((operation) => ({ call: operation.sent, operation, changes: [] }));
  }

  #ofPromise(promise: Expression): Provenance[] {
    const { node, tree } = promise;
    const origins = this.of(promise);
    const load = { call: promise, isLoad: true, changes: [] };
    const replies = origins.filter(({ operation }) => operation);
    if (node.type !== 'CallExpression') return replies.length > 0 ? origins : [load];
    const name = lastName(node) ?? '';
    const isReply =
      this.#repliesOf(promise) ?? replies.some(({ operation }) => operation?.via.some((each) => each.node === node));
    if (isReply || (replies.length > 0 && (CONVERTS_PROMISE.test(name) || KEEPS_VALUE.test(name)))) return origins;
    // A callback that is handed a whole value gives back its next state.
    const isCallback = tree.scopes.bindingOf(node.callee)?.kind === 'parameter';
    return [load, ...(isCallback ? replies.filter(({ changes }) => !changes.includes('picked')) : [])];
  }

  /** Each call has a frame of its own, so a wrapper that calls itself would be followed without end. */
  #ofResult(fn: Expression & { node: FunctionNode }): Provenance[] {
    if (this.#entered.has(fn.node) || this.#entered.size >= MAX_WRAPPERS) return [];
    this.#entered.add(fn.node);
    try {
      return this.#ofAll(fn, fn.tree.returnedBy(fn.node));
    } finally {
      this.#entered.delete(fn.node);
    }
  }

  #ofCall(expression: Expression, call: Call): Provenance[] {
    const { tree } = expression;
    const replies = this.#repliesOf(expression);
    if (replies) return replies;
    const isWrapper = this.project
      .modelOf(call)
      ?.operationsAt(call)
      .some(({ inner }) => inner);
    const returned = (isWrapper ? this.project.calleesOf(expression) : []).flatMap((fn) => this.#ofResult(fn));
    if (returned.some(({ operation }) => operation)) return returned;

    const name = lastName(call) ?? '';
    const [callback] = call.arguments;
    if (isFunction(callback) && /^(then|map|flatMap)$/.test(name)) {
      const mapped = this.#ofAll(expression, tree.returnedBy(callback));
      return name === 'then' ? mapped : marked(mapped, 'regrouped');
    }
    const inputs = this.#ofAll(expression, [receiverOf(call), ...call.arguments]);
    if (KEEPS_VALUE.test(name) || name === 'on') return inputs;
    // With a start and an end it takes a chunk of a list. With a start alone it cuts off the head of a text.
    const isChunk = name === 'slice' && call.arguments.length === 2 && !/prefix/i.test(tree.textOf(call));
    if (isChunk || REGROUPS.test(name)) return marked(inputs, 'regrouped');
    return [...marked(inputs, 'computed'), { call: expression, changes: [] }];
  }
}
