import { parse } from '../syntax/parse.js';
import { SourceError } from '../syntax/places.js';
import type { Tree } from '../syntax/tree.js';
import { ELEMENT, type ImportTerm, member } from '../values/terms.js';
import { type Export, type Exports, exportsOf } from './exports.js';
import { FileCache, SnapshotCache } from './file-cache.js';
import { locate } from './locate.js';
import { notice } from './notices.js';
import { MENTION } from './reach.js';

const PLAIN_EXPORT = /^export [\w$ *]*(\{[^}]{0,5000})?/gm;

/** A file that is parsed only once something is asked of it. */
export class Module {
  #parsed?: Tree | SourceError;
  #plainExports?: Set<string>;
  #hasStars?: boolean;
  #mayExportWhole?: boolean;
  #mentionsRedis?: boolean;

  constructor(
    readonly text: string,
    readonly file: string,
  ) {}

  get mentionsRedis(): boolean {
    return (this.#mentionsRedis ??= MENTION.test(this.text));
  }

  get mayExportWhole(): boolean {
    return (this.#mayExportWhole ??= /\bmodule\.exports\b|\bexport\s*=/.test(this.text));
  }

  mayExport(name: string, how: 'plainly' | 'anyhow'): boolean {
    if ((this.#hasStars ??= /\bexport\s*(type\s*)?\*/.test(this.text))) return true;
    if (how === 'anyhow') return this.text.includes(name);
    this.#plainExports ??= new Set(
      this.text
        .match(PLAIN_EXPORT)
        ?.join()
        .match(/[\w$]+/g),
    );
    return this.#plainExports.has(name);
  }

  /** The tree, or why there is none. */
  get parsed(): Tree | SourceError {
    try {
      return (this.#parsed ??= parse(this.text, this.file));
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      return (this.#parsed = error);
    }
  }

  get tree(): Tree | undefined {
    const { parsed } = this;
    return parsed instanceof SourceError ? undefined : parsed;
  }

  get exports(): Exports | undefined {
    const { parsed } = this;
    if (!(parsed instanceof SourceError)) return exportsOf(parsed);
    unreadable(parsed, this.file);
    return undefined;
  }
}

function unreadable(error: Error, file: string): void {
  notice(`${file} cannot be read (${error.message}), so clients imported from it may be missed`, file);
}

const unreadableCauses = new Map<string, Error>();
const modules = new FileCache(
  (text, file) => new Module(text, file),
  (error, file) => unreadableCauses.set(file, error),
);

function exportsAt(file: string): Exports | undefined {
  const [module, cause] = [modules.get(file), unreadableCauses.get(file)];
  if (!module && cause) unreadable(cause, file);
  return module?.exports;
}

/** Undefined for a file that is missing, cannot be read or is past the limit of size. */
export function moduleAt(file: string): Module | undefined {
  return modules.get(file);
}

/** What a CommonJS file assigns to `module.exports`. */
export function wholeExport(file: string): Export | undefined {
  const module = modules.get(file);
  return module?.mayExportWhole ? module.exports?.whole : undefined;
}

interface Wanted {
  file: string;
  name: string;
}

function search(
  wanted: Wanted,
  isCandidate: (module: Module, name: string) => boolean,
  inPackages: ImportTerm[],
): Export | undefined {
  const queue = new Map<string, Wanted>();
  const enqueue = (next: Wanted): unknown => queue.set(`${next.name} ${next.file}`, next);
  enqueue(wanted);
  for (const { file, name } of queue.values()) {
    const { named, stars = [], whole } = exportsAt(file) ?? {};
    const found = named?.get(name);
    if (found) {
      const { term } = found;
      const target = term.kind === 'import' && term.name !== '*' && locate(term.specifier, file);
      if (!target) return found;
      enqueue({ file: target, name: term.name });
    } else if (whole) {
      return name === 'default' ? whole : { term: member(whole.term, name) };
    } else if (name !== 'default') {
      for (const specifier of stars) {
        const target = locate(specifier, file);
        const module = target && modules.get(target);
        if (module && isCandidate(module, name)) enqueue({ file: target, name });
        if (!target) inPackages.push({ kind: 'import', importer: file, specifier, name });
      }
    }
  }
  return undefined;
}

const exportsFound = new SnapshotCache<Export | undefined>();

/** What a file exports under a name, found through any number of barrels. */
export function findExport(file: string, name: string): Export | undefined {
  // Looking for a computed name would parse all that a barrel leads to.
  if (name === ELEMENT) return undefined;
  return exportsFound.get(`${name} ${file}`, () => {
    // A barrel leads to hundreds of files, so those whose text plainly exports the name are parsed first.
    const inPackages: ImportTerm[] = [];
    const found =
      search({ file, name }, (module, each) => module.mayExport(each, 'plainly'), []) ??
      search({ file, name }, (module, each) => module.mayExport(each, 'anyhow'), inPackages);
    const term = inPackages.find(({ specifier }) => MENTION.test(specifier)) ?? inPackages[0];
    return found ?? (term && { term });
  });
}
