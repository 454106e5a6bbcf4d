import path from 'node:path';
import { parse, repositoryRoot } from '@redislint/analysis';
import type { ChangedFile } from '@redislint/codemods';
import { withoutSecrets } from '@redislint/eslint-plugin/internal';
import { formatPatch, structuredPatch } from 'diff';
import { folderOf, type Target } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { notify, painter, printable } from '../terminal.js';

/** Where `git apply` starts a patch's paths: the top of the repository, else the folder that holds all the targets. */
export function patchRoot(targets: Target[]): string {
  const folders = targets.map(folderOf);
  const holdsAll = (root: string): boolean => folders.every((folder) => isWithin(folder, root));
  let root = holdsAll(process.cwd()) ? process.cwd() : (folders[0] ?? process.cwd());
  while (!holdsAll(root) && root !== path.dirname(root)) root = path.dirname(root);
  return repositoryRoot(root) ?? root;
}

function diffOf(name: string, [before, after = '']: (string | undefined)[], context = 3): string {
  const old = before === undefined ? '/dev/null' : `a/${name}`;
  const patch = structuredPatch(old, `b/${name}`, before ?? '', after, undefined, undefined, { context });
  return formatPatch({ ...patch, isGit: true, isCreate: before === undefined });
}

function masked(file: string, texts: (string | undefined)[]): (string | undefined)[] {
  return texts.map((text) => text?.replace(/[^\ufeff][^]*/, (source) => withoutSecrets(parse(source, file))));
}

/** The hunks of a change with its secrets starred out, which is only for reading. */
export function maskedHunks(file: string, before: string, after: string): string {
  const patch = diffOf('', masked(file, [before, after]));
  return patch.slice(patch.indexOf('\n@@') + 1).trimEnd();
}

/** A patch that applies and shows no secret, if there is one. Less context can leave a secret out. */
function openPatchOf({ path: file, before, text }: ChangedFile, root: string): string | undefined {
  const [name, safe] = [relativePath(file, root), masked(file, [before, text])];
  for (const context of [3, 2, 1]) {
    const patch = diffOf(name, [before, text], context);
    if ((safe[0] === before && safe[1] === text) || patch === diffOf(name, safe, context)) return patch;
  }
  return undefined;
}

/**
 * The patch of some files that must change together. If it would show a secret, their changes are given masked, in
 * lines that `git apply` passes over.
 */
export function patchOf(files: ChangedFile[], root: string): string {
  const patches = files.map((file) => openPatchOf(file, root));
  if (!patches.includes(undefined)) return patches.join('');
  const lines = files.flatMap(({ path: file, before, text }) => {
    const note = `${relativePath(file, root)} is not in the patch, which would show a secret: run fix without --diff to rewrite it`;
    notify(note);
    return [note, ...maskedHunks(file, before ?? '', text).split(/\r?\n/)];
  });
  return lines.map((line) => `# ${printable(line)}\n`).join('');
}

/** A patch for people to read: in colour, and with nothing that a terminal would obey. */
export function forReading(patch: string): string {
  const paint = painter();
  const lines = patch.split(/\r?\n/).map(printable);
  return lines
    .map((line) => {
      if (/^(diff |--- "?a\/|\+\+\+ "?b\/)/.test(line)) return paint('bold', line);
      const colour = ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line.charAt(0)];
      return colour ? paint(colour, line) : line;
    })
    .join('\n');
}
