import fs from 'node:fs';
import path from 'node:path';
import { foldersUp, LIBRARIES, type Range } from '@redislint/analysis';
import { isTypeScript } from './kinds.js';
import type { Fault, State } from './step.js';
import { tsconfigFor } from './tsconfig.js';
import type { Types } from './types.js';
import { pairUp, type Version } from './version.js';

/** Whether the project checks a file's types, and has installed its dependencies. */
function isTyped({ path: file, source }: Version): boolean {
  const isInstalled = (name: string): boolean =>
    [...foldersUp(file)].some((folder) => fs.existsSync(path.join(folder, 'node_modules', name)));
  const config = ['typescript', ...Object.values(LIBRARIES).flatMap(({ packages }) => packages)].some(isInstalled)
    ? tsconfigFor(file)
    : undefined;
  return !!config && (isTypeScript(file) || !!config.options.checkJs || source.includes('@ts-check'));
}

/** The type errors that a later state adds, in the files that changed and in those that see other types of them. */
export function typeFaults(before: State, after: State): Fault[] {
  const textBefore = ({ path: file, original }: Version): string | undefined =>
    before.versions.get(file)?.text ?? original.text;
  const changed = after.read(() =>
    [...after.versions.values()].filter((each) => each.text !== (textBefore(each) ?? '') && isTyped(each)),
  );
  const edited = changed.map((each) => each.path);
  const created = changed.flatMap((each) => (textBefore(each) ? [] : each.path));
  const ask = <T>(state: State, files: string[], question: (types: Types, file: string) => T): T[] =>
    state.read(() => files.map((file) => question(state.types, file)));

  // Each change of state costs a new program, so a state is asked about all the files at once.
  const old = edited.filter((file) => !created.includes(file));
  const was = ask(before, old, (types, file) => types.declarationsOf(file));
  const is = ask(after, old, (types, file) => types.declarationsOf(file));
  const altered = old.filter((_, index) => was[index] !== is[index]);
  const files = [...new Set([...edited, ...ask(after, altered, (types, file) => types.loadUsersOf(file)).flat()])];
  const errors = ask(after, files, (types, file) => types.errorsIn(file));

  return files.flatMap((file, index) => {
    const now = errors[index] ?? [];
    const earlier = now.length > 0 && !created.includes(file) ? before.read(() => before.types.errorsIn(file)) : [];
    const steps = after.versions.get(file)?.steps.slice(before.versions.get(file)?.steps.length) ?? [];
    const back = (range: Range): Range => steps.reduceRight((each, step) => step.before(each), range);
    const forth = (range: Range): Range => steps.reduce((each, step) => step.after(each), range);
    const known = pairUp(earlier, now, [
      ({ code, range }, isAfter) => `${code} ${back(isAfter ? range : forth(range))[0]}`,
      ({ message }) => message,
    ]);
    const where = edited.includes(file) ? '' : ` to ${path.basename(file)}`;
    return now.flatMap((error) => {
      const reason = `it would add a type error${where}: ${error.message.replace(/\.$/, '')}`;
      return known.has(error) ? [] : { path: file, ranges: [back(error.range)], reason };
    });
  });
}
