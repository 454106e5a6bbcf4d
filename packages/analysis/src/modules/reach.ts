import { appendTo } from '../collections.js';
import { FileCache } from './file-cache.js';
import { locate } from './locate.js';

export const MENTION = /redis|valkey|@vercel\/kv/i;
export const SPECIFIER = /\b(?:from|import|require)[\s(]{0,9}['"]([^'"\n]{1,300})['"]/g;

function scan(text: string): { mentions: boolean; specifiers: string[] } {
  return { mentions: MENTION.test(text), specifiers: Array.from(text.matchAll(SPECIFIER), ([, name = '']) => name) };
}

const scans = new FileCache(scan);

/** The project's files that a file imports, as its text shows without being parsed. */
export function filesImportedBy(file: string): string[] {
  return scans.get(file)?.specifiers.flatMap((specifier) => locate(specifier, file) ?? []) ?? [];
}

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

/** The one of `targets` that a file's imports lead to, for `files` and what they import. No file is parsed. */
export function leadingTo(targets: string[], files: string[]): Map<string, string> {
  const importers = new Map<string, string[]>();
  const reached = new Set(targets.length > 0 ? files : []);
  for (const importer of reached) {
    for (const specifier of scans.get(importer)?.specifiers ?? []) {
      const file = locate(specifier, importer);
      if (!file) continue;
      reached.add(file);
      appendTo(importers, file, importer);
    }
  }
  const leads = new Map(targets.map((target) => [target, target]));
  for (const [file, target] of leads) {
    for (const importer of importers.get(file) ?? []) if (!leads.has(importer)) leads.set(importer, target);
  }
  return leads;
}
