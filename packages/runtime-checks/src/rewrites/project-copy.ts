import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { foldersUp, isWithin, repositoryRoot } from '@redislint/analysis';
import { TraceError } from '../trace/trace-error.js';

/** Tools write their caches here, which a link would put in the real project. */
const CACHE = /^\.(cache|tmp|vite|vitest|vite-temp)$/;
const HOLDS_PATHS = /^(PATH|PWD|INIT_CWD|NODE_PATH|NODE_OPTIONS|npm_\w+)$/i;
/** pnpm would take the linked dependencies for a broken install, and repair them through the links. */
const NO_INSTALL = { npm_config_verify_deps_before_run: 'false', pnpm_config_verify_deps_before_run: 'false' };

const isInstalled = (file: string): boolean => file.split(path.sep).includes('node_modules');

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

  /** Makes the copy anew, so that no run sees what an earlier one left, with these texts in place of the files'. */
  reset(files: { path: string; text: string }[]): void {
    const foreign = files.find(
      (file) => !isWithin(file.path, this.root) || isInstalled(path.relative(this.root, file.path)),
    );
    if (foreign) throw new TraceError(`${foreign.path} is not a source file of the project in ${this.root}`);
    fs.rmSync(path.join(this.folder, 'copy'), { recursive: true, force: true, maxRetries: 3 });
    this.copyFolder(this.root);
    for (const above of foldersUp(this.root)) this.linkPackages(path.join(above, 'node_modules'));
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

  private copyFolder(folder: string): void {
    fs.mkdirSync(this.pathOf(folder), { recursive: true });
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const file = path.join(folder, entry.name);
      if (entry.name === '.git' || file === this.folder) continue;
      try {
        if (entry.name === 'node_modules') this.linkPackages(file);
        else if (entry.isSymbolicLink()) this.link(file);
        else if (entry.isDirectory()) this.copyFolder(file);
        else if (entry.isFile()) this.copyFile(file);
      } catch (error) {
        // The command could not have read it either, as with a database's volume.
        const { code, message } = error as NodeJS.ErrnoException;
        if (code !== 'EACCES' && code !== 'ENOENT') throw new TraceError(`cannot copy the project: ${message}`);
      }
    }
  }

  /** Incremental builds go by the times of files. */
  private copyFile(file: string): void {
    const { atime, mtime } = fs.statSync(file);
    fs.copyFileSync(file, this.pathOf(file), fs.constants.COPYFILE_FICLONE);
    fs.utimesSync(this.pathOf(file), atime, mtime);
  }

  /** Installed packages are shared. A link to one of the workspace's own leads to its copy. */
  private linkPackages(folder: string): void {
    if (!fs.existsSync(folder)) return;
    fs.mkdirSync(this.pathOf(folder), { recursive: true });
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const file = path.join(folder, entry.name);
      if (CACHE.test(entry.name)) continue;
      if (entry.name.startsWith('@') || entry.name === '.bin') this.linkPackages(file);
      else if (entry.isFile()) this.copyFile(file);
      else this.link(file);
    }
  }

  private link(file: string): void {
    // A link may lead to what a build has yet to make.
    const target = fs.existsSync(file)
      ? fs.realpathSync(file)
      : path.resolve(path.dirname(file), fs.readlinkSync(file));
    const isOwn = isWithin(target, this.root) && !isInstalled(path.relative(this.root, target));
    fs.symlinkSync(isOwn ? this.pathOf(target) : target, this.pathOf(file), 'junction');
  }
}
