import { FileCache } from './file-cache.js';
import { locate } from './locate.js';

export const MENTION = /redis|valkey|@vercel\/kv/i;
const SPECIFIER = /\b(?:from|import|require)[\s(]{0,9}['"]([^'"\n]{1,300})['"]/g;

function scan(text: string): { mentions: boolean; specifiers: string[] } {
  return { mentions: MENTION.test(text), specifiers: Array.from(text.matchAll(SPECIFIER), ([, name = '']) => name) };
}

const scans = new FileCache(scan);

/** Whether a text, or any file that its imports lead to, mentions Redis or one of these modules. No file is parsed. */
export function reachesRedis(text: string, file: string, modules: string[]): boolean {
  const reached = new Map([[file, scan(text)]]);
  for (const [importer, { mentions, specifiers }] of reached) {
    if (mentions || specifiers.some((specifier) => modules.includes(specifier))) return true;
    for (const specifier of specifiers) {
      const target = locate(specifier, importer);
      const scanned = target && !reached.has(target) && scans.get(target);
      if (scanned) reached.set(target, scanned);
    }
  }
  return false;
}
