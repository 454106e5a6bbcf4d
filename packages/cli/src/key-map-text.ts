import { groupBy } from '@redislint/analysis';
import { type KeyEntry, type KeySite } from '@redislint/eslint-plugin/internal';
import { relativePath } from './files/paths.js';
import { printable } from './terminal.js';

/** The entries of each server, with a title if there are several. */
export function byServer(keys: KeyEntry[]): { title?: string; entries: KeyEntry[] }[] {
  const groups = groupBy(keys, ({ server }) => server);
  return Array.from(groups, ([server = 'clients made out of sight', entries]) => ({
    title: groups.size > 1 ? printable(`On ${server}`) : undefined,
    entries,
  }));
}

export function describeSite({ file, line, command }: KeySite): string {
  return printable(`${relativePath(file)}:${line} ${command.toUpperCase()}`);
}
