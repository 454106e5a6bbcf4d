import fs from 'node:fs';
import { isSourceFile, SourceError } from '@redislint/analysis';
import { isTestFile } from '@redislint/eslint-plugin/internal';
import { UsageError } from '../errors.js';
import { folderOf, type Target } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { decodeSource, type Source } from '../files/source.js';
import { LineMap } from './line-map.js';
import { likeliestOrigin, withCurrentImports } from './moves.js';
import { Repository } from './repository.js';

/** The work since a branch left `ref`, or with no `ref` what is staged. */
export class Change {
  /** The files that it adds, edits or moves. */
  readonly files: string[];
  readonly #repository: Repository;
  readonly #base: string;
  readonly #origins = new Map<string, string>();
  readonly #blobs = new Map<string, string>();
  readonly #deleted: string[];
  readonly #movesFiles: boolean;
  readonly #textsBefore = new Map<string, string>();
  #deletedTexts?: string[];
  #staged?: Map<string, Buffer | undefined>;

  constructor(
    readonly ref: string | undefined,
    targets: Target[],
    wants: (file: string) => boolean,
  ) {
    const repository = (this.#repository = new Repository(targets[0] ? folderOf(targets[0]) : process.cwd()));
    const outside = targets.find((target) => !isWithin(target.path, repository.root));
    if (outside) throw new UsageError(`${relativePath(outside.path)} is outside the git repository ${repository.root}`);
    this.#base = ref === undefined ? repository.head() : repository.mergeBase(ref);

    const entries = repository.indexChanges(this.#base);
    for (const { file, origin, blob } of entries) {
      if (origin) this.#origins.set(file, origin);
      if (blob) this.#blobs.set(file, blob);
    }
    const listed = [...entries.map(({ file }) => file), ...(ref === undefined ? [] : repository.workingChanges())];
    const sources = [...new Set(listed)].filter(isSourceFile).sort();
    const exists = (file: string): boolean => (ref === undefined ? this.#blobs.has(file) : isOnDisk(file));
    this.files = sources.filter((file) => exists(file) && wants(file));
    this.#deleted = sources.filter((file) => !exists(file));
    this.#movesFiles = this.#deleted.length > 0 || entries.some(({ file, origin }) => origin && origin !== file);
  }

  /** What the index holds for one of `files`. */
  stagedSource(file: string): Source {
    if (!this.#staged) {
      const contents = this.#repository.read(this.files.map((each) => this.#blobs.get(each) ?? ''));
      this.#staged = new Map(this.files.map((each, index) => [each, contents[index]]));
    }
    const bytes = this.#staged.get(file);
    if (!bytes) throw new SourceError('git has lost its staged content');
    return decodeSource(bytes);
  }

  /** What a file was before the change. A new file was empty, and so was one that had not been checked. */
  #textBefore(file: string, text: string): string {
    let before = this.#textsBefore.get(file);
    if (before === undefined) {
      [before] = this.#readBase([this.#origins.get(file) ?? file], file);
      before ??= likeliestOrigin(text, (this.#deletedTexts ??= this.#readBase(this.#deleted))) ?? '';
      this.#textsBefore.set(file, before);
    }
    return before;
  }

  #readBase(origins: string[], successor?: string): string[] {
    const relative = (file: string): string => relativePath(file, this.#repository.root);
    const wasChecked = (file: string): boolean =>
      isSourceFile(file) && (!isTestFile(relative(file)) || (!!successor && isTestFile(relative(successor))));
    return this.#repository
      .read(origins.filter(wasChecked).map((file) => `${this.#base}:${relative(file)}`))
      .flatMap((bytes) => (bytes ? [new TextDecoder().decode(bytes)] : []));
  }

  lines(file: string, text: string): LineMap {
    return new LineMap(this.#textBefore(file, text), text);
  }

  /** The file before the change, in a form that can be analysed where the file is now. */
  textToAnalyze(file: string, text: string): string {
    const before = this.#textBefore(file, text);
    return this.#movesFiles ? withCurrentImports(before, text) : before;
  }
}

/** A file that cannot even be looked at counts, so that reading it says why. */
function isOnDisk(file: string): boolean {
  try {
    return fs.lstatSync(file).isFile();
  } catch (error) {
    return !['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}
