import path from 'node:path';
import { appendTo } from '../collections.js';
import { isRelative, locate } from '../modules/locate.js';
import { type Module, moduleAt } from '../modules/modules.js';
import { MENTION, SPECIFIER } from '../modules/reach.js';

/** The names that an import takes: `any` that its file spells, or `every` one, to pass them on as a namespace. */
type Clause = Set<string> | 'any' | 'every' | 'star';

/** One import of a file, read from the importer's text without parsing it. */
export class Import {
  #names?: Clause;

  constructor(
    readonly importer: Module,
    readonly specifier: string,
    private readonly offset: number,
  ) {}

  /** It is `export * from`, which passes on every name but `default`. */
  get isStar(): boolean {
    return this.#clause() === 'star';
  }

  /** Whether the importer may use an export. The name `*` is a CommonJS file's whole export. */
  mayUse(name: string): boolean {
    const names = this.#clause();
    if (names === 'every' || name === '*') return true;
    if (names === 'star') return name !== 'default';
    return names === 'any' ? name === 'default' || this.importer.text.includes(name) : names.has(name);
  }

  #clause(): Clause {
    if (this.#names) return this.#names;
    const { text } = this.importer;
    const closing = text.slice(Math.max(0, this.offset - 40), this.offset);
    if (
      /\*\s*as\s+[\w$]+\s*$/.test(closing) &&
      text.lastIndexOf('export', this.offset) > text.lastIndexOf('import', this.offset)
    )
      return (this.#names = 'every');
    if (/\bexport\s*(type\s*)?\*\s*$/.test(closing)) return (this.#names = 'star');
    const open = /\}\s*=?\s*(await\s+)?$/.test(closing) ? text.lastIndexOf('{', this.offset) : -1;
    // A default import may stand before the braces, and of a CommonJS file it has every name.
    const isNamed = open !== -1 && !/,\s*$/.test(text.slice(Math.max(0, open - 10), open));
    const names = isNamed ? new Set(text.slice(open, this.offset).match(/[\w$]+/g)) : undefined;
    return (this.#names = names && !names.has('default') ? names : 'any');
  }
}

export function importsOf(module: Module): Import[] {
  return Array.from(
    module.text.matchAll(SPECIFIER),
    ({ 1: specifier = '', index }) => new Import(module, specifier, index),
  );
}

const stemOf = (name: string): string => name.slice(name.lastIndexOf('/') + 1).replace(/(\.d)?\.[cm]?[jt]sx?$/, '');

/** The files of a project, and who imports each. */
export class Importers {
  readonly modules = new Map<string, Module>();
  readonly #upward = new Map<string, Set<string>>();
  /** The imports of outside packages, by specifier. */
  readonly ofPackages = new Map<string, Import[]>();
  readonly #resolved = new Map<string, Import[]>();
  /** Relative imports by the name that they end in. Few are ever resolved. */
  readonly #byStem = new Map<string, Import[]>();
  readonly #byFile = new Map<string, Import[]>();

  /** With `followsImports`, the files that these import belong to the project too. */
  constructor(files: string[], followsImports: boolean) {
    const queue = new Set(files);
    for (const file of queue) {
      const module = moduleAt(file);
      if (!module) continue;
      this.modules.set(file, module);
      for (const each of importsOf(module)) {
        const { specifier } = each;
        const stem = isRelative(specifier) && !followsImports ? stemOf(specifier) : '';
        // A client's file may be left out of the listing, as one that git ignores is.
        if (stem.length > 2 && !MENTION.test(stem)) {
          appendTo(this.#byStem, stem, each);
          continue;
        }
        const target = locate(specifier, file);
        appendTo(target ? this.#resolved : this.ofPackages, target ?? specifier, each);
        if (target && (followsImports || MENTION.test(specifier))) queue.add(target);
      }
    }
  }

  of(file: string): Import[] {
    let imports = this.#byFile.get(file);
    if (!imports) {
      const stem = stemOf(path.basename(file));
      const named = [stem, ...(stem === 'index' ? [path.basename(path.dirname(file))] : [])].flatMap(
        (each) => this.#byStem.get(each) ?? [],
      );
      imports = [
        ...(this.#resolved.get(file) ?? []),
        ...named.filter(({ specifier, importer }) => locate(specifier, importer.file) === file),
      ];
      this.#byFile.set(file, imports);
    }
    return imports;
  }

  /** Whether the project shows that one process loads both files, because some file's imports lead to each. */
  runTogether(one: string, other: string): boolean {
    if (one === other) return true;
    const [first, second] = [this.#leadingTo(one), this.#leadingTo(other)];
    return [...first].some((file) => second.has(file));
  }

  #leadingTo(start: string): Set<string> {
    let files = this.#upward.get(start);
    if (!files) {
      this.#upward.set(start, (files = new Set([start])));
      for (const file of files) for (const { importer } of this.of(file)) files.add(importer.file);
    }
    return files;
  }
}
