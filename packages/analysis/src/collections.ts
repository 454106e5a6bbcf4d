export function appendTo<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) appendTo(groups, keyOf(value), value);
  return groups;
}

/**
 * Remembers a function's result for as long as its argument lives. Give it a `Map` where the function does not outlive
 * its arguments, since large weak maps slow every garbage collection.
 */
export function memoize<K extends object, V>(
  compute: (key: K) => V,
  results: WeakMap<K, V> | Map<K, V> = new WeakMap(),
): (key: K) => V {
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute(key)));
    return result as V;
  };
}

/**
 * The same as `{ ...object, ...changes }`, for what the analysis makes by the thousand. In Node 20 each object that
 * starts with a spread gets a hidden class of its own, which slows all code that reads it.
 */
export function changed<T extends object>(object: T, changes: Partial<T>): T {
  return Object.assign({}, object, changes);
}
