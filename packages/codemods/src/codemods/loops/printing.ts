import { contains, type Identifier, type Node, type Operation, reindented, Tree } from '@redislint/analysis';
import { isCluster } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { commandAt } from '../commands.js';
import { narrowedIn, quoted } from '../effects.js';
import type { Shape } from './shape.js';

/** Whether any of the code uses a declared name. */
export function isUsedIn(tree: Tree, name: Identifier, code: (use: Node) => boolean): boolean {
  const binding = tree.scopes.bindingOf(name);
  return !!binding && tree.scopes.referencesTo(binding).some(code);
}

/** A name that means nothing else in a loop. All the loop's findings get the same, and so the same rewrite. */
export function nameIn(tree: Tree, loop: Node, wanted: string[]): string {
  const used = new Set(tree.all('Identifier', loop).map(({ name }) => name));
  return wanted.find((name) => !used.has(name)) ?? decline('no name is free for the batch');
}

export const BATCH_NAMES = ['batch', 'chunk', 'slice'];

/** A pattern without the names that some code does not use. Empty when it uses none. */
export function patternFor(tree: Tree, pattern: Node | null, code: (use: Node) => boolean): string {
  // A default or a computed key can use another name of the pattern.
  const isNeeded = (use: Node): boolean => code(use) || contains(pattern ?? undefined, use);
  if (pattern?.type === 'Identifier') return isUsedIn(tree, pattern, code) ? pattern.name : '';
  if (pattern?.type === 'ArrayPattern') {
    const elements = pattern.elements
      .map((each) => patternFor(tree, each, isNeeded))
      .join(', ')
      .replace(/[, ]+$/, '');
    return elements && `[${elements}]`;
  }
  if (pattern?.type !== 'ObjectPattern' || pattern.properties.some(({ type }) => type === 'RestElement')) {
    return pattern ? tree.textOf(pattern) : '';
  }
  const kept = pattern.properties.filter((each) => patternFor(tree, each.value as Node, isNeeded));
  return kept.length > 0 ? `{ ${kept.map((each) => tree.textOf(each)).join(', ')} }` : '';
}

/** The constants of the head that some code needs, directly or through each other. */
export function headFor(tree: Tree, { head }: Shape, code: (use: Node) => boolean): Shape['head'] {
  return head.reduceRight<Shape['head']>((kept, statement) => {
    const isUse = (use: Node): boolean => code(use) || kept.some((each) => contains(each, use));
    return statement.declarations.some(({ id }) => patternFor(tree, id, isUse)) ? [statement, ...kept] : kept;
  }, []);
}

/** `(item) => result`, with the constants that the result needs, to start on a line with some indentation. */
export function callbackFor(context: Context, shape: Shape, parts: Node[], margin: string, isAsync = false): string {
  const { tree, style } = context;
  const head = headFor(tree, shape, (use) => parts.some((each) => contains(each, use)));
  const item = patternFor(tree, shape.item, (use) => [...head, ...parts].some((each) => contains(each, use)));
  const inner = head.length > 0 ? margin + style.indent : margin;
  const list = parts.map(({ range }) => reindented(tree, range, inner)).join(', ');
  const isCalls = parts.every((each) => commandAt(context.model, each));
  const result = parts.length === 1 ? list : isCalls ? `Promise.all([${list}])` : `[${list}]`;
  const start = `${isAsync ? 'async ' : ''}(${item}) =>`;
  if (head.length === 0) return `${start} ${result}`;
  return style.code(margin)`
    ${start} {
      ${head.map(({ range }) => reindented(tree, range, inner)).join(style.eol + inner)}
      return ${result};
    }`;
}

/** Declines code that would not compile inside a callback, where a test's narrowing holds only for constants. */
export function checkNarrowing({ model, tree }: Context, { loop }: Shape, code: Node[]): void {
  const isConstant = (use: Node): boolean => {
    const binding = tree.scopes.bindingOf(use);
    return binding?.kind === 'const' || (binding?.kind === 'parameter' && tree.scopes.writesTo(binding).length === 0);
  };
  const lost = narrowedIn(model, code, loop, isConstant);
  if (lost)
    decline(
      `${quoted(model, lost)} is tested before the loop, which a callback would not know; put it in a constant first`,
    );
}

/** A command's call up to its method: `redis.` */
export function receiverText({ text }: Tree, { call, node }: Operation): string {
  return text.slice(call.range[0], node.range[0]);
}

/** Whether one command can stand for a batch of these: they are plain, on one client, and may span keys there. */
export function canMerge({ config, tree }: Context, { loop }: Shape, commands: Operation[], spansKeys = true): boolean {
  return commands.every((command) => {
    const { client, receiver, isRaw, method, call } = command;
    const isOneServer = client.topology !== 'mixed' && !isCluster(config, client);
    const isPlain = !isRaw && !method.endsWith('Buffer') && call.parent.type === 'AwaitExpression' && !client.own;
    const isShared =
      receiverText(tree, command) === receiverText(tree, commands[0] as Operation) &&
      !usesItem(tree, loop, receiver.node);
    return isPlain && isShared && (isOneServer || !spansKeys);
  });
}

export function usesItem(tree: Tree, loop: Node, code: Node): boolean {
  return tree
    .all('Identifier', code)
    .some((name) => contains(loop, tree.scopes.bindingOf(name)?.identifier ?? tree.program));
}
