import { awaitOf, contains, lastName, type Node } from '@redislint/analysis';
import { type Model } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import { type Effects, effectsOf } from './effects.js';
import { changesData, mayShareKey, removes } from './order.js';
import { affects, isOwnedBy, mayAlias, type Place } from './places.js';
import { commandsOf, headerOf, type Shape } from './shape.js';

/** What the two halves of a loop do, apart from their commands and the variables of one pass. */
export interface Halves {
  head: Effects;
  tail: Effects;
}

/** A short name for a call or a place. */
export function named({ tree }: Model, node: Node): string {
  const isCall = node.type === 'CallExpression' || node.type === 'NewExpression';
  const text = tree.textOf(isCall ? node.callee : node);
  return `\`${/^[^\n]{1,40}$/.test(text) ? text : (lastName(node) ?? '…')}${isCall ? '()' : ''}\``;
}

function checkVariables(model: Model, { carried }: Shape, { head, tail }: Halves): void {
  const fed = tail.writes.find((write) => head.reads.some((read) => affects(write, read) || mayAlias(write, read)));
  if (fed) decline(`a pass depends on an earlier one through ${named(model, fed.node)}`);
  const isCarried = ({ root, isAssigned }: Place): boolean => !!isAssigned && carried.some((each) => each === root);
  const uses = [...tail.reads, ...tail.writes];
  const early = head.writes.find((write) => !isCarried(write) && uses.some((use) => affects(write, use)));
  if (early) decline(`${named(model, early.node)} is changed before the command and used after it`);
}

function checkCommands(model: Model, shape: Shape, { tail }: Halves): void {
  const { sends, dependents, exits, pauses } = shape;
  const commands = commandsOf(shape);
  if (commands.some(changesData)) {
    if (exits.length > 0) decline('the loop can end early, and a batch would also write the items after that');
    if (pauses.length > 0) decline('each write is followed by other work, which sets its order and pace');
    if (dependents[0])
      decline(
        `${dependents[0].name.toUpperCase()} has to follow the write of its own pass, before the next pass starts`,
      );
  }
  const feeds = dependents.find((each) => {
    return (
      changesData(each) && !removes(each) && !each.traits.expires && commands.some((read) => mayShareKey(read, each))
    );
  });
  if (feeds) decline(`a pass may read what an earlier one wrote with ${feeds.name.toUpperCase()}`);
  const lastWrite = sends.findLast((send) => send.commands.some(changesData))?.wait;
  const check = lastWrite && [...tail.throwers, ...tail.unknown].find(({ range }) => range[1] <= lastWrite.range[0]);
  if (check) decline(`${named(model, check)} comes before a write, and may throw to keep it from being made`);
}

/** A callback of `.then()` or `.catch()` runs with its reply, and so only after the last pass has sent its commands. */
function checkCallbacks(model: Model, shape: Shape): void {
  const { tree } = model;
  const { loop, tail } = shape;
  const waits = shape.sends.map(({ wait }) => wait);
  const sends = commandsOf(shape).map(({ call }) => call);
  const linksIn = (wait: Node): string[] =>
    tree.all('CallExpression', wait).flatMap((call) => (awaitOf(call) === wait && lastName(call)) || []);
  const chains = waits.filter((wait) => linksIn(wait).some((name) => /^(then|catch|finally)$/.test(name)));
  if (chains.length === 0) return;
  const late = effectsOf(model, chains, { skip: sends, sends });
  const prompt = effectsOf(model, [loop, ...sends], { loop, skip: [...tail, ...waits], sends, prepares: true });
  const meets = (reads: Place[]) => (write: Place) =>
    !isOwnedBy(tree, loop.body, write) && reads.some((read) => affects(write, read));
  const isPerPass = ({ root }: Place): boolean => typeof root === 'object' && root.scope === loop;
  const shared =
    late.writes.find(meets(prompt.reads)) ?? prompt.writes.filter((each) => !isPerPass(each)).find(meets(late.reads));
  if (shared) decline(`a callback on the reply shares ${named(model, shared.node)} with the later passes`);
  const mayStop = chains.some((wait) => linksIn(wait).includes('then')) && (late.throwers[0] ?? late.unknown[0]);
  if (mayStop && commandsOf(shape).some(changesData))
    decline('a callback on the reply may throw to keep the later items from being written');
}

/** Declines a loop whose passes cannot all be prepared before the first reply is in. */
export function independentHalves(model: Model, shape: Shape): Halves {
  const { tree } = model;
  const { loop } = shape;
  const waits = shape.sends.map(({ wait }) => wait);
  const sends = [...commandsOf(shape), ...shape.dependents].map(({ call }) => call);
  const head = effectsOf(model, shape.tail.length > 0 ? [loop, ...waits] : [loop], {
    loop,
    skip: shape.tail,
    sends,
    prepares: true,
  });
  const tail = effectsOf(model, shape.tail, { skip: waits, sends });

  for (const wait of waits) {
    const { reads } = effectsOf(model, [wait], { sends });
    const late = tail.writes.find(
      (write) => write.node.range[1] < wait.range[0] && reads.some((read) => affects(write, read)),
    );
    if (late) decline(`a pass depends on an earlier reply through ${named(model, late.node)}`);
  }
  if (head.clocks.some((clock) => loop.type !== 'ForOfStatement' && contains(headerOf(loop), clock)))
    decline('the loop runs against the clock');
  const sentAt = waits[0]?.range[1] ?? 0;
  const clocks = [...head.clocks, ...tail.clocks].filter((clock) => !waits.some((wait) => contains(wait, clock)));
  if (clocks.some(({ range }) => range[0] < sentAt) && clocks.some(({ range }) => range[0] >= sentAt))
    decline('the loop times each command');
  const hoisted = tree.all('VariableDeclaration', loop).find(({ kind }) => kind !== 'const' && kind !== 'let');
  if (hoisted && (shape.tail.length > 0 || hoisted.kind !== 'var'))
    decline(`a variable is declared with \`${hoisted.kind}\`, so its life would change`);

  const isShared = (write: Place): boolean => {
    const isCounter = typeof write.root === 'object' && write.root.scope.type === 'ForStatement';
    return isCounter || !isOwnedBy(tree, loop.body, write);
  };
  const halves = {
    head: { ...head, writes: head.writes.filter(isShared) },
    tail: { ...tail, writes: tail.writes.filter(isShared) },
  };
  checkVariables(model, shape, halves);
  checkCommands(model, shape, halves);
  checkCallbacks(model, shape);
  return halves;
}
