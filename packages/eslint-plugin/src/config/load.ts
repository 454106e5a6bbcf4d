import path from 'node:path';
import { FileCache, lazyRequire, scopeOf, SnapshotCache } from '@redislint/analysis';
import type * as Jsonc from 'jsonc-parser';
import { type Config, ConfigError } from './config.js';
import { validateConfig } from './schema.js';

export const CONFIG_FILE = 'redislint.config.json';

/** Parses the text of a configuration file, which may have comments and trailing commas. */
export function parseConfig(text: string, file: string): Config {
  const { parse, printParseErrorCode } = lazyRequire('jsonc-parser') as typeof Jsonc;
  const errors: Jsonc.ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new ConfigError(`${file}:${line}: not valid JSON: ${cause.toLowerCase()}`);
  }
  return { ...validateConfig(value ?? {}, file), root: path.dirname(file) };
}

export const configFiles = new FileCache(parseConfig, (error, file) => {
  throw new ConfigError(`${file} cannot be read: ${error.message}`);
});

const EMPTY: Config = {};

const byScope = new SnapshotCache<Config>();

/** The configuration nearest to a file as it is written, or an empty one. */
export function nearestConfig(file: string): Config {
  const scope = scopeOf(path.dirname(path.resolve(file)));
  return byScope.get(
    scope,
    () =>
      configFiles.get(path.join(scope, CONFIG_FILE)) ?? (path.dirname(scope) === scope ? EMPTY : nearestConfig(scope)),
  );
}
