import fs from 'node:fs';
import path from 'node:path';
import { exists, noteInput, repositoryRoot, runGit } from '@redislint/analysis';
import { UsageError } from '../errors.js';

/** A file or submodule that differs between two versions. Paths are absolute. */
export interface Difference {
  file: string;
  isSubmodule: boolean;
  /** Where the earlier version has it. Missing for a new one. */
  origin?: string;
  /** Its object in the later version. Missing for a deleted one. */
  object?: string;
}

/** Local git, read only. It keeps to plumbing, since `git diff` and `git status` write the index and obey settings. */
export class Repository {
  readonly root: string;

  constructor(
    folder: string,
    private readonly isSubmodule = false,
  ) {
    // A linked worktree's hooks get GIT_DIR, and git then takes whichever folder it runs in for the top.
    this.root = repositoryRoot(folder) ?? folder;
    this.root = path.resolve(this.#text('rev-parse', '--show-toplevel'));
  }

  #spawn(args: string[], input = ''): { ok: boolean; stdout: Buffer; stderr: Buffer } {
    const { error, status, stdout, stderr } = runGit({
      cwd: this.root,
      args,
      input,
      isForAnyRepository: this.isSubmodule,
    });
    if (error) throw new UsageError(`cannot run git, which finds the changed files: ${error.message}`);
    return { ok: status === 0, stdout, stderr };
  }

  #run(args: string[], input?: string): Buffer {
    const { ok, stdout, stderr } = this.#spawn(args, input);
    if (!ok) throw new UsageError(`git: ${stderr.toString().split('\n', 1).join().replace('fatal: ', '')}`);
    return stdout;
  }

  #text(...args: string[]): string {
    return this.#run(args).toString().replace(/\n$/, '');
  }

  #attempt(...args: string[]): string | undefined {
    const { ok, stdout } = this.#spawn(args);
    return ok ? stdout.toString().trim() : undefined;
  }

  commit(ref: string): string | undefined {
    return this.#attempt('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  }

  get emptyTree(): string {
    return this.#text('hash-object', '-t', 'tree', '--stdin');
  }

  /** The parents of the next commit: HEAD, and during a merge what is being merged. Before the first, the empty tree. */
  parents(): string[] {
    const head = this.commit('HEAD');
    if (!head) return [this.emptyTree];
    const merged = path.resolve(this.root, this.#text('rev-parse', '--git-path', 'MERGE_HEAD'));
    noteInput('read', merged);
    return [head, ...(fs.existsSync(merged) ? (fs.readFileSync(merged, 'utf8').match(/\w+/g) ?? []) : [])];
  }

  /** Before the first commit, everything is new whatever the ref. */
  mergeBase(ref: string): string {
    if (/^(-|$)/.test(ref)) throw new UsageError(`--changed-since needs a branch, tag or commit, and got "${ref}"`);
    if (!this.commit('HEAD')) return this.emptyTree;
    const commit = this.commit(ref);
    const base = commit && this.#attempt('merge-base', commit, ...this.parents());
    if (base) return base;
    const shallow = this.#text('rev-parse', '--is-shallow-repository') === 'true';
    if (commit && !shallow) throw new UsageError(`${ref} and HEAD have no commit in common`);
    throw new UsageError(this.#whatToFetch(ref, commit !== undefined, shallow));
  }

  #whatToFetch(ref: string, known: boolean, shallow: boolean): string {
    const remotes = (this.#text('remote') || 'origin').split('\n');
    const named = remotes.find((each) => ref.startsWith(`${each}/`));
    const remote = named ?? (remotes.includes('origin') ? 'origin' : remotes[0]);
    const branch = (named ? ref.slice(named.length + 1) : ref).replace(/[~^].*/, '');
    const tracking = `${remote}/${branch}`;
    if (!known && !named && branch !== 'HEAD' && this.commit(tracking)) {
      return `git does not know ${ref}; did you mean ${remote}/${ref}?`;
    }
    const destination = named ? `refs/remotes/${tracking}` : branch;
    const refspec = /^[\da-f]{40,}$/.test(branch) ? branch : `${branch}:${destination}`;
    const missing = !known && !this.commit(named ? tracking : branch);
    if (!shallow && !missing) return `git does not know ${ref}: the history is not that long`;
    const fetch = ['git fetch', shallow && '--unshallow', remote, missing && refspec].filter(Boolean).join(' ');
    return shallow
      ? `this shallow clone does not reach ${ref}; run \`${fetch}\`, or check out with fetch-depth: 0`
      : `git does not know ${ref}; check the name, or run \`${fetch}\``;
  }

  /** From a commit to another, or else to the index. Links and unmerged entries are left out. */
  differences(base: string, tip?: string): Difference[] {
    const command = tip ? ['diff-tree', '-r', base, tip] : ['diff-index', '--cached', base];
    const flags = ['--find-renames', '--ignore-submodules=none', '--raw', '--no-abbrev', '-z', '--'];
    const fields = this.#text(...command, ...flags)
      .split('\0')
      .reverse();
    const nextPath = (): string => path.join(this.root, fields.pop() ?? '');
    const found: Difference[] = [];
    for (let header = fields.pop(); header; header = fields.pop()) {
      const [, mode = '', , object, status = ''] = header.split(' ');
      const origin = nextPath();
      const file = status.startsWith('R') ? nextPath() : origin;
      const isSubmodule = mode === '160000';
      if (status === 'D') found.push({ file, isSubmodule, origin });
      else if (isSubmodule || mode.startsWith('100'))
        found.push({ file, isSubmodule, origin: status === 'A' ? undefined : origin, object });
    }
    return found;
  }

  /** Undefined for one that is not checked out. */
  submodule(folder: string): Repository | undefined {
    return exists(path.join(folder, '.git')) ? new Repository(folder, true) : undefined;
  }

  /** The commit that a submodule was at. */
  submoduleCommit(base: string, folder: string): string | undefined {
    return /^160000 commit (\w+)/.exec(
      this.#text('ls-tree', base, '--', `:(literal)${path.relative(this.root, folder)}`),
    )?.[1];
  }

  /** The submodules, and the files that a sparse checkout leaves out. */
  outsiders(): { submodules: string[]; sparse: Set<string> } {
    const entries = this.#text('ls-files', '-z', '-t', '--stage').split('\0');
    const paths = (pattern: RegExp): string[] =>
      entries
        .filter((each) => pattern.test(each))
        .map((each) => path.join(this.root, each.slice(each.indexOf('\t') + 1)));
    return { submodules: paths(/^. 160000/), sparse: new Set(paths(/^S/)) };
  }

  /** Files that differ from the index, are gone, or are new and not ignored. */
  workingChanges(): string[] {
    const names = this.#text('ls-files', '-z', '--modified', '--others', '--exclude-standard').split('\0');
    return names.filter(Boolean).map((name) => path.join(this.root, name));
  }

  /** The content of each object, such as `COMMIT:PATH`, or undefined where there is none. */
  read(objects: string[]): (Buffer | undefined)[] {
    if (objects.length === 0) return [];
    // A name with a line break would pass for two.
    const input = objects.map((name) => `${name.replaceAll('\n', '?')}\n`).join('');
    const output = this.#run(['cat-file', '--batch'], input);
    let position = 0;
    return objects.map(() => {
      const start = output.indexOf('\n', position) + 1;
      const [, type, size] = /^[\da-f]+ (\w+) (\d+)\n$/.exec(output.toString('utf8', position, start)) ?? [];
      position = size === undefined ? start : start + Number(size) + 1;
      return type === 'blob' ? output.subarray(start, position - 1) : undefined;
    });
  }
}
