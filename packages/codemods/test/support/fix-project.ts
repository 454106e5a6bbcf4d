import fs from 'node:fs';
import path from 'node:path';
import { isSourceFile } from '@redislint/analysis';
import { ProjectDraft, type RewriteOptions } from '@redislint/codemods';
import { expect } from 'vitest';
import { type ClientName, pathIn } from './project.js';

interface Options extends RewriteOptions {
  client?: ClientName;
  /** The files to fix. By default, all. */
  paths?: string[];
}

/**
 * Writes a package and rewrites it as `fix` does, in this process, checking that a second run changes nothing. `texts`
 * has the changed and new files by their relative paths. `again` adds files and makes a later run.
 */
export function fixProject(files: Record<string, string | object>, first: Options = {}) {
  const modules = pathIn(first.client ?? 'ioredis', 'node_modules');
  // Beside the other packages and not in one, whose codemods would take these files for their own project's.
  const root = fs.mkdtempSync(path.join(modules, '../../project-'));
  fs.symlinkSync(modules, path.join(root, 'node_modules'));
  const at = (name: string) => path.join(root, name);
  const names = new Set<string>();
  const write = (more: typeof files) => {
    for (const [name, content] of Object.entries(more)) {
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      fs.writeFileSync(at(name), typeof content === 'string' ? content : JSON.stringify(content));
      if (isSourceFile(name)) names.add(name);
    }
  };
  const run = ({ paths = [...names], ...options }: Options) => {
    const selected = paths.map(at).sort();
    const open = (file: string) =>
      selected.includes(file) ? { path: file, text: fs.readFileSync(file, 'utf8') } : undefined;
    const draft = new ProjectDraft({ optionsFor: () => ({ config: {}, ...options }), open });
    for (const file of selected) draft.add(open(file));
    return draft.finish();
  };
  const again = (more: typeof files, options: Options = first) => {
    write(more);
    const result = run(options);
    const texts = Object.fromEntries(result.files.map((file) => [path.relative(root, file.path), file.text]));
    write(texts);
    expect(run(options).files).toEqual([]);
    return { ...result, texts, reasons: result.declined.map(({ reason }) => reason), at, again };
  };
  return again({ 'package.json': { type: 'module' }, ...files });
}
