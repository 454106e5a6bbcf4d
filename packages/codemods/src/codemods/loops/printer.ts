import {
  type Code,
  contains,
  extentOf,
  insertAt,
  type Node,
  type Range,
  reindented,
  replace,
  siblingsOf,
  type TextEdit,
  type TSESTree,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { fits } from '../blocks.js';
import { kindOf } from './items.js';
import { callbackBodyOf, headRange, tailEnd } from './parts.js';
import { replyType } from './reply-types.js';
import type { Send, Shape } from './shape.js';
import { needsSlices, slicingHelper } from './slices.js';
import { infersArrays } from './typing.js';

interface MapOptions {
  method?: string;
  /** The function that takes the items and the callback, in place of their own method. */
  helper?: string;
  isAsync?: boolean;
  /** The result goes on a line of its own. */
  isBroken?: boolean;
}

export type Mapping = (levels: number, options: MapOptions) => string;

/** Writes the pieces that the batched forms of a loop are made of. */
export class Printer {
  /** New code at the loop's own level. */
  readonly code: Code;
  readonly margin: string;
  /** The batch goes out a slice at a time. */
  readonly isSliced: boolean;
  /** Undefined when the loop cannot be a `map`. */
  readonly callbackBody: Node[] | undefined;

  constructor(
    readonly context: Context,
    readonly shape: Shape,
  ) {
    this.code = context.code(shape.loop);
    this.margin = context.style.indentAt(shape.loop.range[0]);
    this.isSliced = needsSlices(context.model, shape);
    this.callbackBody = callbackBodyOf(context, shape);
  }

  /** The indentation that is some levels deeper than the loop's. */
  depth(levels: number): string {
    return this.margin + this.context.style.indent.repeat(levels);
  }

  name(base: string): string {
    const { parent } = this.shape.loop;
    return this.context.freeName(base, parent.type === 'SwitchCase' ? parent.parent : parent);
  }

  /** A name for a variable of one pass, which the loops beside this one may have too. */
  passName(base: string): string {
    return this.context.freeName(base, this.shape.loop);
  }

  /** Replaces the loop with one statement or more. */
  edit(...statements: string[]): TextEdit {
    const { context, shape } = this;
    if (statements.length > 1 && !siblingsOf(shape.loop))
      decline('the loop stands alone after an `if` or a label, so put braces around it first');
    return { range: extentOf(context.tree, shape.loop), text: statements.join(context.style.eol + this.margin) };
  }

  /** The promise that a send awaits, as it is written some levels into the loop. */
  promise({ wait }: Send, levels?: number): string {
    const indentation = levels === undefined ? this.context.style.indentAt(wait.range[0]) : this.depth(levels);
    return reindented(this.context.tree, wait.argument.range, indentation);
  }

  /** The loop as it is, with some edits. */
  loopWith(edits: TextEdit[], levels = 0): string {
    return reindented(this.context.tree, extentOf(this.context.tree, this.shape.loop), this.depth(levels), edits);
  }

  /** The loop and then a statement, which also runs when the loop throws if `isFinally`. */
  loopThen(edits: TextEdit[], statement: (levels: number) => string, isFinally: boolean): string[] {
    if (!isFinally) return [this.loopWith(edits), statement(0)];
    return [
      this.code`
      try {
        ${this.loopWith(edits, 1)}
      } finally {
        ${statement(1)}
      }
    `,
    ];
  }

  /** `const pending = [];`, with a type where TypeScript needs one. */
  emptyList(name: string): string {
    const { style, tree } = this.context;
    return this.code`const ${name}${style.isTypeScript && !infersArrays(tree) ? ': any[]' : ''} = [];`;
  }

  /**
   * `items.map((item) => result)`, or `helper(items, (item) => result)`, starting some levels into the loop. `result` is
   * asked for at its own depth.
   */
  map(
    levels: number,
    result: (levels: number) => string,
    { method = 'map', helper, isAsync, isBroken }: MapOptions,
  ): string {
    const { context } = this;
    const { tree, model, style } = context;
    const loop = this.shape.loop as TSESTree.ForOfStatement;
    const items = reindented(context.tree, loop.right.range, this.depth(levels));
    const isOperand = helper || /^(Identifier|(Member|Call|Array)Expression)$/.test(loop.right.type);
    const list = kindOf(model, loop.right) !== 'array' ? `[...${items}]` : isOperand ? items : `(${items})`;
    const item = tree.textOf((loop.left as TSESTree.VariableDeclaration).declarations[0].id);
    const start = `${helper ? `${helper}(${list}, ` : `${list}.${method}(`}${isAsync ? 'async ' : ''}(${item}) =>`;
    const code = style.code(this.depth(levels));
    if (this.callbackBody?.length) {
      return code`
        ${start} {
          ${reindented(context.tree, headRange(tree, this.shape), this.depth(levels + 1))}
          return ${result(levels + 1)};
        })
      `;
    }
    const value = result(levels);
    if (value.startsWith('{')) return `${start} (${value}))`;
    if (!isBroken || /^(Promise\.all\()?\[/.test(value)) return `${start} ${value})`;
    return code`
      ${start}
        ${result(levels + 1)}${style.trailingComma}
      )
    `;
  }

  /** `prefix` and a `map` that starts a statement, on one line if that fits. */
  statement(prefix: string, map: Mapping, helper?: string): string {
    const write = (isBroken: boolean): string => this.code`${prefix}${map(0, { helper, isBroken })};`;
    return write(!fits(this.context, this.margin + write(false)));
  }

  /** `prefix` and the wait for all the results of a `map`. */
  all(prefix: string, map: Mapping): string {
    if (this.isSliced) return this.statement(`${prefix}await `, map, slicingHelper(this.context, 'replies'));
    const line = this.code`${prefix}await Promise.all(${map(0, {})});`;
    if (fits(this.context, this.margin + line)) return line;
    const isBroken = !fits(this.context, `${this.depth(1) + map(1, {})},`);
    return this.code`
      ${prefix}await Promise.all(
        ${map(1, { isBroken })}${this.context.style.trailingComma}
      );
    `;
  }

  /** An object or array literal, on one line or with a line for each entry. */
  literal(brackets: '{}' | '[]', entries: (levels: number) => string[], levels: number, isBroken: boolean): string {
    const { eol } = this.context.style;
    const pad = brackets === '{}' ? ' ' : '';
    if (!isBroken) return brackets[0] + pad + entries(levels).join(', ') + pad + brackets[1];
    const lines = entries(levels + 1).map((entry) => `${this.depth(levels + 1)}${entry},${eol}`);
    return brackets[0] + eol + lines.join('') + this.depth(levels) + brackets[1];
  }

  /** The names of the carried variables, as entries of an object. One that holds a literal keeps its exact type. */
  get carriedEntries(): string[] {
    const isLiteral = (node: Node | null): boolean => {
      return node?.type === 'ConditionalExpression'
        ? [node.consequent, node.alternate].some(isLiteral)
        : node?.type === 'Literal';
    };
    return this.shape.carried.map(({ identifier: { name }, declaration, kind }) => {
      const widens = kind === 'const' && declaration.type === 'VariableDeclarator' && isLiteral(declaration.init);
      return widens && this.context.style.isTypeScript ? `${name}: ${name} as typeof ${name}` : name;
    });
  }

  /** The pattern that takes the carried variables, and some more, out of an entry. */
  pattern(...names: string[]): string {
    return `{ ${[...this.shape.carried.map(({ identifier }) => identifier.name), ...names].join(', ')} }`;
  }

  /** Puts an expression where an `await` stood, and drops the parentheses that only the `await` needed. */
  reply(send: Send, text: string, isPipelined = false): TextEdit {
    const { tree } = this.context;
    const { wait } = send;
    const { parent, range } = wait;
    const type = replyType(this.context, send, isPipelined);
    const isOperand = /^(Member|Binary|Logical|Unary|TSAs|TSNonNull)Expression$/.test(parent.type);
    const hasParentheses = isOperand && tree.text[range[0] - 1] === '(' && tree.text[range[1]] === ')';
    if (type) return replace(wait, isOperand && !hasParentheses ? `(${text} as ${type})` : `${text} as ${type}`);
    const isTest = parent.type === 'IfStatement' && /^if\s*\(\s+$/.test(tree.text.slice(parent.range[0], range[0]));
    const gap = isTest ? /^\s*(?=\))/.exec(tree.text.slice(range[1], parent.consequent.range[0]))?.[0] : undefined;
    if (gap) return { range: [tree.text.lastIndexOf('(', range[0]) + 1, range[1] + gap.length], text };
    const isBare = hasParentheses && !text.startsWith('await ') && !/\w/.test(tree.text[range[0] - 2] ?? '');
    return { range: isBare ? [range[0] - 1, range[1] + 1] : range, text };
  }

  /** Puts statements where one stood. The body of an `if` or a loop gains the braces that it then needs. */
  inPlaceOf(statement: Node, statements: string[], range = extentOf(this.context.tree, statement)): TextEdit {
    const { tree, style } = this.context;
    const indentation = style.indentAt(statement.range[0]);
    if (siblingsOf(statement) || statements.length === 1)
      return { range, text: statements.join(style.eol + indentation) };
    const start = tree.text.slice(0, range[0]).trimEnd().length;
    if (tree.commentsBetween(statement.parent?.range[0] ?? 0, range[0]).at(-1)?.range[1] === start)
      return { range, text: `{ ${statements.join(style.semicolon ? ' ' : '; ')} }` };
    const outer = style.indentAt(start);
    const lines = statements.map((each) => style.eol + outer + style.indent + each);
    return { range: [start, range[1]], text: ` {${lines.join('')}${style.eol}${outer}}` };
  }

  /** Replaces the tail with the statements that send. */
  inPlaceOfTail(statements: string[]): TextEdit {
    const first = this.shape.tail[0] as Node;
    return this.inPlaceOf(first, statements, [first.range[0], tailEnd(this.context.tree, this.shape)]);
  }

  /**
   * The second loop, which runs the tail for each `variable` of `items`. Items that are promises are `awaited` under that
   * name first. It takes the comments of a head that is gone.
   */
  tailLoop(
    variable: string,
    items: string,
    edits: TextEdit[],
    { isMapped = false, drops, awaited }: { isMapped?: boolean; drops?: Node; awaited?: string } = {},
  ): string {
    const { context, shape } = this;
    const { tree, style } = context;
    const first = shape.tail[0] as Node;
    const isAssigned = shape.carried.some((each) =>
      tree.scopes.writesTo(each).some((write) => shape.tail.some((statement) => contains(statement, write))),
    );
    const kind = drops?.type === 'VariableDeclaration' ? drops.kind : isAssigned ? 'let' : 'const';
    const comment =
      isMapped && !this.callbackBody?.length
        ? tree.commentsBetween(shape.loop.body.range[0], first.range[0])[0]
        : undefined;
    const [start, end] = [(comment ?? first).range[0], tailEnd(tree, shape)];
    const runsOn = awaited && !style.semicolon && /^[([`]/.test(tree.textOf(first));
    const all = drops
      ? [...edits, this.withoutStatement(drops)]
      : runsOn
        ? [insertAt(first.range[0], ';'), ...edits]
        : edits;
    const isOnOwnLine = /\n[ \t]*$/.test(tree.text.slice(Math.max(0, start - 200), start));
    const body = reindented(
      context.tree,
      [start, end],
      isOnOwnLine ? this.depth(1) : style.indentAt(start) + style.indent,
      all,
    );
    if (awaited) {
      return this.code`
        for (const ${awaited} of ${items}) {
          ${kind} ${variable} = await ${awaited};
          ${body}
        }
      `;
    }
    return this.code`
      for (${kind} ${variable} of ${items}) {
        ${body}
      }
    `;
  }

  /** Takes a statement out of the tail, which has others. */
  withoutStatement(statement: Node): TextEdit {
    const { tree } = this.context;
    const [start, end] = extentOf(tree, statement);
    const isLast = end === tailEnd(tree, this.shape);
    const range: Range = isLast
      ? [tree.text.slice(0, start).trimEnd().length, end]
      : [start, tree.text.length - tree.text.slice(end).trimStart().length];
    return { range, text: '' };
  }
}
