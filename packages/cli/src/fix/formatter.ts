import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { foldersUp } from '@redislint/analysis';
import type { ChangedFile } from '@redislint/codemods';
import type * as Prettier from 'prettier';
import { causeOf } from '../errors.js';
import { relativePath } from '../files/paths.js';
import { notify } from '../terminal.js';

/** Gives a text as the project's tool would leave it. */
type Format = (text: string) => string | Promise<string>;

/** Only a package in the project's own node_modules, never one that happens to lie beside redislint. */
function installed(name: string, file: string): string | undefined {
  const manifests = [...foldersUp(file)].map((folder) => path.join(folder, 'node_modules', name, 'package.json'));
  return manifests.find((each) => fs.existsSync(each));
}

const above = (file: string, ...names: string[]): string[] =>
  [...foldersUp(file)]
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .filter((each) => fs.existsSync(each));

async function prettierFor(file: string): Promise<Format[]> {
  const manifest = installed('prettier', file);
  if (!manifest) return [];
  const entry = pathToFileURL(createRequire(fs.realpathSync(manifest)).resolve('./'));
  const { default: prettier } = (await import(entry.href)) as { default: typeof Prettier };
  const ignoreFiles = above(file, '.prettierignore');
  if (ignoreFiles.length === 0 && !(await prettier.resolveConfigFile(file))) return [];
  for (const ignorePath of ignoreFiles) if ((await prettier.getFileInfo(file, { ignorePath })).ignored) return [];
  const options = await prettier.resolveConfig(file, { editorconfig: true });
  return [(text) => prettier.format(text, { ...options, filepath: file })];
}

/** `biome check` also orders imports. It is tried first, and the formatter alone where the file did not pass it. */
function biomeFor(file: string): Format[] {
  const [manifest, [config]] = [installed('@biomejs/biome', file), above(file, 'biome.json', 'biome.jsonc')];
  if (!manifest || !config) return [];
  const program = path.join(path.dirname(manifest), 'bin/biome');
  const root = path.dirname(above(file, 'biome.json', 'biome.jsonc').at(-1) ?? config);
  return [['check', '--write', '--linter-enabled=false'], ['format']].map((command) => (input) => {
    const args = [program, ...command, `--stdin-file-path=${path.relative(root, file)}`];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: root,
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (status !== 0 && command[0] === 'format') throw new Error(stderr.match(/(?<=[×✖] ).*/)?.[0] ?? 'Biome failed');
    return status === 0 ? stdout : '';
  });
}

async function formatted({ path: file, before, text }: ChangedFile): Promise<string> {
  const [was, is] = [before?.replace(/^\ufeff/, ''), text.replace(/^\ufeff/, '')];
  for (const format of [...biomeFor(file), ...(await prettierFor(file))]) {
    // A file that did not pass would be changed far beyond its rewrites.
    const result = (was === undefined || (await format(was)) === was) && (await format(is));
    if (result) return result;
  }
  return is;
}

/**
 * The new texts, without their byte-order marks, that the project's Prettier or Biome would change. This runs the
 * project's own code: its formatter, with that one's configuration and plugins.
 */
export async function formatAll(files: ChangedFile[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const file of files) {
    try {
      const text = await formatted(file);
      if (text !== file.text.replace(/^\ufeff/, '')) texts.set(file.path, text);
    } catch (error) {
      notify(`${relativePath(file.path)} is not formatted: ${causeOf(error).split('\n', 1).join()}`);
    }
  }
  return texts;
}
