import { type Node, siblingsOf, type TextEdit } from '@redislint/analysis';
import { fits } from '../blocks.js';
import { kindOf } from './items.js';
import { declaredName } from './parts.js';
import type { Mapping, Printer } from './printer.js';
import { replyType } from './reply-types.js';
import type { Send } from './shape.js';
import { SLICE, slicingHelper } from './slices.js';

/** Whether the loop's items can be listed before the first is used, with nothing lost if that throws. */
export function hasPlainItems({ context, shape: { loop } }: Printer): boolean {
  return loop.type === 'ForOfStatement' && /^(array|collection)$/.test(kindOf(context.model, loop.right));
}

/** A loop that only sends: `await Promise.all(keys.map(…))`, or the same loop with its promises kept for afterwards. */
export function sendAll(printer: Printer, headThrows: boolean): TextEdit {
  const { context, shape, code } = printer;
  const { tree, style } = context;
  const { loop, sends } = shape;
  const [first, second] = sends as [Send, Send?];
  if (
    !headThrows &&
    printer.callbackBody?.length === 0 &&
    hasPlainItems(printer) &&
    tree.commentsBetween(...loop.range).length === 0
  ) {
    const promises = (levels: number): string[] => sends.map((send) => printer.promise(send, levels));
    const statement = printer.all('', (levels, options) => {
      if (!second) return printer.map(levels, (depth) => printer.promise(first, depth), options);
      const list = (depth: number): string => printer.literal('[]', promises, depth, !!options.isBroken);
      if (options.helper) return printer.map(levels, (depth) => `Promise.all(${list(depth)})`, options);
      return printer.map(levels, list, { method: 'flatMap' });
    });
    return printer.edit(statement);
  }
  const pending = printer.name('pending');
  const mayBeSkipped = sends.some(({ wait }) => wait.argument.type !== 'CallExpression');
  const pushes = sends.flatMap((send): TextEdit[] => {
    const { range, argument, parent } = send.wait;
    const isLastOfBlock = send === sends.findLast(({ wait }) => wait.parent.parent === parent.parent);
    const flush = code`if (${pending}.length >= ${String(SLICE)}) await Promise.all(${pending}.splice(0));`;
    if (printer.isSliced && (isLastOfBlock || !siblingsOf(parent)))
      return [printer.inPlaceOf(parent, [code`${pending}.push(${printer.promise(send)});`, flush])];
    return [
      { range: [range[0], argument.range[0]], text: `${pending}.push(` },
      { range: [argument.range[1], range[1]], text: ')' },
    ];
  });
  return printer.edit(
    code`const ${pending}${style.typed(mayBeSkipped ? ': unknown[]' : ': Promise<unknown>[]')} = [];`,
    // What was sent before a throw must still be waited for, or its failure would go unhandled.
    ...printer.loopThen(pushes, () => code`await Promise.all(${pending});`, headThrows),
  );
}

/**
 * One promise for each item, then the tail for each. `Promise.all` is right where a failure leaves nothing of the tail to
 * be seen. Else they are awaited `inTurn`, and the async callback makes a throw come out at its own item as well.
 */
export function repliesFirst(printer: Printer, inTurn: boolean): TextEdit {
  const { context, shape, code } = printer;
  const { tail, carried } = shape;
  const [send] = shape.sends as [Send];
  const replies = printer.name(inTurn ? 'pending' : 'replies');
  // A statement that only names the reply moves into the second loop's header.
  const { parent } = send.wait;
  const [first, second] = tail as [Node, Node?];
  const isNaming =
    parent.type === 'VariableDeclarator' && parent.parent === first && parent.parent.declarations.length === 1;
  const staysInPlace = inTurn && carried.length === 0;
  const isMovable =
    isNaming && !staysInPlace && !!second && !parent.id.typeAnnotation && !replyType(context, send, false);
  const name = isMovable ? (carried.length === 0 ? context.tree.textOf(parent.id) : declaredName(send)) : undefined;
  const reply = name ?? printer.passName('reply');
  const entries = (levels: number): string[] => [
    ...printer.carriedEntries,
    `${reply}: await ${printer.promise(send, levels)}`,
  ];

  const map: Mapping = (levels, options) => {
    if (carried.length === 0)
      return printer.map(levels, (depth) => printer.promise(send, depth), { ...options, isAsync: inTurn });
    const isLong = printer.callbackBody?.length
      ? !fits(context, `${printer.depth(levels + 1)}return { ${entries(levels + 1).join(', ')} };`)
      : !!options.isBroken;
    return printer.map(levels, (depth) => printer.literal('{}', entries, depth, isLong), { ...options, isAsync: true });
  };
  const prefix = `const ${replies} = `;
  const gathering = !inTurn
    ? [printer.all(prefix, map)]
    : printer.isSliced
      ? [printer.statement(`${prefix}await `, map, slicingHelper(context, 'promises'))]
      : [printer.statement(prefix, map), code`await Promise.allSettled(${replies});`];
  const variable = carried.length === 0 ? reply : printer.pattern(reply);
  const edits = name ? [] : [printer.reply(send, staysInPlace ? `await ${reply}` : reply)];
  const awaited = inTurn && !staysInPlace ? printer.passName('entry') : undefined;
  return printer.edit(
    ...gathering,
    printer.tailLoop(variable, replies, edits, { isMapped: true, drops: name ? first : undefined, awaited }),
  );
}

