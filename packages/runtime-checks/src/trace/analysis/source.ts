import fs from 'node:fs';
import {
  ancestors,
  callTaking,
  contains,
  enclosingFunction,
  isLoop,
  lastName,
  type Node,
  parse,
  type Tree,
  usesOf,
} from '@redislint/analysis';
import { findSuppressions, suppresses } from '@redislint/eslint-plugin/internal';
import type { Site } from '../site.js';

export interface Loop {
  /** Whether a pass waits for something, or only starts work. */
  awaits: boolean;
  /** `for … of`, `for … in` and a `for` that counts, as against `while`, which may poll or retry. */
  overItems: boolean;
  /** Whether what the site makes is put in a collection. */
  collects: boolean;
}

/** Whether `loop` runs a node inside it on each pass. */
function repeats(loop: Node, node: Node): boolean {
  if (loop.type === 'ForOfStatement' || loop.type === 'ForInStatement') return contains(loop.body, node);
  return isLoop(loop) && !(loop.type === 'ForStatement' && contains(loop.init, node));
}

function isCollected(tree: Tree, node: Node, loop: Node): boolean {
  const around = [node, ...ancestors(node, loop)];
  const value = around.find((each) => each.type === 'VariableDeclarator')?.init;
  return (value ? usesOf(tree, value) : around).some((use) => {
    const call = callTaking(use);
    if (call) return /^(push|add|set)$/.test(lastName(call) ?? '');
    return (
      use.parent?.type === 'AssignmentExpression' &&
      use.parent.left.type === 'MemberExpression' &&
      use.parent.right === use
    );
  });
}

function nodeAt(tree: Tree, offset: number, within: Node = tree.program): Node {
  const child = tree.childrenOf(within).find(({ range }) => range[0] <= offset && offset < range[1]);
  return child ? nodeAt(tree, offset, child) : within;
}

const offsetOf = (tree: Tree, { line, column }: Site): number => tree.lines.startOf(line) + column - 1;

function readTree(file: string): Tree | undefined {
  try {
    return parse(new TextDecoder().decode(fs.readFileSync(file)), file);
  } catch {
    // A source map may name a file that is not here, or that is not JavaScript.
    return undefined;
  }
}

/** The program's source files, read when a report needs them. */
export class Sources {
  private readonly trees = new Map<string, Tree | undefined>();

  /** The innermost loop around a site, within its own function. */
  loopAround(site: Site): Loop | undefined {
    const tree = this.tree(site.file);
    if (!tree) return undefined;
    const node = nodeAt(tree, offsetOf(tree, site));
    const owner = enclosingFunction(node);
    const loop = ancestors(node, owner).find((each) => repeats(each, node));
    if (!loop) return undefined;
    const waits = [...tree.all('AwaitExpression', loop), ...tree.all('YieldExpression', loop)];
    return {
      awaits: (loop.type === 'ForOfStatement' && loop.await) || waits.some((each) => enclosingFunction(each) === owner),
      overItems: loop.type === 'ForStatement' ? loop.update !== null : loop.type.startsWith('For'),
      collects: isCollected(tree, node, loop),
    };
  }

  /** Whether a `redislint-ignore` or `eslint-disable` comment covers a site. */
  isSuppressed(site: Site, rule: string): boolean {
    const tree = this.tree(site.file);
    if (!tree) return false;
    const suppressions = findSuppressions(tree);
    return suppressions.some((suppression) => suppresses(suppression, rule, offsetOf(tree, site)));
  }

  private tree(file: string): Tree | undefined {
    if (!this.trees.has(file)) this.trees.set(file, readTree(file));
    return this.trees.get(file);
  }
}
