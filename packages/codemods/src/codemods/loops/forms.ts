import { awaitOf, type Command, type Node, type TextEdit } from '@redislint/eslint-plugin';
import { decline } from '../../engine/codemod.js';
import { fits, moved } from '../blocks.js';
import { kindOf } from './items.js';
import type { Printer } from './printer.js';
import type { Send } from './shape.js';
import { replyType } from './typing.js';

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
    const statement = printer.all('', (levels, isBroken) => {
      if (!second) return printer.map(levels, (depth) => printer.promise(first, depth), { isBroken });
      return printer.map(levels, (depth) => printer.literal('[]', promises, depth, isBroken), { method: 'flatMap' });
    });
    return printer.edit(statement);
  }
  const pending = printer.name('pending');
  const mayBeSkipped = sends.some(({ wait }) => wait.argument.type !== 'CallExpression');
  const pushes = sends.flatMap(({ wait: { range, argument } }) => [
    { range: [range[0], argument.range[0]] as const, text: `${pending}.push(` },
    { range: [argument.range[1], range[1]] as const, text: ')' },
  ]);
  return printer.edit(
    code`const ${pending}${style.typed(mayBeSkipped ? ': unknown[]' : ': Promise<unknown>[]')} = [];`,
    // What was sent before a throw must still be waited for, or its failure would go unhandled.
    ...printer.loopThen(pushes, () => code`await Promise.all(${pending});`, headThrows),
  );
}

/**
 * All replies first, then the tail for each. Right where a failure leaves nothing of the tail to be seen. An async
 * callback turns a throw into a rejection, so that no earlier promise is left unhandled.
 */
export function repliesFirst(printer: Printer, isAsync: boolean): TextEdit {
  const { context, shape } = printer;
  const { tail, carried } = shape;
  const [send] = shape.sends as [Send];
  const replies = printer.name('replies');
  // A statement that only names the reply moves into the second loop's header.
  const { parent } = send.wait;
  const [first, second] = tail as [Node, Node?];
  const isNaming =
    parent.type === 'VariableDeclarator' && parent.parent === first && parent.parent.declarations.length === 1;
  const isMovable = isNaming && !!second && !parent.id.typeAnnotation && !replyType(context, send, false);
  const name = isMovable
    ? carried.length === 0
      ? context.tree.textOf(parent.id)
      : printer.declaredName(send)
    : undefined;
  const reply = name ?? printer.name('reply');
  const entries = (levels: number): string[] => [
    ...printer.carriedEntries,
    `${reply}: await ${printer.promise(send, levels)}`,
  ];

  const gathering = printer.all(`const ${replies} = `, (levels, isBroken) => {
    if (carried.length === 0)
      return printer.map(levels, (depth) => printer.promise(send, depth), { isBroken, isAsync });
    const isLong = printer.callbackBody?.length
      ? !fits(context, `${printer.depth(2)}return { ${entries(2).join(', ')} };`)
      : isBroken;
    return printer.map(levels, (depth) => printer.literal('{}', entries, depth, isLong), { isAsync: true });
  });
  const variable =
    carried.length === 0 ? reply : `{ ${[...carried.map(({ identifier }) => identifier.name), reply].join(', ')} }`;
  const edits = name ? [] : [printer.reply(send, reply)];
  return printer.edit(
    gathering,
    printer.tailLoop(variable, replies, edits, { isMapped: true, drops: name ? first : undefined }),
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
    printer.name(sends.length > 1 && printer.declaredName(send) ? `${printer.declaredName(send)}Reply` : 'reply'),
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
  const promises = isBare ? pending : `${pending}.${picked}`;
  const settling = (levels: number): string => {
    const method = headThrows && !failsInTurn ? 'all' : 'allSettled';
    const line = code`await Promise.${method}(${promises});`;
    if (fits(context, printer.depth(levels) + line)) return line;
    return context.style.code(printer.depth(levels))`
      await Promise.${method}(
        ${promises},
      );
    `;
  };
  const variable = isBare ? list : `{ ${[...carried.map(({ identifier }) => identifier.name), list].join(', ')} }`;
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
  const pushing = printer.inPlaceOfTail([push(!fits(context, printer.depth(levels) + push(false)))]);
  return printer.edit(printer.emptyList(pending), ...printer.loopThen([pushing], settling, headThrows), handling);
}

/** One Upstash pipeline, which keeps the order of its commands and is one request. An empty one would throw. */
export function pipelined(printer: Printer, mayThrow: boolean): TextEdit {
  const { context, shape, code } = printer;
  const { sends, carried, tail } = shape;
  const commands =
    printer.queueable ??
    decline('Upstash keeps the order only in a pipeline, which takes plain commands of one client');
  const pipeline = printer.name('pipeline');
  const { receiver } = commands[0] as Command;
  const opening = code`const ${pipeline} = ${context.tree.textOf(receiver)}.pipeline();`;
  const onPipeline = ({ node }: Command, from: Node): TextEdit => ({
    range: [from.range[0], node.range[0]],
    text: `${pipeline}.`,
  });
  const [first] = tail;
  if (!first) {
    const edits = commands.map((command) => onPipeline(command, awaitOf(command.call) ?? command.call));
    const sending = code`if (${pipeline}.length() > 0) await ${pipeline}.exec();`;
    // The items before one that throws are still written.
    return printer.edit(opening, ...printer.loopThen(edits, () => sending, mayThrow));
  }

  const [queued, replies, position] = [printer.name('queued'), printer.name('replies'), printer.name('position')];
  const indentation = context.style.indentAt(first.range[0]);
  const queueing = commands.map(
    (each) => code`${moved(context, each.call.range, indentation, [onPipeline(each, each.call)])};`,
  );
  const isBare = carried.length === 0 && sends.length === 1;
  const reply = isBare ? printer.name('reply') : '';
  if (!isBare)
    queueing.unshift(
      code`${queued}.push({ ${[...printer.carriedEntries, `${position}: ${pipeline}.length()`].join(', ')} });`,
    );
  const edits = sends.flatMap((send, index) => {
    const { parent } = send.wait;
    if (parent.type === 'ExpressionStatement') return printer.withoutStatement(parent);
    return printer.reply(send, isBare ? reply : `${replies}[${position}${index > 0 ? ` + ${index}` : ''}]`, true);
  });
  const isRead = sends.some(({ wait }) => wait.parent.type !== 'ExpressionStatement');
  const names = [...carried.map(({ identifier }) => identifier.name), position].join(', ');
  if (!isRead)
    decline(
      'Upstash reports only the first failure of a pipeline, so the work after each write cannot tell if it was made',
    );
  return printer.edit(
    opening,
    ...(isBare ? [] : [printer.emptyList(queued)]),
    printer.loopWith([printer.inPlaceOfTail(queueing)]),
    code`const ${replies} = ${pipeline}.length() > 0 ? await ${pipeline}.exec() : [];`,
    isBare ? printer.tailLoop(reply, replies, edits) : printer.tailLoop(`{ ${names} }`, queued, edits),
  );
}
