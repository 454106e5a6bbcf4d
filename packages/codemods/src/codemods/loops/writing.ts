import {
  closest,
  contains,
  enclosingFunction,
  extentOf,
  isLoop,
  type Node,
  type Operation,
  reindented,
  replace,
  replyStyleOf,
  spellingOf,
  statementsIn,
} from '@redislint/analysis';
import { type Change, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { changeWith } from '../change.js';
import { argumentsOf } from '../commands.js';
import { builtinIn, effectsIn, quoted } from '../effects.js';
import { batchesHelper } from './helpers.js';
import {
  BATCH_NAMES,
  callbackFor,
  canMerge,
  checkNarrowing,
  headFor,
  nameIn,
  patternFor,
  receiverText,
  usesItem,
} from './printing.js';
import { risksOfSendingTogether } from './risks.js';
import type { Shape } from './shape.js';

/** Commands that take any number of their last argument, with how many arguments they have for one item. */
const VARIADIC: Record<string, number | undefined> = {
  del: 1,
  unlink: 1,
  sadd: 2,
  srem: 2,
  hdel: 2,
  zrem: 2,
  lpush: 2,
  rpush: 2,
};

/** Whether a pass is its constants and its commands, and nothing else. */
function onlySends({ tree }: Context, shape: Shape): boolean {
  const { loop, head, sends } = shape;
  const needed = headFor(tree, shape, (use) => sends.some(({ wait }) => contains(wait, use)));
  const isBare = sends.every(({ wait }) => wait.parent.type === 'ExpressionStatement');
  return isBare && needed.length === head.length && statementsIn(loop.body).length === head.length + sends.length;
}

/** One command for a whole batch. It is sent only once every item is prepared, so preparing one must not throw. */
function variadic(context: Context, shape: Shape, batch: string, margin: string): string | undefined {
  const { model, tree } = context;
  const { loop, commands } = shape;
  const [first] = commands as [Operation];
  const { name, client, traits } = first;
  const members = commands.flatMap((each) => argumentsOf(each).slice(-1));
  const fixed = argumentsOf(first).slice(0, -1);
  const isAlike = commands.every((each) => each.name === name && argumentsOf(each).length === VARIADIC[name]);
  if (!isAlike || (!traits.deletes && (commands.length > 1 || spellingOf(client).serializes))) return undefined;
  const isSteady = [shape.item, loop.body]
    .flatMap((each) => effectsIn(model, each, loop))
    .every(({ kind }) => /await|read/.test(kind));
  const isValue = (node: Node): boolean =>
    builtinIn(model, node) === 'primitive' || /^(string|number)$/.test(context.kindOf(node) ?? '');
  if (!isSteady || fixed.some((each) => usesItem(tree, loop, each))) return undefined;
  if (!canMerge(context, shape, commands, traits.deletes) || !members.every(isValue)) return undefined;
  const isItself = members.length === 1 && tree.textOf(members[0] as Node) === tree.textOf(shape.item);
  const list = isItself
    ? batch
    : `${batch}.${members.length > 1 ? 'flatMap' : 'map'}(${callbackFor(context, shape, members, margin)})`;
  const all = [
    ...fixed.map((each) => tree.textOf(each)),
    replyStyleOf(client).takesItemsAs === 'array' ? list : `...${list}`,
  ];
  return `${receiverText(tree, first)}${first.method}(${all.join(', ')})`;
}

/** A pass as an async function. */
function passFor(context: Context, shape: Shape, margin: string): string {
  const { model, tree, style } = context;
  const { loop, sends, head } = shape;
  const [only] = sends;
  if (
    only &&
    sends.length === 1 &&
    onlySends(context, shape) &&
    tree.commentsBetween(...loop.body.range).length === 0
  ) {
    // A throw must reject, or nothing would wait for the commands before it.
    const mayThrow = [...head, only.wait.argument].some((each) =>
      effectsIn(model, each).some(({ kind }) => kind !== 'read'),
    );
    return callbackFor(context, shape, [only.wait.argument], margin, mayThrow);
  }
  const skips = tree.all('ContinueStatement', loop.body).filter((each) => closest(each, isLoop) === loop);
  const edits = skips.map(({ range: [start] }) => replace({ range: [start, start + 'continue'.length] }, 'return'));
  const start = `async (${patternFor(tree, shape.item, () => true)}) =>`;
  if (loop.body.type === 'BlockStatement') return `${start} ${reindented(tree, loop.body.range, margin, edits)}`;
  return style.code(margin)`
    ${start} {
      ${reindented(tree, extentOf(tree, loop.body), margin + style.indent, edits)}
    }`;
}

/** `for (const batch of inBatches(items))` around one variadic command, or else around the passes side by side. */
export function sendTogether(context: Context, shape: Shape): Change {
  const { model, tree, style } = context;
  const { loop, exits, items } = shape;
  const jumps = [...tree.all('ContinueStatement', loop.body), ...tree.all('YieldExpression', loop.body)];
  const leaves = jumps.some(
    (each) => enclosingFunction(each) === enclosingFunction(loop) && (each.type === 'YieldExpression' || each.label),
  );
  if (leaves || exits.some(({ type }) => type !== 'ThrowStatement'))
    decline('the loop can end early, so later items may not be meant to be sent');
  const other = shape.pauses.find(
    (wait) => !model.calls.some(({ call, via }) => via.length === 1 && contains(wait, call)),
  );
  if (other)
    decline(
      `each pass waits for ${quoted(model, 'argument' in other ? (other.argument ?? other) : other)}, and how many of those run at once is your choice`,
    );
  if (shape.commands.some(({ call }) => closest(call, isLoop) !== loop))
    decline('each pass has a loop of commands of its own, so a batch would have no bound');
  checkNarrowing(context, shape, [loop.body]);

  const batch = nameIn(tree, loop, BATCH_NAMES);
  const margin = style.indentAt(loop.range[0]) + style.indent;
  const merged = onlySends(context, shape) ? variadic(context, shape, batch, margin) : undefined;
  const oneLine = merged ?? `Promise.all(${batch}.map(${passFor(context, shape, margin)}))`;
  const isShort = !!merged || (!oneLine.includes('\n') && `${margin}await ${oneLine};`.length <= style.width);
  const sending = isShort
    ? oneLine
    : style.code(margin)`
        Promise.all(
          ${batch}.map(${passFor(context, shape, margin + style.indent)})${style.trailingComma}
        )`;
  const comments = merged ? tree.commentsBetween(...loop.body.range) : [];
  const notes = comments.map(({ range }) => reindented(tree, range, margin) + style.eol + margin).join('');
  const text = context.code(loop)`
    for (const ${batch} of ${batchesHelper(context)}(${items})) {
      ${notes}await ${sending};
    }`;
  const how = merged ? `, with one ${shape.commands[0]?.name.toUpperCase()} each` : '';
  return changeWith(risksOfSendingTogether(model, shape), `Send the items in batches${how}`, [
    { range: extentOf(tree, loop), text },
  ]);
}
