import { type Comment, FileCache, type Node, parse, type Range, SourceError, type Tree } from '@redislint/analysis';
import type { Finding, Suppression } from './finding.js';
import { rules as catalogue } from './rules/index.js';

const MAY_SUPPRESS = /redislint-ignore|eslint-disable/;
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
  if (!MAY_SUPPRESS.test(tree.text)) return [];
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

/** None for a text that does not parse. */
export function suppressionsIn(text: string, file: string): Suppression[] {
  try {
    return MAY_SUPPRESS.test(text) ? findSuppressions(parse(text, file)) : [];
  } catch (error) {
    if (error instanceof SourceError) return [];
    throw error;
  }
}

const suppressionsOnDisk = new FileCache(suppressionsIn);

/**
 * Splits a file's findings, in source order, by whether a comment covers them: at their own place, or in the
 * wrapper that they go through. `ran` names the rules that were run.
 */
export function applySuppressions(
  tree: Tree,
  all: Finding[],
  ran: string[],
): { findings: Finding[]; suppressed: Finding[]; suppressions: Suppression[] } {
  const suppressions = findSuppressions(tree);
  // Nothing is known of a rule that was not run, or of a runtime check.
  const isIdle = (rule: string): boolean =>
    rule.startsWith('trace/') || (!ran.includes(rule) && catalogue.some(({ name }) => name === rule));
  for (const each of suppressions) each.used = each.rules.some(isIdle);

  const [findings, suppressed]: [Finding[], Finding[]] = [[], []];
  for (const finding of all.toSorted((a, b) => a.range[0] - b.range[0])) {
    const wrappers = finding.related.filter(({ role }) => role === 'via');
    const hiding = [{ file: tree.file, range: finding.range }, ...wrappers].flatMap(({ file, range }) => {
      const comments = file === tree.file ? suppressions : (suppressionsOnDisk.get(file) ?? []);
      return comments.filter((each) => suppresses(each, finding.rule, range[0]));
    });
    for (const each of hiding) each.used = true;
    (hiding.length > 0 ? suppressed : findings).push(finding);
  }
  return { findings, suppressed, suppressions };
}
