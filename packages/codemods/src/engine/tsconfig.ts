import fs from 'node:fs';
import path from 'node:path';
import { asObject, foldersUp, isWithin, SnapshotCache, stringsIn } from '@redislint/analysis';
import type { ts } from 'ts-morph';
import { morph } from './morph.js';

export interface TsConfig {
  file: string;
  options: ts.CompilerOptions;
  /** The source files that it includes. */
  files: Set<string>;
  /** It lists files by name, which may be only the entry points of what it compiles. */
  hasEntryPoints: boolean;
}

const byFolder = new SnapshotCache<TsConfig[]>();
const byFile = new SnapshotCache<TsConfig | undefined>();

/** A folder's tsconfig.json, then those beside it, such as tsconfig.app.json. What they lack or get wrong is left out. */
function tsconfigsIn(folder: string): TsConfig[] {
  const isConfig = (name: string): boolean => /^[tj]sconfig(\.[\w.-]+)?\.json$/.test(name);
  const hasAny = ['tsconfig.json', 'jsconfig.json'].some((name) => fs.existsSync(path.join(folder, name)));
  const names = hasAny ? fs.readdirSync(folder).filter(isConfig) : [];
  return names
    .sort((a, b) => a.length - b.length)
    .flatMap((name) => {
      const { ts } = morph();
      const file = path.join(folder, name);
      const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (): void => undefined };
      const parsed = ts.getParsedCommandLineOfConfigFile(file, undefined, host);
      if (!parsed) return [];
      const files = new Set(parsed.fileNames.map((each) => path.resolve(each)));
      return { file, options: parsed.options, files, hasEntryPoints: stringsIn(asObject(parsed.raw).files).length > 0 };
    });
}

/** The tsconfig files in the folders above a file, nearest first. */
export function* tsconfigsAbove(file: string): Generator<TsConfig> {
  for (const folder of foldersUp(file)) yield* byFolder.get(folder, () => tsconfigsIn(folder));
}

/** The nearest that compiles a file, or a new file's neighbours. */
export function tsconfigFor(file: string): TsConfig | undefined {
  return byFile.get(file, () => {
    const isNew = !fs.existsSync(file);
    const isBeside = (other: string): boolean => isWithin(other, path.dirname(file));
    for (const config of tsconfigsAbove(file)) {
      if (config.hasEntryPoints || (isNew ? [...config.files].some(isBeside) : config.files.has(file))) return config;
    }
    return undefined;
  });
}
