import {
  ancestors,
  boundNames,
  contains,
  enclosingFunction,
  firstIndex,
  isInTryPart,
  type Lock,
  type Model,
  type Node,
  type Operation,
  type Tree,
} from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import { isAboutLock } from './held-work.js';

function indentOf({ text, lines }: Tree, node: Node): string | undefined {
  const before = text.slice(lines.startOf(lines.at(node.range[0]).line), node.range[0]);
  return before.trim() === '' ? before : undefined;
}

/** Where a statement's line ends, if nothing but a line comment follows it. */
function lineEndOf({ text, lines }: Tree, { range }: Node): number | undefined {
  const rest = text.slice(range[1], lines.startOf(lines.at(range[1]).line + 1)).replace(/\r?\n$/, '');
  return /^\s*(\/\/.*)?$/.test(rest) ? range[1] + rest.length : undefined;
}

function isUsedOutside(tree: Tree, statement: Node, moved: Node[]): boolean {
  if (statement.type !== 'VariableDeclaration') return statement.type.endsWith('Declaration');
  return statement.declarations
    .flatMap(({ id }) => boundNames(id))
    .flatMap((name) => tree.scopes.bindingOf(name) ?? [])
    .some((binding) => tree.scopes.referencesTo(binding).some((use) => !moved.some((each) => contains(each, use))));
}

/** Puts the statements between taking and releasing a lock in a `try`, and the release in its `finally`. */
export function wrapInFinally(model: Model, lock: Lock, release: Operation, step: Node): InlineFix | undefined {
  const { tree } = model;
  const last = ancestors(release.call).find((node) => node.type === 'ExpressionStatement');
  const block = last?.parent;
  if (!last || block?.type !== 'BlockStatement' || lock.releases.length > 1) return undefined;
  if (enclosingFunction(last) !== enclosingFunction(release.call) || isInTryPart(last, 'finalizer')) return undefined;

  const from = (offset: number): number => firstIndex<Node>(block.body, ({ range }) => range[1] > offset);
  const before = block.body.slice(from(lock.acquire.call.range[0]), from(last.range[0]));
  const taken = before.findLastIndex((statement) => {
    const test = statement.type === 'IfStatement' ? statement.test : undefined;
    return contains(statement, lock.acquire.call) || (!!test && isAboutLock(model, lock, test));
  });
  const work = before.slice(taken + 1);
  // Returning a variable does nothing that could tell whether the lock is still held.
  const next = block.body[from(last.range[1])];
  const result = next?.type === 'ReturnStatement' && next.argument?.type === 'Identifier' ? next : undefined;
  const moved = result && work.some((each) => isUsedOutside(tree, each, work)) ? [...work, result] : work;
  if (!work.some((each) => contains(each, step)) || work.some((each) => isUsedOutside(tree, each, moved)))
    return undefined;
  // `return promise` inside `try` would release before the promise settles, and indenting would change a template.
  const isReturnedEarly = work.some((each) => {
    return tree.all('ReturnStatement', each).some(({ argument }) => /Call|Chain/.test(argument?.type ?? ''));
  });
  const hasLongText = [...work, last].some((each) => {
    return [...tree.all('TemplateLiteral', each), ...tree.all('Literal', each)].some((text) =>
      tree.textOf(text).includes('\n'),
    );
  });
  if (isReturnedEarly || hasLongText) return undefined;

  const previous = before[taken];
  const start = previous ? lineEndOf(tree, previous) : block.range[0] + 1;
  const [workEnd, releaseEnd] = [lineEndOf(tree, work.at(-1) ?? last), lineEndOf(tree, last)];
  const end = moved.length > work.length && result ? lineEndOf(tree, result) : releaseEnd;
  const indent = indentOf(tree, last);
  if (!start || !workEnd || !releaseEnd || !end || indent === undefined) return undefined;

  const lineEnd = tree.text.includes('\r\n') ? '\r\n' : '\n';
  const outer = /^\s*/.exec(tree.text.slice(tree.lines.startOf(tree.lines.at(block.range[0]).line), block.range[0]));
  const level = indent.slice(outer?.[0].length) || '  ';
  const inside = (from: number, to: number): string =>
    tree.text
      .slice(from, to)
      .replace(/^\s*?(\r?\n)(?=[^\n]*\S)/, '$1')
      .replace(/\n(?=[^\r\n])/g, `\n${level}`);
  const gap = /^\s*\n\s*\n/.test(tree.text.slice(start, workEnd)) ? lineEnd : '';
  const line = (text: string): string => lineEnd + indent + text;
  const body = inside(start, workEnd) + inside(releaseEnd, end);
  return {
    safety: 'unsafe',
    description: 'Release in a `finally`. After a failure, the next caller gets the lock at once.',
    edits: [
      {
        range: [start, end],
        text: gap + line('try {') + body + line('} finally {') + inside(workEnd, releaseEnd) + line('}'),
      },
    ],
  };
}
