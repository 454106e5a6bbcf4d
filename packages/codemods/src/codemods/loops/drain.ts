import {
  type Loop,
  type Node,
  type Operation,
  printingOf,
  removeStatements,
  replace,
  siblingsOf,
  spellingOf,
  statementsIn,
  versionIs,
} from '@redislint/analysis';
import { type Change, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';

/** The most that a loop takes: the `n` of `i < n`, or of `items.length < n` where each pass adds one to an empty list. */
function limitOf({ tree }: Context, loop: Loop, rest: Node[]): Node | undefined {
  const test = 'test' in loop && loop.type !== 'DoWhileStatement' ? loop.test : undefined;
  if (test?.type !== 'BinaryExpression' || test.operator !== '<') return undefined;
  const counter = tree.textOf(test.left);
  if (loop.type === 'ForStatement') {
    const isCounted =
      [loop.init, loop.update].map((each) => each && tree.textOf(each)).join('; ') ===
      `let ${counter} = 0; ${counter}++`;
    return isCounted && tree.all('Identifier', loop.body).every(({ name }) => name !== counter)
      ? test.right
      : undefined;
  }
  const list = counter.replace(/\.length$/, '');
  const siblings = siblingsOf(loop) ?? [];
  const before = siblings[siblings.indexOf(loop) - 1];
  const isEmpty =
    before?.type === 'VariableDeclaration' &&
    tree.textOf(before).startsWith(`const ${list}`) &&
    /= \[\];?$/.test(tree.textOf(before));
  return isEmpty && rest.filter((each) => tree.textOf(each).startsWith(`${list}.push(`)).length === 1
    ? test.right
    : undefined;
}

function popWithCount({ tree }: Context, { client, call, node, name }: Operation, count: string): string {
  const { popCountExceptIn: except } = printingOf(client);
  const isRenamed = except && (name !== 'spop' || !versionIs(client, except));
  const [type] = call.typeArguments?.params ?? [];
  const method = isRenamed ? `${name[0]}PopCount` : tree.textOf(node);
  const types =
    spellingOf(client).serializes && /\.[cm]?tsx?$/.test(tree.file)
      ? `<Array<${type ? tree.textOf(type) : 'string'}>>`
      : '';
  return `await ${tree.text.slice(call.range[0], node.range[0])}${method}${types}(${tree.textOf(call.arguments[0] as Node)}, ${count})`;
}

/** Turns `while (…) { const item = await lpop(key); if (!item) break; … }` into a loop over one pop with a count. */
export function popAtOnce(context: Context, loop: Loop, command: Operation): Change {
  const { tree } = context;
  const [taking, stop, ...rest] = statementsIn(loop.body);
  const declarator = command.call.parent.parent as Node;
  const item =
    declarator.type === 'VariableDeclarator' && declarator.parent === taking ? tree.textOf(declarator.id) : undefined;
  const stopsWhenEmpty =
    !!stop &&
    [`!${item}`, `${item}===null`, `${item}==null`].some(
      (test) => tree.textOf(stop).replace(/[\s{};]/g, '') === `if(${test})break`,
    );
  const limit = limitOf(context, loop, rest);
  const leavesEarly = (['Break', 'Return', 'Throw', 'Continue'] as const).some((kind) =>
    rest.some((each) => tree.all(`${kind}Statement`, each).length > 0),
  );
  if (!taking || !item || !/^[\w$]+$/.test(item) || !stopsWhenEmpty || !limit || leavesEarly || command.isRaw) {
    decline(
      'how many items to pop at once is your choice, and those after a failure would be lost',
      context.code()`const items = (${popWithCount(context, command, '100')}) ?? [];`,
    );
  }
  return {
    safety: 'unsafe',
    description: `Pop the items with one ${command.name.toUpperCase()}: if handling one throws, those after it are already gone from Redis`,
    edits: [
      replace(
        { range: [loop.range[0], loop.body.range[0]] },
        `for (const ${item} of (${popWithCount(context, command, tree.textOf(limit))}) ?? []) `,
      ),
      ...removeStatements(context.tree, [taking, stop]),
    ],
  };
}
