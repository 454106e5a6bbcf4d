import { appendTo, groupBy, memoize } from '../collections.js';
import { familyOf } from '../operations/keys.js';
import type { Key, Operation } from '../operations/types.js';
import { hasLiteralText, patternCovers } from '../specs/patterns.js';
import type { Expression } from '../values/expression.js';
import type { Identity } from '../values/identity.js';
import type { Text } from '../values/text.js';
import type { Project } from './project.js';

/** One key of one operation. A key that is one of several has a use for each. */
export interface KeyUse {
  operation: Operation;
  key: Key;
}

/** What a project does with the keys of one pattern. */
export interface KeyLife {
  /** One of its keys. */
  key: Key;
  uses: KeyUse[];
  operations: Operation[];
  /** Those that can make the key. */
  writes: Operation[];
  reads: Operation[];
  /** Those that give it a TTL, or may. */
  timings: Operation[];
  deletes: Operation[];
  /** A script that is out of sight is given the key, and may do anything to it. */
  isScripted: boolean;
}

/** More patterns than this with one beginning are generated, and comparing each with all would be quadratic. */
const MAX_ALIKE = 200;
const MAX_CHOICES = 3;

/** Whether a command can give a TTL to a key that has none. EXPIRE with GT or XX cannot. */
export function givesTtl({ expiry, traits, condition }: Operation): boolean {
  if (expiry.kind === 'none' || expiry.kind === 'keep') return false;
  return !traits.expires || (condition !== 'GT' && condition !== 'XX');
}

/** Whether a command can make one of its keys. */
export function makesKey({ operation: { traits, keys, name, condition }, key }: KeyUse): boolean {
  const isAt = (index: number): boolean => keys[index]?.node === key.node;
  if (/^(rename(nx)?|copy|smove|b?lmove|b?rpoplpush)$/.test(name)) return isAt(1);
  return traits.creates
    ? condition !== 'XX'
    : /store$|^(pfmerge|bitop|bitfield|xgroup|restore)$|\./.test(name) && isAt(0);
}

/** The texts of a value that is one of several: the branches of a choice, or what a function returns. */
export function alternativesOf(project: Project, value: Expression, depth = MAX_CHOICES): Text[] {
  const text = value.text();
  if (hasLiteralText(text.pattern) || depth === 0) return [text];
  const choice = value.definition();
  const { node } = choice;
  const branches =
    node.type === 'ConditionalExpression'
      ? [choice.at(node.consequent), choice.at(node.alternate)]
      : node.type === 'CallExpression'
        ? project.calleesOf(choice).flatMap((fn) => fn.tree.returnedBy(fn.node).map((each) => fn.at(each)))
        : [];
  const texts = branches.slice(0, MAX_CHOICES * 2).flatMap((each) => alternativesOf(project, each, depth - 1));
  return texts.some(({ pattern }) => hasLiteralText(pattern)) ? texts : [text];
}

function lifeFrom(key: Key, uses: KeyUse[]): KeyLife {
  const operations = [...new Set(uses.map(({ operation }) => operation))];
  return {
    key,
    uses,
    operations,
    writes: [...new Set(uses.filter(makesKey).map(({ operation }) => operation))],
    reads: operations.filter(({ traits }) => traits.pops || (!traits.writes && !traits.runsScript)),
    timings: operations.filter(givesTtl),
    deletes: operations.filter(({ traits, name }) => traits.deletes || name === 'getdel'),
    isScripted: operations.some(({ script }) => script && !script.body),
  };
}

/** The life of each key pattern, in the order of first use. A key of which no text is known stands alone. */
export const livesOf = memoize((project: Project): Map<string | Identity, KeyLife> => {
  const uses = project.operations.flatMap((operation) =>
    operation.keys.flatMap((given): KeyUse[] => {
      const texts = hasLiteralText(given.pattern) ? [] : alternativesOf(project, given.expression);
      if (!texts.some(({ pattern }) => hasLiteralText(pattern))) return [{ operation, key: given }];
      return texts.map((text) => ({ operation, key: { ...text, node: given.node, isList: given.isList } }));
    }),
  );
  const families = [...groupBy(uses, ({ key }) => familyOf(key))];
  return new Map(families.map(([family, all]) => [family, lifeFrom((all[0] as KeyUse).key, all)]));
});

export function lifeOf(project: Project, key: Key): KeyLife {
  return livesOf(project).get(familyOf(key)) ?? lifeFrom(key, []);
}

const overlapsIn = memoize((project: Project): Map<KeyLife, KeyLife[]> => {
  const headOf = ({ key }: KeyLife): string => key.pattern.split('*', 1)[0] ?? '';
  const named = [...livesOf(project).values()].filter(({ key }) => hasLiteralText(key.pattern));
  const open = named.filter(({ key }) => key.pattern.includes('*'));
  const [byHead, overlaps] = [groupBy(open, headOf), new Map<KeyLife, KeyLife[]>()];
  for (const life of named) {
    const head = headOf(life).slice(0, MAX_ALIKE);
    for (let length = 0; length <= head.length; length++) {
      for (const wider of byHead.get(head.slice(0, length))?.slice(0, MAX_ALIKE) ?? []) {
        if (wider === life || !patternCovers(wider.key.pattern, life.key.pattern)) continue;
        appendTo(overlaps, life, wider);
        appendTo(overlaps, wider, life);
      }
    }
  }
  return overlaps;
});

/** The life of a key's pattern, and of those that may name the same keys: `user:*` and `user:*:cart`. */
export function livesAround(project: Project, key: Key): KeyLife[] {
  const life = lifeOf(project, key);
  return [life, ...(overlapsIn(project).get(life) ?? []).slice(0, MAX_ALIKE)];
}

/** The uses whose key may be any, since neither they nor a caller show any of its text. */
export const unnamedUsesOf = memoize((project: Project): KeyUse[] =>
  [...livesOf(project).values()].flatMap(({ key, uses }) => (hasLiteralText(key.pattern) ? [] : uses)),
);

/** The files with an EXPIRE whose key may be any. */
export const filesExpiringAnyKey = memoize(
  (project: Project) =>
    new Set(unnamedUsesOf(project).flatMap(({ operation }) => (operation.traits.expires ? operation.via[0].tree : []))),
);
