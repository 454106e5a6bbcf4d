import {
  ancestors,
  contains,
  enclosingFunction,
  hasLiteralText,
  mayPrecede,
  methodLike,
  type Node,
  type Operation,
  type Project,
  removeStatements,
  replace,
  spellingOf,
  statementsIn,
  type TextEdit,
  treeOf,
  usesOfKey,
} from '@redislint/analysis';
import { type Change, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { namesAfter } from '../../engine/names.js';
import { changeWith } from '../change.js';
import { argumentsOf, hasOneType } from '../commands.js';
import { builtinIn, effectsIn, isPure } from '../effects.js';
import { readAheadHelper, readBatchesHelper } from './helpers.js';
import {
  BATCH_NAMES,
  callbackFor,
  canMerge,
  checkNarrowing,
  headFor,
  nameIn,
  patternFor,
  receiverText,
} from './printing.js';
import { risksOfReadingAhead } from './risks.js';
import type { Send, Shape } from './shape.js';

const MAX_CALLS_UP = 3;

/** Whether one of some keys may be replaced or removed after a node, in its function or in one that leads to it. */
function isReplacedAfter(project: Project, node: Node, patterns: Set<string>, levels = MAX_CALLS_UP): boolean {
  const fn = enclosingFunction(node);
  const replaces = ({ traits, keys, call }: Operation): boolean =>
    (traits.overwrites || traits.deletes || traits.expires) &&
    keys.some(({ pattern }) => patterns.has(pattern) || !hasLiteralText(pattern)) &&
    mayPrecede(node, call);
  if (
    project
      .modelOf(node)
      ?.operationsIn(fn ?? treeOf(node).program)
      .some(replaces)
  )
    return true;
  return (
    !!fn && levels > 0 && project.callersOf(fn).some((call) => isReplacedAfter(project, call, patterns, levels - 1))
  );
}

/**
 * The key of a lone GET that MGET can stand for. MGET gives null for a key of another type, where GET fails. So the
 * project must write the key and only as a string, and no write may follow that would fill such a miss and destroy the
 * other data. MGET also fails as a whole, before the earlier items are handled.
 */
function keyForMget(context: Context, shape: Shape, head: Node[]): Node | undefined {
  const { model } = context;
  const { loop, sends, exits } = shape;
  const [{ command }] = sends as [Send];
  const [key, ...rest] = argumentsOf(command);
  if (sends.length > 1 || command.name !== 'get' || !key || rest.length > 0 || !command.key) return undefined;
  if (
    spellingOf(command.client).serializes ||
    builtinIn(model, key) !== 'primitive' ||
    !canMerge(context, shape, [command])
  )
    return undefined;
  const mayThrow = [shape.item, ...head, key].some((each) =>
    effectsIn(model, each).some(({ kind }) => /throw|dereference/.test(kind)),
  );
  const isObserved =
    exits.length > 0 ||
    ancestors(loop, enclosingFunction(loop)).some(({ type }) => type === 'TryStatement') ||
    effectsIn(model, loop.body, enclosingFunction(loop)).some(({ kind }) => kind === 'write' || kind === 'log');
  const uses = usesOfKey(model.project, command)?.flatMap((use) => use.operation ?? []) ?? [];
  const patterns = new Set(uses.flatMap((each) => each.key?.pattern ?? []));
  const isWritten = uses.some(({ traits }) => traits.creates);
  const isOnlyText = isWritten && hasOneType(model, command) && !isReplacedAfter(model.project, command.call, patterns);
  return isOnlyText && !(mayThrow && isObserved) ? key : undefined;
}

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];

/** The variable of `const reply = await command`, which the loop's own header can declare instead. */
function declarationOf(
  { tree }: Context,
  { source }: Shape,
  { wait: { parent } }: Send,
): { name: string; statement: Node } | undefined {
  if (parent.type !== 'VariableDeclarator' || parent.id.type !== 'Identifier' || parent.id.typeAnnotation)
    return undefined;
  const [statement, { name }] = [parent.parent, parent.id];
  // In the header it would hide the variable that the items come from.
  const shadows = tree.all('Identifier', source).some((each) => each.name === name && tree.scopes.bindingOf(each));
  return statement.kind === 'const' && statement.declarations.length === 1 && !shadows
    ? { name, statement }
    : undefined;
}

