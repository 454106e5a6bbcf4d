import { closest, distance } from 'fastest-levenshtein';

const MAX_LISTED = 12;

function nearest(name: string, known: readonly string[]): string | undefined {
  const typed = name.toLowerCase();
  const best = closest(typed, known);
  const slips = Math.min(Math.max(2, typed.length / 3), typed.length / 2);
  if (best && distance(typed, best.toLowerCase()) <= slips) return best;
  // Such as `redis/no-keys` and `stampede`.
  const partial = known.filter((each) => typed.endsWith(`/${each}`) || (typed.length > 3 && each.includes(typed)));
  return partial.length === 1 ? partial[0] : undefined;
}

/** The message for a name that is not one of `known`. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const [unknown, near] = [`unknown ${kind} ${JSON.stringify(name)}`, nearest(name, known)];
  if (near) return `${unknown}; did you mean ${JSON.stringify(near)}?`;
  return known.length <= MAX_LISTED ? `${unknown}; it is none of ${known.join(', ')}` : unknown;
}
