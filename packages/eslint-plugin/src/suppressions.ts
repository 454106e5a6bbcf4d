import type { Comment, Node, Range, Tree } from '@redislint/analysis';
import type { Suppression } from './finding.js';
import { rules as catalogue } from './rules/index.js';

const DIRECTIVE =
  /^[\s*]*(redislint-ignore|eslint-(?:disable-next-line|disable-line|disable|enable))(?:\s+([^]*?))??(?:\s+-{2,}(?:\s+([^]*?))?)?\s*$/;

/** The statement after a comment, or inside an expression the part after it. */
function nodeAfter(tree: Tree, { range: [start, end] }: Comment): Range {
  let children = tree.childrenOf(tree.program);
  for (let inner: Node | undefined; (inner = children.find(({ range }) => range[0] <= start && end <= range[1]));) {
    children = tree.childrenOf(inner);
  }
  const [next] = children.filter(({ range }) => range[0] >= end).sort((a, b) => a.range[0] - b.range[0]);
  return next ? [next.range[0], next.range[1]] : [end, end];
}

function coverOf(tree: Tree, directive: string, comment: Comment): Range {
  if (directive === 'redislint-ignore') return nodeAfter(tree, comment);
  if (directive === 'eslint-disable') return [comment.range[0], tree.text.length];
  const line = tree.lines.at(comment.range[1]).line + (directive.endsWith('next-line') ? 1 : 0);
  return [tree.lines.startOf(line), tree.lines.startOf(line + 1)];
}

/** The comments that switch redislint's rules off, none of them marked as used yet. */
export function findSuppressions(tree: Tree): Suppression[] {
  if (!/redislint-ignore|eslint-disable/.test(tree.text)) return [];
  let found: Suppression[] = [];
  for (const comment of tree.comments) {
    const [, directive, list = '', reason] = DIRECTIVE.exec(comment.value) ?? [];
    const isLineComment = tree.text.startsWith('//', comment.range[0]);
    if (!directive || (isLineComment && /able$/.test(directive))) continue;
    const kind = directive === 'redislint-ignore' ? directive : 'eslint-disable';
    const names = list.split(/[\s,'"]+/).filter(Boolean);
    const rules = names
      .filter((name) => kind !== 'eslint-disable' || name.startsWith('redis/'))
      .map((name) => name.replace(/^redis\//, ''));
    if (names.length > 0 && rules.length === 0) continue;
    if (directive !== 'eslint-enable') {
      found.push({
        ...tree.lines.place(comment.range),
        kind,
        rules,
        reason,
        covers: coverOf(tree, directive, comment),
        used: false,
      });
      continue;
    }
    // An enable ends the open disables, which go on for the rules that it does not name.
    found = found.flatMap((each) => {
      if (
        each.covers[0] !== each.range[0] ||
        each.covers[1] <= comment.range[0] ||
        tree.text.slice(...each.range).includes('-line')
      )
        return [each];
      const disabled = each.rules.length > 0 ? each.rules : catalogue.map(({ name }) => name);
      const still = rules.length > 0 ? disabled.filter((rule) => !rules.includes(rule)) : [];
      return [
        { ...each, covers: [each.covers[0], comment.range[0]] },
        ...(still.length > 0 ? [{ ...each, rules: still }] : []),
      ];
    });
  }
  return found;
}

export function suppresses({ rules, covers }: Suppression, rule: string, offset: number): boolean {
  return covers[0] <= offset && offset < covers[1] && (rules.length === 0 || rules.includes(rule));
}
