import fs from 'node:fs';
import { isSourceFile } from '@redislint/analysis';
import { keyLiteralsIn } from '@redislint/runtime-checks';
import { runCheck } from './check/run.js';
import { select } from './selection.js';

/** The key patterns in the source under the current folder, which show the parts of a real key that are fixed. */
export async function keysInSource(): Promise<string[]> {
  // A folder such as `/` is no project, and would take long to read.
  if (!fs.readdirSync('.').some((name) => name === 'package.json' || isSourceFile(name))) return [];
  const selection = await select([], {});
  const { keyMap, checked } = runCheck(selection, { needsKeyMap: true });
  const literals = checked.flatMap((file) => keyLiteralsIn(selection.read(file).text));
  return [...new Set([...(keyMap?.keys.map(({ pattern }) => pattern) ?? []), ...literals])];
}
