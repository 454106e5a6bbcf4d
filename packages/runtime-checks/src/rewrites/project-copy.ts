import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { foldersUp, isWithin, repositoryRoot } from '@redislint/analysis';
import { TraceError } from '../trace/trace-error.js';

/** History and caches can be far larger than the project. */
const LEFT_OUT = /[\\/](\.git|node_modules[\\/]\.cache|\.next[\\/]cache)$/;
const HOLDS_PATHS = /^(PATH|PWD|INIT_CWD|NODE_PATH|NODE_OPTIONS|npm_\w+)$/i;
/** pnpm would take the moved dependencies for a broken install. */
const NO_INSTALL = { pnpm_config_verify_deps_before_run: 'false' };

function isWorkspace(folder: string): boolean {
  const manifest = path.join(folder, 'package.json');
  return (
    fs.existsSync(path.join(folder, 'pnpm-workspace.yaml')) ||
    (fs.existsSync(manifest) && /"workspaces"\s*:/.test(fs.readFileSync(manifest, 'utf8')))
  );
}

/** The repository, or else the workspace or the package. A home folder may be a repository, but is no project. */
function projectRoot(cwd: string): string {
  const repository = repositoryRoot(cwd);
  if (repository && repository !== os.homedir()) return repository;
  const folders = [cwd, ...foldersUp(cwd)];
  return folders.find(isWorkspace) ?? folders.find((folder) => fs.existsSync(path.join(folder, 'package.json'))) ?? cwd;
}

/** Incremental builds go by the times of files. */
function copyFile(file: string, target: string): void {
  const { atime, mtime } = fs.statSync(file);
  fs.copyFileSync(file, target, fs.constants.COPYFILE_FICLONE);
  fs.utimesSync(target, atime, mtime);
}

/** A symbolic link would be quicker still, but compilers and bundlers refuse packages that lie outside the project. */
function shareFile(file: string, target: string): void {
  try {
    fs.linkSync(file, target);
  } catch {
    // The copy is on another file system.
    copyFile(file, target);
  }
}

/** Removes all but the installed packages, and the folders that lead to them. */
function clear(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) fs.unlinkSync(file);
    else if (entry.name !== 'node_modules') {
      clear(file);
      if (fs.readdirSync(file).length === 0) fs.rmdirSync(file);
    }
  }
}

/** A private copy of the project in which a command can run, so that nothing is written to the real one. */
export class ProjectCopy {
  private readonly root: string;
  private readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-verify-')));
  // The shell outlives this process, even a killed one, and sees its end as the end of its own input.
  private readonly guard = spawn('/bin/sh', ['-c', 'read _; command -p rm -rf "$0"', this.folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', () => undefined);

  constructor(cwd: string) {
    this.root = projectRoot(cwd);
  }

  /** A file beside the copy, for what is not the project's. */
  get logFile(): string {
    return path.join(this.folder, 'output');
  }

  /** The folders above the project are there too, because Node looks in each for dependencies. */
  pathOf(file: string): string {
    return path.join(this.folder, 'copy', path.relative(path.parse(file).root, file));
  }

  /** An argument or a variable's value, with the paths in it led into the copy. */
  translate(text: string): string {
    const root = this.root.replace(/[^\w/]/g, '\\$&');
    return text.replace(new RegExp(`(?<![^\\s=:;"'])${root}(?![^\\s/\\\\:;"'])`, 'g'), () => this.pathOf(this.root));
  }

  environment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const translated = Object.entries(env).map(([name, value = '']) => [
      name,
      HOLDS_PATHS.test(name) ? this.translate(value) : value,
    ]);
    return { ...Object.fromEntries(translated), ...NO_INSTALL };
  }

  /** Makes the copy anew but for its dependencies, so that no run sees what an earlier one left, with these texts in it. */
  reset(files: { path: string; text: string }[]): void {
    const foreign = files.find(
      (file) => !isWithin(file.path, this.root) || /[\\/]node_modules[\\/]/.test(file.path.slice(this.root.length)),
    );
    if (foreign) throw new TraceError(`${foreign.path} is not a source file of the project in ${this.root}`);
    fs.mkdirSync(this.pathOf(this.root), { recursive: true });
    clear(this.pathOf(this.root));
    this.copyFolder(this.root, false);
    for (const above of foldersUp(this.root)) {
      const installed = path.join(above, 'node_modules');
      if (fs.existsSync(installed) && !fs.existsSync(this.pathOf(installed))) this.link(installed);
    }
    for (const file of files) {
      const target = this.pathOf(file.path);
      const mode = fs.statSync(target, { throwIfNoEntry: false })?.mode;
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.rmSync(target, { force: true });
      fs.writeFileSync(target, file.text, { mode });
    }
  }

  remove(): void {
    this.guard.stdin.destroy();
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  /** The files of installed packages are many, and are shared. Tools write beside them, under names such as `.prisma`. */
  private copyFolder(folder: string, isInstalled: boolean): void {
    const copy = this.pathOf(folder);
    fs.mkdirSync(copy, { recursive: true });
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const [file, target] = [path.join(folder, entry.name), path.join(copy, entry.name)];
      const holdsPackages = entry.name === 'node_modules';
      if (LEFT_OUT.test(file) || file === this.folder || (holdsPackages && fs.existsSync(target))) continue;
      const isShared = holdsPackages || (isInstalled && !entry.name.startsWith('.'));
      try {
        if (entry.isSymbolicLink()) this.link(file);
        else if (entry.isDirectory()) this.copyFolder(file, isShared);
        else if (entry.isFile()) (isShared ? shareFile : copyFile)(file, target);
      } catch (error) {
        // The command could not have read it either, as with a database's volume.
        const { code, message } = error as NodeJS.ErrnoException;
        if (code !== 'EACCES' && code !== 'ENOENT') throw new TraceError(`cannot copy the project: ${message}`);
      }
    }
  }

  /** A link within the project, as to a workspace's package, leads to the copy. A build may have yet to make its target. */
  private link(file: string): void {
    const target = fs.existsSync(file)
      ? fs.realpathSync.native(file)
      : path.resolve(path.dirname(file), fs.readlinkSync(file));
    fs.symlinkSync(isWithin(target, this.root) ? this.pathOf(target) : target, this.pathOf(file), 'junction');
  }
}
