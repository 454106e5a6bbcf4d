import fs from 'node:fs';
import { groupBy, isSourceFile, isTestFile, SourceError } from '@redislint/analysis';
import { relativePath } from '../files/paths.js';
import { decodeSource, type Source } from '../files/source.js';
import { LineMap } from './line-map.js';
import { likeliestOrigin, withCurrentImports } from './moves.js';
import type { Repository } from './repository.js';

/** A source file that a change adds, edits, moves or deletes. */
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
  readonly #textsBefore = new Map<string, string>();
  #deletedTexts?: string[];
  #staged?: Map<ChangedFile, Buffer>;

  constructor(
    repository: Repository,
    base: string,
    readonly isStaged: boolean,
  ) {
    this.#collect(repository, base);
  }

  /** The source files that it adds, edits or moves. */
  get files(): string[] {
    return [...this.#changed.values()].filter(({ exists }) => exists).map(({ file }) => file);
  }

  /** `tip` is the commit of a submodule that is staged. */
  #collect(repository: Repository, base: string, tip?: string): void {
    const differences = new Map(repository.differences(base, tip).map((each) => [each.file, each]));
    const staged = [...differences.values()].filter(({ isSubmodule }) => isSubmodule).map(({ file }) => file);
    const { submodules, sparse } = this.isStaged ? { submodules: staged, sparse: new Set() } : repository.outsiders();

    for (const file of new Set([...differences.keys(), ...(this.isStaged ? [] : repository.workingChanges())])) {
      if (!isSourceFile(file) || submodules.includes(file)) continue;
      const { origin = file, object } = differences.get(file) ?? {};
      const exists = this.isStaged ? object !== undefined : isOnDisk(file);
      if (!exists && sparse.has(file)) this.outOfSight.set(file, 'it changed, and is outside the sparse checkout');
      else this.#changed.set(file, { file, repository, base, origin, object, exists });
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

  /** What the index holds for one of `files`. */
  stagedSource(file: string): Source {
    this.#staged ??= readAll([...this.#changed.values()], ({ object = '' }) => object);
    const bytes = this.#staged.get(this.#changed.get(file) as ChangedFile);
    if (!bytes) throw new SourceError('git has lost its staged content');
    return decodeSource(bytes);
  }

  /** What a file was before the change. A new file was empty, and so was one that had been skipped as a test. */
  #textBefore(file: string, text: string): string {
    let before = this.#textsBefore.get(file);
    if (before === undefined) {
      const changed = this.#changed.get(file);
      [before] = changed ? readBase([changed]) : [text];
      this.#deletedTexts ??= readBase([...this.#changed.values()].filter(({ exists }) => !exists));
      before ??= likeliestOrigin(text, this.#deletedTexts) ?? '';
      this.#textsBefore.set(file, before);
    }
    return before;
  }

  lines(file: string, text: string): LineMap {
    return new LineMap(this.#textBefore(file, text), text);
  }

  /** The file before the change, in a form that can be analysed where the file is now. */
  textToAnalyze(file: string, text: string): string {
    const before = this.#textBefore(file, text);
    const movesFiles = [...this.#changed.values()].some((each) => !each.exists || each.origin !== each.file);
    return movesFiles ? withCurrentImports(before, text) : before;
  }
}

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

function readBase(files: ChangedFile[]): string[] {
  const contents = readAll(files, ({ repository, base, origin }) => `${base}:${relativePath(origin, repository.root)}`);
  return [...contents].flatMap(([{ file, origin, repository, exists }, bytes]) => {
    const text = new TextDecoder().decode(bytes);
    const wasTest = isTestFile(origin, repository.root, text) && !(exists && isTestFile(file, repository.root));
    return isSourceFile(origin) && !wasTest ? [text] : [];
  });
}

/** A file that cannot even be looked at counts, so that reading it says why. */
function isOnDisk(file: string): boolean {
  try {
    return fs.lstatSync(file).isFile();
  } catch (error) {
    return !['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}
