import fs from 'node:fs';
import { groupBy, isSourceFile, isTestFile, SourceError } from '@redislint/analysis';
import { relativePath } from '../files/paths.js';
import { decodeSource, readSource, type Source } from '../files/source.js';
import { LineMap } from './line-map.js';
import { likeliestOrigin } from './moves.js';
import type { Repository } from './repository.js';

/** Beside source, what decides where imports lead and what scripts do. */
const SUPPORT_FILE = /(\.lua|[\\/](package|[tj]sconfig[\w.-]*)\.json|[\\/]pnpm-workspace\.yaml)$/;
const isAnalyzed = (file: string): boolean => isSourceFile(file) || SUPPORT_FILE.test(file);

type Texts = Map<string, string | undefined>;

/** A file that a change adds, edits, moves or deletes. */
interface ChangedFile {
  file: string;
  /** The repository or submodule that holds it, and the commit of that which the change starts from. */
  repository: Repository;
  base: string;
  /** Where the base would have it. */
  origin: string;
  /** Its object in the index. */
  object?: string;
  exists: boolean;
}

/** What was done since a commit: up to the working tree, or only what is staged. */
export class Change {
  /** The changed paths that are not there to be read, each with the cause. */
  readonly outOfSight = new Map<string, string>();
  readonly #changed = new Map<string, ChangedFile>();
  /** What stands in for the working tree after the change, which is nothing unless it is staged, and before it. */
  readonly textsAfter: Texts = new Map();
  readonly textsBefore: Texts;
  readonly #staged: Map<ChangedFile, Buffer>;
  readonly #origins = new Map<string, string | undefined>();

  constructor(
    repository: Repository,
    base: string,
    readonly isStaged: boolean,
  ) {
    this.#collect(repository, base);
    const changed = [...this.#changed.values()];
    this.#staged = isStaged ? readAll(changed, ({ object = '' }) => object) : new Map();
    if (isStaged) {
      const unstaged = repository.workingChanges().filter(isAnalyzed);
      const indexed = repository.read(unstaged.map((file) => `:0:${relativePath(file, repository.root)}`));
      unstaged.forEach((file, index) => this.textsAfter.set(file, textOf(indexed[index])));
      for (const each of changed) this.textsAfter.set(each.file, textOf(this.#staged.get(each)));
    }
    const before = readAll(changed, (each) => `${each.base}:${relativePath(each.origin, each.repository.root)}`);
    this.textsBefore = new Map([
      ...this.textsAfter,
      ...changed.map(({ file }) => [file, undefined] as const),
      ...[...before].map(([{ origin }, bytes]) => [origin, textOf(bytes)] as const),
    ]);
  }

  /** The source files that it adds, edits or moves. */
  get files(): string[] {
    return [...this.#changed.values()]
      .filter(({ file, exists }) => exists && isSourceFile(file))
      .map(({ file }) => file);
  }

  /** Whether it could make a difference to any finding. */
  get matters(): boolean {
    return this.#changed.size > 0;
  }

  /** `tip` is the commit of a submodule that is staged. */
  #collect(repository: Repository, base: string, tip?: string): void {
    const differences = new Map(repository.differences(base, tip).map((each) => [each.file, each]));
    const staged = [...differences.values()].filter(({ isSubmodule }) => isSubmodule).map(({ file }) => file);
    const { submodules, sparse } = this.isStaged ? { submodules: staged, sparse: new Set() } : repository.outsiders();

    for (const file of new Set([...differences.keys(), ...(this.isStaged ? [] : repository.workingChanges())])) {
      if (!isAnalyzed(file) || submodules.includes(file)) continue;
      const { origin = file, object } = differences.get(file) ?? {};
      const exists = this.isStaged ? object !== undefined : isOnDisk(file);
      if (exists || !sparse.has(file)) this.#changed.set(file, { file, repository, base, origin, object, exists });
      else if (isSourceFile(file)) this.outOfSight.set(file, 'it changed, and is outside the sparse checkout');
    }

    for (const folder of submodules) {
      const difference = differences.get(folder);
      const inner = repository.submodule(folder);
      const from = repository.submoduleCommit(base, difference?.origin ?? folder);
      const to = this.isStaged ? difference?.object : undefined;
      if (!inner) {
        if (difference) this.outOfSight.set(folder, 'this submodule changed, and is not checked out');
      } else if ([from, to].some((commit) => commit && !inner.commit(commit))) {
        this.outOfSight.set(folder, 'this submodule changed, and lacks the commits to compare; fetch its history');
      } else {
        this.#collect(inner, from ?? inner.emptyTree, to);
      }
    }
  }

  /** What the index holds for a file. */
  stagedSource(file: string): Source {
    const changed = this.#changed.get(file);
    const text = this.textsAfter.get(file);
    if (!changed) return text === undefined ? readSource(file) : decodeSource(Buffer.from(text));
    const bytes = this.#staged.get(changed);
    if (!bytes) throw new SourceError('git has lost its staged content');
    return decodeSource(bytes);
  }

  /** Where a file was before the change, and its text then. A new file has none, nor has one that was a test. */
  before(file: string, text: string): { file: string; text: string } | undefined {
    const changed = this.#changed.get(file);
    if (!changed) return { file, text };
    if (!this.#origins.has(file)) this.#origins.set(file, this.#originOf(changed, text));
    const origin = this.#origins.get(file);
    return origin === undefined ? undefined : { file: origin, text: this.textsBefore.get(origin) ?? '' };
  }

  #originOf({ file, origin, repository: { root } }: ChangedFile, text: string): string | undefined {
    const wasChecked = (each: string): boolean =>
      isSourceFile(each) && (!isTestFile(each, root, this.textsBefore.get(each)) || isTestFile(file, root, text));
    if (this.textsBefore.get(origin) !== undefined) return wasChecked(origin) ? origin : undefined;
    const deleted = [...this.#changed.values()].filter((each) => !each.exists && wasChecked(each.origin));
    return likeliestOrigin(
      text,
      new Map(deleted.map((each) => [each.origin, this.textsBefore.get(each.origin) ?? ''])),
    );
  }

  lines(file: string, text: string): LineMap {
    return new LineMap(this.before(file, text)?.text ?? '', text);
  }
}

const textOf = (bytes?: Buffer): string | undefined => bytes && new TextDecoder().decode(bytes);

/** Reads an object for each file that has one, with one call to each repository. */
function readAll(files: ChangedFile[], objectOf: (file: ChangedFile) => string): Map<ChangedFile, Buffer> {
  const contents = new Map<ChangedFile, Buffer>();
  for (const [repository, group] of groupBy(files, (each) => each.repository)) {
    repository
      .read(group.map(objectOf))
      .forEach((bytes, index) => bytes && contents.set(group[index] as ChangedFile, bytes));
  }
  return contents;
}

/** A file that cannot even be looked at counts, so that reading it says why. */
function isOnDisk(file: string): boolean {
  try {
    return fs.lstatSync(file).isFile();
  } catch (error) {
    return !['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}
