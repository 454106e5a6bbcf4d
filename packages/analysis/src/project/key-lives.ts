import { appendTo, groupBy, memoize } from '../collections.js';
import { familyOf } from '../operations/keys.js';
import type { Key, Operation } from '../operations/types.js';
import { hasLiteralText, patternCovers } from '../specs/patterns.js';
import type { Identity } from '../values/identity.js';
import type { Text } from '../values/text.js';
import type { Project } from './project.js';

/** What a project does with the keys of one pattern. */
export interface KeyLife {
  /** One of its keys. */
  key: Key;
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

/** Whether a command can give a TTL to a key that has none. EXPIRE with GT or XX cannot. */
export function givesTtl({ expiry, traits, condition }: Operation): boolean {
  if (expiry.kind === 'none' || expiry.kind === 'keep') return false;
  return !traits.expires || (condition !== 'GT' && condition !== 'XX');
}

/** Whether a command can make one of its keys. */
export function makesKey({ traits, keys, name }: Operation, key: Text): boolean {
  const isAt = (index: number): boolean => keys[index]?.pattern === key.pattern;
  if (/^(rename(nx)?|copy|smove|b?lmove|b?rpoplpush)$/.test(name)) return isAt(1);
  return traits.creates || (/store$|^(pfmerge|bitop|bitfield|xgroup)$|\./.test(name) && isAt(0));
}

function lifeFrom(key: Key, operations: Operation[]): KeyLife {
  return {
    key,
    operations,
    writes: operations.filter((each) => makesKey(each, key)),
    reads: operations.filter(({ traits }) => traits.pops || (!traits.writes && !traits.runsScript)),
    timings: operations.filter(givesTtl),
    deletes: operations.filter(({ traits, name }) => traits.deletes || name === 'getdel'),
    isScripted: operations.some(({ script }) => script && !script.body),
  };
}

/** The life of each key pattern, in the order of first use. A key of which no text is known stands alone. */
export const livesOf = memoize((project: Project): Map<string | Identity, KeyLife> => {
  const lives = new Map<string | Identity, KeyLife>();
  for (const key of project.operations.flatMap(({ keys }) => keys))
    if (!lives.has(familyOf(key))) lives.set(familyOf(key), lifeFrom(key, project.operationsOn(key)));
  return lives;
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

/** The operations of a file whose key may be any, since neither they nor a caller show any of its text. */
export const unnamedIn = memoize((project: Project) =>
  groupBy(
    project.operations.filter(({ keys }) => keys.some(({ pattern }) => !hasLiteralText(pattern))),
    ({ via }) => via[0].tree,
  ),
);
