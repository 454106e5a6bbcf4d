import { awaitOf, contains, type Node, reindented, type TextEdit, type Tree, unwrap } from '@redislint/analysis';
import { type Command } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import type { Printer } from './printer.js';
import { commandsOf, type Shape } from './shape.js';

/** Whether each send is one plain command, and all go through a client that the loop does not choose. */
function isQueueable(tree: Tree, shape: Shape): boolean {
  const isDirect = shape.sends.every(({ wait: { argument }, commands: [first] }) => {
    return argument.type !== 'ChainExpression' && unwrap(argument) === first?.call && !first.isRaw;
  });
  const receivers = commandsOf(shape).map(({ receiver }) => receiver);
  const isFixed = receivers
    .flatMap((each) => tree.all('Identifier', each))
    .every((name) => !contains(shape.loop, tree.scopes.bindingOf(name)?.identifier ?? tree.program));
  return isDirect && isFixed && new Set(receivers.map((each) => tree.textOf(each))).size === 1;
}

/** One Upstash pipeline, which keeps the order of its commands and is one request. An empty one would throw. */
export function pipelined(printer: Printer, mayThrow: boolean): TextEdit {
  const { context, shape, code } = printer;
  const { sends, carried, tail } = shape;
  const commands = commandsOf(shape);
  if (!isQueueable(context.tree, shape))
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
    (each) => code`${reindented(context.tree, each.call.range, indentation, [onPipeline(each, each.call)])};`,
  );
  const isBare = carried.length === 0 && sends.length === 1;
  const reply = isBare ? printer.passName('reply') : '';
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
  if (!isRead)
    decline(
      'Upstash reports only the first failure of a pipeline, so the work after each write cannot tell if it was made',
    );
  return printer.edit(
    opening,
    ...(isBare ? [] : [printer.emptyList(queued)]),
    printer.loopWith([printer.inPlaceOfTail(queueing)]),
    code`const ${replies} = ${pipeline}.length() > 0 ? await ${pipeline}.exec() : [];`,
    isBare ? printer.tailLoop(reply, replies, edits) : printer.tailLoop(printer.pattern(position), queued, edits),
  );
}
