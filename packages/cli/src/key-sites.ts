import type { KeySite } from '@redislint/eslint-plugin';
import { relativePath } from './files/paths.js';
import { printable } from './terminal.js';

export function describeSite({ file, line, command }: KeySite): string {
  return printable(`${relativePath(file)}:${line} ${command.toUpperCase()}`);
}
