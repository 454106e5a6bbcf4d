/**
 * Whether every key of `key` fits `pattern`. In both, `*` stands for any text, so `cache:*` covers `cache:user:*`
 * and `cache:user:7`, but not `*:user`.
 */
export function patternCovers(pattern: string, key: string): boolean {
  const [head = '', ...rest] = pattern.split('*');
  const tail = rest.pop();
  if (tail === undefined) return key === head;
  if (!key.startsWith(head)) return false;
  let position = head.length;
  for (const piece of rest) {
    const found = key.indexOf(piece, position);
    if (found === -1) return false;
    position = found + piece.length;
  }
  return key.length - tail.length >= position && key.endsWith(tail);
}

/** Whether a pattern says anything about its keys: `*` and `*:*` do not. */
export function hasLiteralText(pattern: string): boolean {
  return /[\p{L}\p{N}]/u.test(pattern);
}

/** Of the patterns that cover any of the names, the one with the most literal text. */
export function mostSpecific(patterns: string[], names: string[]): string | undefined {
  const weight = (pattern: string): number => pattern.replaceAll('*', '').length + (pattern.includes('*') ? 0 : 0.5);
  return patterns
    .filter((pattern) => names.some((name) => patternCovers(pattern, name)))
    .sort((a, b) => weight(b) - weight(a))[0];
}
