import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { UsageError } from '../errors.js';
import { repositoryRoot } from '../files/walk.js';

/** A file that differs between a commit and the index. Paths are absolute. */
export interface IndexEntry {
  file: string;
  /** Where the commit has it. Missing for a new file. */
  origin?: string;
  /** Missing for a deleted file. */
  blob?: string;
}

/** Local git, read only. It keeps to plumbing, since `git diff` and `git status` write the index and obey settings. */
export class Repository {
  readonly root: string;

  constructor(folder: string) {
    // A linked worktree's hooks get GIT_DIR, and git then takes whichever folder it runs in for the top.
    this.root = repositoryRoot(folder) ?? folder;
    this.root = path.resolve(this.#text('rev-parse', '--show-toplevel'));
  }

  #spawn(args: string[], input = ''): { ok: boolean; stdout: Buffer; stderr: Buffer } {
    const { error, status, stdout, stderr } = spawnSync('git', args, { cwd: this.root, input, maxBuffer: Infinity });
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

  #commit(ref: string): string | undefined {
    return this.#attempt('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  }

  /** What the index is compared with: HEAD, or before the first commit the empty tree. */
  head(): string {
    return this.#commit('HEAD') ?? this.#text('hash-object', '-t', 'tree', '--stdin');
  }

  /** Before the first commit, everything is new whatever the ref. */
  mergeBase(ref: string): string {
    if (/^(-|$)/.test(ref)) throw new UsageError(`--changed-since needs a branch, tag or commit, and got "${ref}"`);
    if (!this.#commit('HEAD')) return this.head();
    const commit = this.#commit(ref);
    const base = commit && this.#attempt('merge-base', commit, 'HEAD');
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
    if (!known && !named && branch !== 'HEAD' && this.#commit(tracking)) {
      return `git does not know ${ref}; did you mean ${remote}/${ref}?`;
    }
    const destination = named ? `refs/remotes/${tracking}` : branch;
    const refspec = /^[\da-f]{40,}$/.test(branch) ? branch : `${branch}:${destination}`;
    const missing = !known && !this.#commit(named ? tracking : branch);
    if (!shallow && !missing) return `git does not know ${ref}: the history is not that long`;
    const fetch = ['git fetch', shallow && '--unshallow', remote, missing && refspec].filter(Boolean).join(' ');
    return shallow
      ? `this shallow clone does not reach ${ref}; run \`${fetch}\`, or check out with fetch-depth: 0`
      : `git does not know ${ref}; check the name, or run \`${fetch}\``;
  }

  /** Ordinary files only: no links, submodules or unmerged entries. */
  indexChanges(base: string): IndexEntry[] {
    const output = this.#run(['diff-index', '--cached', '--find-renames', '--raw', '--no-abbrev', '-z', base, '--']);
    const fields = output.toString().split('\0').reverse();
    const nextPath = (): string => path.join(this.root, fields.pop() ?? '');
    const entries: IndexEntry[] = [];
    for (let header = fields.pop(); header; header = fields.pop()) {
      const [, mode = '', , blob, status = ''] = header.split(' ');
      const origin = nextPath();
      const file = status.startsWith('R') ? nextPath() : origin;
      if (status === 'D') entries.push({ file, origin });
      else if (mode.startsWith('100')) entries.push({ file, origin: status === 'A' ? undefined : origin, blob });
    }
    return entries;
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
