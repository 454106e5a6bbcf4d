import { appendTo } from '../collections.js';
import { locate } from '../modules/locate.js';
import { type Module, moduleAt } from '../modules/modules.js';
import { SPECIFIER } from '../modules/reach.js';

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

/** The files of a project, and who imports each. */
export class Importers {
  /** With the files that imports lead to, even where the listing leaves them out. */
  readonly modules = new Map<string, Module>();
  readonly #byFile = new Map<string, Import[]>();
  /** The imports of outside packages, by specifier. */
  readonly ofPackages = new Map<string, Import[]>();

  constructor(files: string[]) {
    const queue = new Set(files);
    for (const file of queue) {
      const module = moduleAt(file);
      if (!module) continue;
      this.modules.set(file, module);
      for (const each of importsOf(module)) {
        const target = locate(each.specifier, file);
        appendTo(target ? this.#byFile : this.ofPackages, target ?? each.specifier, each);
        if (target) queue.add(target);
      }
    }
  }

  of(file: string): Import[] {
    return this.#byFile.get(file) ?? [];
  }
}
