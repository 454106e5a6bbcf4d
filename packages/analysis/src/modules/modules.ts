import { FileCache, SnapshotCache } from './file-cache.js';
import { SourceError } from '../syntax/places.js';
import { parse } from '../syntax/parse.js';
import { locate } from './locate.js';
import { notice } from './notices.js';
import { MENTION } from './reach.js';
import { summarize, type Summary } from './exports.js';
import { type ImportTerm, member, type Term } from '../values/terms.js';

const PLAIN_EXPORT = /^export [\w$ *]*(\{[^}]{0,5000})?/gm;

/** A file that is parsed only once something is asked of it. */
class Module {
  #source: string | Summary;
  #plainExports?: Set<string>;
  readonly #hasStars: boolean;

  constructor(
    text: string,
    private readonly file: string,
  ) {
    this.#source = text;
    this.#hasStars = /\bexport\s*(type\s*)?\*/.test(text);
  }

  mayExport(name: string, how: 'plainly' | 'anyhow'): boolean {
    const text = this.#source;
    if (typeof text !== 'string' || this.#hasStars) return true;
    if (how === 'anyhow') return text.includes(name);
    this.#plainExports ??= new Set(
      text
        .match(PLAIN_EXPORT)
        ?.join()
        .match(/[\w$]+/g),
    );
    return this.#plainExports.has(name);
  }

  get summary(): Summary {
    if (typeof this.#source !== 'string') return this.#source;
    try {
      return (this.#source = summarize(parse(this.#source, this.file)));
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      unreadable(error, this.file);
      return (this.#source = { exports: new Map(), stars: [] });
    }
  }
}

function unreadable(error: Error, file: string): void {
  notice(`${file} cannot be read (${error.message}), so clients imported from it may be missed`, file);
}

const modules = new FileCache((text, file) => new Module(text, file), unreadable);

/** What a CommonJS file assigns to `module.exports`. */
export function wholeExport(file: string): Term | undefined {
  return modules.get(file)?.summary.whole;
}

interface Export {
  file: string;
  name: string;
}

function search(
  wanted: Export,
  isCandidate: (module: Module, name: string) => boolean,
  inPackages: ImportTerm[],
): Term | undefined {
  const queue = new Map<string, Export>();
  const enqueue = (next: Export): unknown => queue.set(`${next.name} ${next.file}`, next);
  enqueue(wanted);
  for (const { file, name } of queue.values()) {
    const { exports, stars = [], whole } = modules.get(file)?.summary ?? {};
    const term = exports?.get(name);
    if (term) {
      const target = term.kind === 'import' && term.name !== '*' && locate(term.specifier, file);
      if (!target) return term;
      enqueue({ file: target, name: term.name });
    } else if (whole) {
      return name === 'default' ? whole : member(whole, name);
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

const exportsFound = new SnapshotCache<Term | undefined>();

/** The term that a file exports under a name, found through any number of barrels. */
export function findExport(file: string, name: string): Term | undefined {
  return exportsFound.get(`${name} ${file}`, () => {
    // A barrel leads to hundreds of files, so those whose text plainly exports the name are parsed first.
    const inPackages: ImportTerm[] = [];
    return (
      search({ file, name }, (module, each) => module.mayExport(each, 'plainly'), []) ??
      search({ file, name }, (module, each) => module.mayExport(each, 'anyhow'), inPackages) ??
      inPackages.find(({ specifier }) => MENTION.test(specifier)) ??
      inPackages[0]
    );
  });
}
