import fs from 'node:fs';
import path from 'node:path';
import { type Config, CONFIG_FILE, parseConfig } from '@redislint/eslint-plugin/internal';
import { applyEdits, modify } from 'jsonc-parser';
import { readSource } from '../files/source.js';
import { replaceFile } from '../files/write.js';

/** The file that a configuration came from, or else a new one in `folder`. */
export function configFileOf(config: Config, folder: string): string {
  return path.join(config.root ?? folder, CONFIG_FILE);
}

/** Adds a key's TTL to a configuration file, keeping its comments and its form. */
export function saveTtl(file: string, pattern: string, ttl: string): void {
  const { text, bom, validUtf8 } = fs.existsSync(file)
    ? readSource(file)
    : { text: '{}\n', bom: false, validUtf8: true };
  if (!validUtf8) throw new Error('it is not valid UTF-8');
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent !== '\t', tabSize: indent.length };
  const changed = applyEdits(text, modify(text, ['keys', pattern, 'ttl'], ttl, { formattingOptions }));
  parseConfig(changed, file);
  replaceFile(file, (bom ? '\ufeff' : '') + changed);
}