/** Puts a name where an `await` stood, without the parentheses that only the `await` needed. */
function inPlaceOf({ tree: { text } }: Context, { range: [start, end], parent }: Node, name: string): TextEdit {
  const isOperand = /^(Member|Binary|Logical|Unary|TSAs|TSNonNull)Expression$/.test(parent?.type ?? '');
  const hasOwn = isOperand && text[start - 1] === '(' && text[end] === ')' && !/\w/.test(text.charAt(start - 2));
  return { range: hasOwn ? [start - 1, end + 1] : [start, end], text: name };
}

/** `for await (const [item, reply] of readAhead(items, (item) => command))`. The passes still run in turn. */
export function readAhead(context: Context, shape: Shape): Change {
  const { model, tree, style } = context;
  const { loop, sends, items } = shape;
  const calls = sends.map(({ wait }) => wait.argument);
  const isSent = (use: Node): boolean => calls.some((call) => contains(call, use));
  const isInPass = (use: Node): boolean => !isSent(use) && !shape.head.some((each) => contains(each, use));
  const [moved, kept] = [headFor(tree, shape, isSent), headFor(tree, shape, isInPass)];
  const isRepeatable = (each: Node): boolean =>
    isPure(model, each) && !effectsIn(model, each).some(({ kind }) => kind === 'clock');
  if (moved.some((each) => kept.includes(each) && !isRepeatable(each))) {
    decline('a value that both the command and the rest of the pass need would be computed twice');
  }
  checkNarrowing(context, shape, [...moved, ...calls]);

  const gone: Node[] = moved.filter((each) => !kept.includes(each));
  const [edits, taken] = [[] as TextEdit[], new Set<string>()];
  const replies = sends.map((send, index) => {
    const declared = declarationOf(context, shape, send);
    if (declared ?? send.wait.parent.type === 'ExpressionStatement') {
      gone.push(declared?.statement ?? send.wait.parent);
      return declared?.name ?? '';
    }
    const { client, call, name: sent } = send.command;
    if (style.isTypeScript && spellingOf(client).serializes && !call.typeArguments && /get|range|members/.test(sent)) {
      decline(`the type of the reply is inferred from its use, so give ${sent} a type argument first`);
    }
    const named = send.command.key ? namesAfter(tree, send.command.key.node, 'reply') : [];
    const wanted =
      sends.length > 1
        ? [`${sent}Reply`, ...named, `${ORDINALS[index] ?? 'last'}Reply`]
        : ['reply', ...named, 'answer'];
    const name = nameIn(
      tree,
      loop,
      wanted.filter((each) => !taken.has(each)),
    );
    taken.add(name);
    edits.push(inPlaceOf(context, send.wait, name));
    return name;
  });
  if (gone.length === statementsIn(loop.body).length) decline('nothing uses the replies');

  const margin = style.indentAt(loop.range[0]);
  const key = keyForMget(context, shape, moved);
  const [{ command }] = sends as [Send];
  const reader = (indentation: string): string => {
    if (!key) return callbackFor(context, shape, calls, indentation);
    const batch = nameIn(tree, loop, BATCH_NAMES);
    const keys =
      tree.textOf(key) === tree.textOf(shape.item)
        ? batch
        : `${batch}.map(${callbackFor(context, shape, [key], indentation)})`;
    return `(${batch}) => ${receiverText(tree, command)}${methodLike(command, 'mGet')}(${keys})`;
  };
  const item = patternFor(tree, shape.item, (use) => !isSent(use) && !gone.some((each) => contains(each, use)));
  const pair = `[${item}, ${replies.length > 1 ? `[${replies.join(', ')}]` : replies.join()}]`;
  const helper = key ? readBatchesHelper(context) : readAheadHelper(context);
  const start = `for await (const ${pair} of ${helper}(${items}, `;
  const oneLine = `${start}${reader(margin)})) `;
  const isShort = oneLine.includes('\n') || margin.length + oneLine.length < style.width;
  const header = isShort
    ? oneLine
    : context.code(loop)`
        ${start}${reader(margin).replace(/ => .*/s, '')} =>
          ${reader(margin).replace(/^.*? => /s, '')}${style.trailingComma}
        )) `;
  return changeWith(risksOfReadingAhead(model, shape, moved), `Read the items in batches${key ? ', with MGET' : ''}`, [
    replace({ range: [loop.range[0], loop.body.range[0]] }, header),
    ...edits,
    ...removeStatements(tree, gone),
  ]);
}
