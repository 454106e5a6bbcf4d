import { createHash } from 'node:crypto';
import { memoize, type Node, type Place, type Tree, unwrap } from '@redislint/analysis';

const callsByRange = memoize((tree: Tree) => {
  const calls = [...tree.all('NewExpression'), ...tree.all('CallExpression')];
  return new Map<string, Node>(
    calls.flatMap((call) => {
      const callee = unwrap(call.callee);
      const name = callee.type === 'MemberExpression' ? callee.property : callee;
      return (name.type === 'CallExpression' ? [call] : [call, name]).map(({ range }) => [range.join(), call] as const);
    }),
  );
});

/** The whole call that a finding is about, where it marks only the function's name. One on a comment has none. */
export function codeAt(tree: Tree, { range }: Pick<Place, 'range'>): Node | undefined {
  return callsByRange(tree).get(range.join());
}

const isScope = ({ type }: Node): boolean => /^(Class|Function|ArrowFunction)(Declaration|Expression)$/.test(type);

/** The names and values in some code, in order: what no formatter changes. Nested functions are not part of it. */
function wordsOf(tree: Tree, node: Node | null | undefined): string[] {
  if (!node || isScope(node)) return [];
  if (node.type === 'Literal') return [String(node.value)];
  if (node.type === 'TemplateElement') return [node.value.cooked ?? ''];
  if (node.type === 'Identifier' || node.type === 'PrivateIdentifier') return [node.name];
  const children = tree.childrenOf(node).sort((a, b) => a.range[0] - b.range[0]);
  return children.flatMap((child) => wordsOf(tree, child));
}

/** A function or class goes by its own name, else by what holds it, such as `app.get('/users', …)`. */
function namingNodes(scope: Node): (Node | null | undefined)[] {
  const holder = scope.parent;
  if ('id' in scope && scope.id) return [scope.id];
  if (holder?.type === 'VariableDeclarator') return [holder.id];
  if (holder?.type === 'AssignmentExpression') return [holder.left];
  if (holder?.type !== 'CallExpression') return holder && 'key' in holder ? [holder.key] : [];
  const { callee } = holder;
  const literals = holder.arguments.slice(0, 1).filter(({ type }) => type === 'Literal');
  return [callee.type === 'MemberExpression' ? callee.property : callee, ...literals];
}

/**
 * What tells each of a file's findings from the others wherever its lines move and however they are formatted: its
 * rule, the names of the functions around it, the words of its code, and which repeat of all that it is.
 * Baselines store these, so a change here needs a new version of their format.
 */
export function fingerprints(tree: Tree, findings: { rule: string; range: Place['range'] }[]): string[] {
  const repeats = new Map<string, number>();
  return findings.map((finding) => {
    const code = codeAt(tree, finding);
    const nodes = [code] as (Node | null | undefined)[];
    for (let outer = code?.parent; outer; outer = outer.parent) if (isScope(outer)) nodes.push(...namingNodes(outer));
    // A template's lines may be indented anew.
    const words = nodes.flatMap((node) => wordsOf(tree, node)).map((word) => word.replace(/\s*\n\s*/g, '\n'));
    const identity = JSON.stringify([finding.rule, ...words]);
    const repeat = (repeats.get(identity) ?? 0) + 1;
    repeats.set(identity, repeat);
    return createHash('sha256').update(`${identity}${repeat}`).digest('hex').slice(0, 16);
  });
}

/** The fingerprint of every finding that a rule could have in a file. An entry with any other has lost its code. */
export function fingerprintsOfCalls(tree: Tree, rule: string): Set<string> {
  const calls = [...new Set(callsByRange(tree).values())];
  return new Set(
    fingerprints(
      tree,
      calls.map(({ range }) => ({ rule, range })),
    ),
  );
}
