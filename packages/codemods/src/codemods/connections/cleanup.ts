import {
  callTaking,
  contains,
  editedSlice,
  isFunction,
  lastName,
  methodCallOn,
  type Node,
  type Range,
  receiverOf,
  reindented,
  removeStatements,
  replace,
  siblingsOf,
  statementsIn,
  type TextEdit,
  type TSESTree,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';

function isWithin(inner: { range: Range }, outer: { range: Range } | undefined): boolean {
  return !!outer && outer.range[0] <= inner.range[0] && inner.range[1] <= outer.range[1];
}

/** Takes the calls that opened and closed a client out of a function, with whatever was there only for them. */
export class Cleanup {
  readonly #statements = new Set<Node>();
  /** Links of promise chains, as in `.finally(() => redis.quit())`. */
  readonly #links: TextEdit[] = [];

  /** `tests` are the tests of the client, which may guard such a call. A `try` around one goes too, unless it is kept. */
  constructor(
    private readonly context: Context,
    private readonly tests: Node[],
    private readonly keepsTries = false,
  ) {}

  /** Whether a node is in something that goes. */
  covers(node: Node): boolean {
    return [...this.#statements, ...this.#links].some(({ range }) => isWithin(node, { range }));
  }

  /** Removes a call whose value nobody needs. */
  drop(call: Node): void {
    const value = wrapped(call);
    const parent = value.parent as Node;
    const chained = methodCallOn(value);
    if (chained?.name === 'catch' || (chained && /^(on|connect)$/.test(chained.name))) return this.drop(chained.call);
    const isGuarded =
      parent.type === 'LogicalExpression' && parent.operator === '&&' && this.#isClientTest(parent.left);
    if (
      parent.type === 'AwaitExpression' ||
      isGuarded ||
      (parent.type === 'UnaryExpression' && parent.operator === 'void')
    )
      return this.drop(parent);
    if (parent.type === 'ExpressionStatement') return this.dropStatement(parent);
    if (parent.type === 'ArrowFunctionExpression' && this.#dropCallback(parent)) return;
    decline(
      `what \`${lastName(call) ?? 'quit'}()\` gives is used at line ${this.context.tree.lines.at(call.range[0]).line}, so the call cannot just go`,
    );
  }

  dropStatement(statement: Node): void {
    this.#statements.add(statement);
    const body = statement.parent?.type === 'BlockStatement' ? statement.parent : statement;
    const owner = body.parent as Node;
    if (!statementsIn(body).every((each) => this.#statements.has(each))) return;
    const hasComments = this.context.tree.commentsBetween(...owner.range).length > 0;
    if (owner.type === 'IfStatement' && !owner.alternate && this.#isClientTest(owner.test) && !hasComments)
      this.dropStatement(owner);
    else if (owner.type === 'TryStatement' && owner.block === body && !owner.finalizer && !this.keepsTries)
      this.dropStatement(owner);
    else if (isFunction(owner) && !hasComments) this.#dropCallback(owner);
  }

  /** The edits, with others that lie in the same function, since a block that loses its `try` has to move with them. */
  edits(others: TextEdit[]): TextEdit[] {
    const { context } = this;
    const all = [...this.#statements];
    const statements = all.filter(
      (each) =>
        !all.some((outer) => outer !== each && contains(outer, each)) &&
        !this.#links.some(({ range }) => isWithin(each, { range })),
    );
    const tries = [...new Set(statements.map(({ parent }) => parent?.parent))].filter(
      (owner): owner is TSESTree.TryStatement => {
        return (
          owner?.type === 'TryStatement' &&
          !!owner.finalizer?.body.length &&
          owner.finalizer.body.every((each) => statements.includes(each))
        );
      },
    );
    const single = statements.filter((each) => !tries.some(({ finalizer }) => contains(finalizer, each)));
    const isExplained = (statement: Node): boolean => {
      const endsLine = /^[ \t]*\r?\n/.test(context.tree.text.slice(statement.range[1]));
      return (
        statement.type === 'TryStatement' &&
        !!siblingsOf(statement) &&
        endsLine &&
        !!this.#commentsOf(statement.range, statement)
      );
    };
    const edits = [
      ...others,
      ...this.#links,
      ...removeStatements(
        context.tree,
        single.filter((each) => siblingsOf(each) && !isExplained(each)),
      ),
      ...single.filter(isExplained).map((each) => replace(each, this.#commentsOf(each.range, each).trimStart())),
      ...single.filter((each) => !siblingsOf(each)).map((each) => replace(each, '{}')),
    ];
    // A `finally` that stays is replaced whole, so that two clients are not both taken out of it in one round.
    const finalizer = single
      .map(({ parent }) => parent)
      .find((block) => block?.parent?.type === 'TryStatement' && block.parent.finalizer === block);
    const isInside = (edit: TextEdit): boolean => isWithin(edit, finalizer);
    const merged = finalizer
      ? [
          ...edits.filter((edit) => !isInside(edit)),
          replace(finalizer, editedSlice(context.tree.text, finalizer.range, edits.filter(isInside))),
        ]
      : edits;
    return tries
      .sort((a, b) => a.range[1] - b.range[1])
      .reduce((soFar, each) => this.#withoutFinally(each, soFar), merged);
  }

  /** The comments in a range, each on a new line at the indentation of a statement. */
  #commentsOf(range: Range, statement: Node): string {
    const { tree, style } = this.context;
    const indentation = style.indentAt(statement.range[0]);
    return tree
      .commentsBetween(...range)
      .map((each) => style.eol + indentation + reindented(this.context.tree, each.range, indentation))
      .join('');
  }

  #isClientTest(test: Node): boolean {
    const { tree } = this.context;
    return tree.all('CallExpression', test).length === 0 && this.tests.some((each) => contains(test, each));
  }

  /** Removes the hook that a function is for, as in `res.on('close', () => redis.quit())`. */
  #dropCallback(fn: Node): boolean {
    const hook = callTaking(fn);
    const receiver = hook && receiverOf(hook);
    const name = (hook && lastName(hook)) ?? '';
    if (hook && receiver && name === 'finally') {
      const start =
        receiver.range[1] +
        (/^[\s)]*\)/.exec(this.context.tree.text.slice(receiver.range[1], fn.range[0]))?.[0].length ?? 0);
      this.#links.push({ range: [start, hook.range[1]], text: '' });
      return true;
    }
    const isHook =
      hook?.parent.type === 'ExpressionStatement' &&
      /^(on|once|addEventListener|after|setTimeout|setImmediate|nextTick)$/.test(name);
    if (isHook) this.dropStatement(hook.parent);
    return isHook;
  }

  #withoutFinally(statement: TSESTree.TryStatement, edits: TextEdit[]): TextEdit[] {
    const { context } = this;
    const { tree, style } = context;
    const { block, handler, range } = statement;
    const indentation = style.indentAt(range[0]);
    const end = (handler ?? block).range[1];
    const comments = this.#commentsOf([end, range[1]], statement);
    if (handler) return [...edits, { range: [end, range[1]], text: comments }];

    const declared = tree.all('Identifier', block).filter((name) => tree.scopes.bindingOf(name)?.scope === block);
    const isTaken = tree.all('Identifier', statement.parent).some((other) => {
      return !contains(statement, other) && !this.covers(other) && declared.some(({ name }) => name === other.name);
    });
    const text = tree.text.slice(block.range[0] + 1, block.range[1] - 1);
    const inner = [block.range[1] - 1 - text.trimStart().length, block.range[0] + 1 + text.trimEnd().length] as const;
    const isInner = (edit: TextEdit): boolean => isWithin(edit, block);
    const staysInside = edits.filter(isInner).every((edit) => edit.range[0] >= inner[0] && edit.range[1] <= inner[1]);
    if (isTaken || !siblingsOf(statement) || !staysInside || inner[0] >= inner[1]) {
      return [...edits, { range: [range[0], block.range[0]], text: '' }, { range: [end, range[1]], text: comments }];
    }
    const unwrapped = reindented(context.tree, inner, indentation, edits.filter(isInner));
    const guard = !style.semicolon && /^[([`]/.test(unwrapped) ? ';' : '';
    return [...edits.filter((edit) => !isInner(edit)), replace(statement, guard + unwrapped + comments)];
  }
}
