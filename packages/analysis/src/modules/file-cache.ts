import fs from 'node:fs';
import path from 'node:path';
import { memoize } from '../collections.js';
import { MAX_FILE_BYTES } from '../syntax/limits.js';
import { noteInput } from './inputs.js';

let current: object | undefined;
let unsaved: ReadonlyMap<string, string | undefined> | undefined;

/**
 * Runs `work` on the promise that no file changes meanwhile, so that each is looked at once.
 * Outside of it every read checks the disk, because an editor keeps the plugin loaded for hours.
 * Calls that give one `snapshot` share the promise.
 */
export function withUnchangedFiles<T>(work: () => T, snapshot: object = {}): T {
  if (current !== undefined) return work();
  current = snapshot;
  try {
    return work();
  } finally {
    current = undefined;
  }
}

/**
 * Runs `work` as if files held these texts, which have no byte-order mark, and no other file changed. A file need not
 * exist, and one with no text is taken not to. The map is the snapshot, so it must not change afterwards.
 */
export function withTexts<T>(texts: ReadonlyMap<string, string | undefined>, work: () => T): T {
  const outer = [current, unsaved] as const;
  current = unsaved = texts;
  try {
    return work();
  } finally {
    [current, unsaved] = outer;
  }
}

/** The texts that stand in for the disk's now. */
export function unsavedTexts(): ReadonlyMap<string, string | undefined> {
  return unsaved ?? new Map();
}

/** The text that `withTexts` gives a file in place of the disk's. */
export function unsavedText(file: string): string | undefined {
  return unsaved?.get(file);
}

/** Whether `withTexts` takes a file away. */
export function isRemoved(file: string): boolean {
  return !!unsaved?.has(file) && unsaved.get(file) === undefined;
}

/** A map whose entries last only as long as the files are promised not to change. */
export class SnapshotCache<T> {
  readonly #entriesOf = memoize<object, Map<string, T>>(() => new Map());

  get(key: string, compute: (key: string) => T): T {
    if (current === undefined) return compute(key);
    const entries = this.#entriesOf(current);
    let value = entries.get(key);
    if (value === undefined && !entries.has(key)) entries.set(key, (value = compute(key)));
    return value as T;
  }

  peek(key: string): T | undefined {
    return current && this.#entriesOf(current).get(key);
  }
}

/** What was derived from a file's text, derived again when the file changes. A missing file gives undefined. */
export class FileCache<T> {
  readonly #entries = new Map<string, { stamp: string; value: T }>();
  readonly #checked = new SnapshotCache<T | undefined>();

  constructor(
    private readonly derive: (text: string, file: string) => T,
    private readonly onUnreadable?: (error: Error, file: string) => void,
    private readonly maxBytes = MAX_FILE_BYTES,
  ) {}

  get(file: string): T | undefined {
    return this.#checked.get(file, () => this.#refresh(file));
  }

  #refresh(file: string): T | undefined {
    if (isRemoved(file)) return undefined;
    const entry = this.#entries.get(file);
    const given = unsavedText(file);
    if (given !== undefined) return entry?.stamp === given ? entry.value : this.#store(file, given, given);
    noteInput('read', file);
    let stamp: string;
    let text: string;
    try {
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      if (!stats?.isFile()) return undefined;
      stamp = `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}`;
      if (entry?.stamp === stamp) return entry.value;
      if (stats.size > this.maxBytes) throw new Error('it is too large');
      text = fs.readFileSync(file, 'utf8');
      if (text.startsWith('\uFEFF')) text = text.slice(1);
    } catch (error) {
      this.onUnreadable?.(error as Error, file);
      return undefined;
    }
    return this.#store(file, stamp, text);
  }

  #store(file: string, stamp: string, text: string): T {
    const value = this.derive(text, file);
    this.#entries.set(file, { stamp, value });
    return value;
  }
}

/** The folders that hold a file, nearest first. */
export function* foldersUp(file: string): Generator<string> {
  for (let folder = path.dirname(file), child = file; folder !== child; child = folder, folder = path.dirname(folder)) {
    yield folder;
  }
}
