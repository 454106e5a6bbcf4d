import { FileCache } from '../file-cache.js';
import { SourceError } from '../finding.js';
import { parse } from '../syntax/parse.js';
import { locate } from './locate.js';
import { notice } from './notices.js';
import { summarize, type Summary } from './summary.js';
import { member, type Term } from './terms.js';

/** A file that is parsed only once something is asked of it. */
class Module {
  #source: string | Summary;
  readonly #hasStars: boolean;

  constructor(
    text: string,
    private readonly file: string,
  ) {
    this.#source = text;
    this.#hasStars = /\bexport\s*(type\s*)?\*/.test(text);
  }

  /** A barrel leads to hundreds of files, and the text alone rules most of them out. */
  mayExport(name: string): boolean {
    return typeof this.#source !== 'string' || this.#hasStars || this.#source.includes(name);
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
  notice(`${file} cannot be read (${error.message}), so clients imported from it may be missed`);
}

const modules = new FileCache((text, file) => new Module(text, file), unreadable);

/** What a CommonJS file assigns to `module.exports`. */
export function wholeExport(file: string): Term | undefined {
  return modules.get(file)?.summary.whole;
}

/** The term that a file exports under a name, found through any number of barrels. */
export function findExport(file: string, name: string): Term | undefined {
  const queue = [{ file, name }];
  const seen = new Set<string>();
  const packages: Term[] = [];
  for (const next of queue) {
    const module = modules.get(next.file);
    if (
      !module ||
      seen.has(`${next.name} ${next.file}`) ||
      (next.file !== file &&
        next.name !== 'default' &&
        !module.mayExport(next.name) &&
        !module.mayExport('module.exports'))
    )
      continue;
    seen.add(`${next.name} ${next.file}`);
    const { exports, stars, whole } = module.summary;
    const term = exports.get(next.name);
    const forwardedTo = term?.kind === 'import' && term.name !== '*' && locate(term.specifier, next.file);
    if (term && !forwardedTo) return term;
    if (term?.kind === 'import' && forwardedTo) queue.push({ file: forwardedTo, name: term.name });
    else if (whole) return next.name === 'default' ? whole : member(whole, next.name);
    else if (next.name !== 'default') {
      for (const specifier of stars) {
        const target = locate(specifier, next.file);
        if (target) queue.push({ file: target, name: next.name });
        else packages.push({ kind: 'import', importer: next.file, specifier, name: next.name });
      }
    }
  }
  return packages.find((term) => term.kind === 'import' && /redis|valkey/.test(term.specifier)) ?? packages[0];
}