interface Turns {
  /** The head can be the callback of a `map`. */
  canMap: boolean;
  /** The sends whose arguments can throw, which then counts as their failure. */
  guarded: Send[];
  /** The head can throw otherwise, and what was sent by then must still be waited for. */
  headThrows: boolean;
  failsInTurn: boolean;
}

/**
 * All commands first, then the tail, which still awaits each reply where it did. A failure comes out at its own item,
 * and `allSettled` keeps a later one from going unhandled.
 */
export function repliesInTurn(printer: Printer, { canMap, guarded, headThrows, failsInTurn }: Turns): TextEdit {
  const { context, shape, code } = printer;
  const { sends, carried, tail } = shape;
  const pending = printer.name('pending');
  const names = sends.map((send) =>
    printer.passName(sends.length > 1 && declaredName(send) ? `${declaredName(send)}Reply` : 'reply'),
  );
  const isBare = carried.length === 0 && sends.length === 1;
  const promise = (send: Send, levels: number): string =>
    guarded.includes(send) ? `(async () => ${printer.promise(send, levels)})()` : printer.promise(send, levels);
  const entries = (levels: number): string[] => [
    ...printer.carriedEntries,
    ...sends.map((send, index) => `${names[index]}: ${promise(send, levels)}`),
  ];
  const entry = (levels: number, isBroken: boolean): string =>
    isBare ? promise(sends[0] as Send, levels) : printer.literal('{}', entries, levels, isBroken);

  const list = names.join(', ');
  const picked = sends.length > 1 ? `flatMap(({ ${list} }) => [${list}])` : `map(({ ${list} }) => ${list})`;
  const waitFor = (method: string, levels: number, of = pending): string => {
    const promises = isBare ? of : `${of}.${picked}`;
    const line = code`await Promise.${method}(${promises});`;
    if (fits(context, printer.depth(levels) + line)) return line;
    return context.style.code(printer.depth(levels))`
      await Promise.${method}(
        ${promises}${context.style.trailingComma}
      );
    `;
  };
  const settling = (levels: number): string => waitFor(headThrows && !failsInTurn ? 'all' : 'allSettled', levels);
  const variable = isBare ? list : printer.pattern(list);
  const edits = sends.map((send, index) => printer.reply(send, `await ${names[index]}`));
  const handling = printer.tailLoop(variable, pending, edits, { isMapped: canMap });

  if (canMap) {
    const statement = (isBroken: boolean): string =>
      code`const ${pending} = ${printer.map(0, (levels) => entry(levels, isBroken), { isBroken })};`;
    const line = printer.callbackBody?.length
      ? `${printer.depth(1)}return ${entry(1, false)};`
      : printer.margin + statement(false);
    return printer.edit(statement(!fits(context, line)), settling(0), handling);
  }
  const indentation = context.style.indentAt((tail[0] as Node).range[0]);
  const levels =
    Math.round((indentation.length - printer.margin.length) / context.style.indent.length) + Number(headThrows);
  const push = (isBroken: boolean): string => code`${pending}.push(${entry(levels, isBroken)});`;
  const inner = levels + Number(!siblingsOf(tail[0] as Node));
  const pause = context.style.code(printer.depth(inner))`
    if (${pending}.length % ${String(SLICE)} === 0) {
      ${waitFor('allSettled', inner + 1, `${pending}.slice(-${SLICE})`)}
    }
  `;
  const pushing = printer.inPlaceOfTail([
    push(!fits(context, printer.depth(levels) + push(false))),
    ...(printer.isSliced ? [pause] : []),
  ]);
  return printer.edit(printer.emptyList(pending), ...printer.loopThen([pushing], settling, headThrows), handling);
}
