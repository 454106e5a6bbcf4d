import { createRequire } from 'node:module';
import type * as TsMorph from 'ts-morph';

let loaded: typeof TsMorph | undefined;

/** Loading ts-morph takes as long as checking a large project, so import only its types and call this for the rest. */
export function morph(): typeof TsMorph {
  return (loaded ??= createRequire(import.meta.url)('ts-morph') as typeof TsMorph);
}

/** A file by itself, with no libraries or imports loaded. It is only read: changes are text edits, made in one batch. */
export function parseSource(text: string, file: string): TsMorph.SourceFile {
  const compilerOptions = { allowJs: true, noLib: true, noResolve: true, strict: true, types: [] };
  const project = new (morph().Project)({ useInMemoryFileSystem: true, skipLoadingLibFiles: true, compilerOptions });
  return project.createSourceFile(`/source${/\.\w+$/.exec(file)?.[0] ?? '.ts'}`, text);
}
