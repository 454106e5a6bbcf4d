import {
  appendTo,
  type Code,
  FileCache,
  locate,
  type Node,
  type Range,
  type Style,
  styleOf,
  type TextEdit,
  type Tree,
} from '@redislint/analysis';
import { decline, type FileEdits } from './codemod.js';
import type { Kind } from './kinds.js';
import { isDeclaredAt, overlap, rangeOfScope, scopesDeclaring, usesGlobal } from './names.js';
import { addDeclarations, addImport, declarationsOf, essence, importsOf } from './top-level.js';
import type { Types } from './types.js';

/** A name at the top of a file, with the edits that declare it unless it is there already. */
export interface Addition extends FileEdits {
  name: string;
  /** For a helper: the name that it has where nothing clashes, all that it may have, and its code. */
  helper?: { base: string; names: string[]; code: string };
}

/** What the codemod that is running has asked of the editors. */
export interface Requests {
  additions: Set<Addition>;
  /** Gives back what it took, for when its change is not made. */
  undo: (() => void)[];
  /** Each fresh name, with the inner scopes where it means something else. */
  names: { path: string; name: string; hiddenIn: Range[] }[];
}

export interface Surroundings {
  types: Types;
  requests: Requests;
  /** Where in a file the finding has places, and so where new names will be used. */
  placesIn(path: string): Range[];
}

const essences = new FileCache(essence);
const holds = (outer: Range, inner: Range): boolean => outer[0] <= inner[0] && inner[1] <= outer[1];

/** Writes new code for one file. It serves all the rewrites of a round, so that they share names and helpers. */
export class Editor {
  readonly style: Style;
  readonly #taken = new Map<string, Range[]>();
  readonly #additions = new Map<string, Addition>();

  constructor(
    readonly tree: Tree,
    private readonly surroundings: Surroundings,
  ) {
    this.style = styleOf(tree);
  }

  /** A tag for new code, in the file's style, that starts on a node's line or else at the top level. */
  code(at?: Node): Code {
    return this.style.code(at ? this.style.indentAt(at.range[0]) : '');
  }

  /** Undefined where the type is another, or unknown as a library's are when it is not installed. It can take seconds. */
  kindOf(node: Node): Kind | undefined {
    return this.surroundings.types.kindOf(node);
  }

  /**
   * A name to declare in a scope and use at the finding's places, or at `uses`: the first of `wanted` that does not
   * clash there, or else the first with a number.
   */
  freeName(wanted: string | string[], scope: Node = this.tree.program, uses?: Node[]): string {
    const { tree, surroundings } = this;
    const range = rangeOfScope(scope);
    const places = uses?.map((each) => each.range) ?? surroundings.placesIn(tree.file);
    const scopesOf = (name: string): Range[] => [...scopesDeclaring(tree, name), ...(this.#taken.get(name) ?? [])];
    const clashes = (other: Range): boolean =>
      holds(other, range) || (holds(range, other) && (!scope.parent || places.some((each) => overlap(each, other))));
    const isFree = (name: string): boolean => !scopesOf(name).some(clashes) && !usesGlobal(tree, name, scope);

    const names = [wanted].flat();
    let name = names.find(isFree);
    for (let number = 2; !name; number++) name = [`${names[0]}${number}`].find(isFree);
    const hiddenIn = scopesDeclaring(tree, name).filter((other) => holds(range, other));
    surroundings.requests.names.push({ path: tree.file, name, hiddenIn });
    surroundings.requests.undo.push(() => this.#taken.get(name)?.pop());
    appendTo(this.#taken, name, range);
    return name;
  }

  /**
   * The name of the top-level code that `write` spells out, as `freeName` picks it. It goes below the imports, once for all findings, unless an
   * earlier run left or imported the same. One function or constant string that uses only globals and other helpers
   * moves to a shared module when several files need it.
   */
  helper(wanted: string | string[], write: (name: string) => string): string {
    const bases = [wanted].flat();
    const [base = ''] = bases;
    return this.#add(write(base), () => {
      const found = this.#findHelper(bases, write);
      const name = found ?? this.freeName(bases);
      const code = write(name);
      if (!found) this.#checkGlobals(code);
      return {
        name,
        helper: { base, names: bases, code },
        edits: found ? [] : addDeclarations(this.tree, code),
      };
    });
  }

  /** The local name of a module's export, which is imported or required if the file does not have it. */
  imported(module: string, exported: string): string {
    return this.#add(`${module} ${exported}`, () => {
      const found = importsOf(this.tree)
        .filter(({ specifier }) => specifier.replace(/^node:/, '') === module.replace(/^node:/, ''))
        .flatMap(({ names }) => names)
        .find((each) => each.exported === exported && this.#isDeclaredOnce(each.local));
      if (found) return { name: found.local, edits: [] };
      const name = this.freeName(exported);
      return { name, edits: [addImport(this.tree, module, [[exported, name]])] };
    });
  }

  /** The name under which an earlier run added a helper, if nobody has changed it since. */
  #findHelper(bases: string[], write: (name: string) => string): string | undefined {
    const { tree } = this;
    const candidates = [
      ...declarationsOf(tree).map(({ id }) => ({ exported: id.name, local: id.name, specifier: undefined })),
      ...importsOf(tree).flatMap(({ names, specifier }) => names.map((each) => ({ ...each, specifier }))),
    ];
    return candidates.find(({ exported, local, specifier }) => {
      if (!bases.some((base) => exported.startsWith(base)) || !this.#isDeclaredOnce(local)) return false;
      const home = specifier ? essences.get(locate(specifier, tree.file) ?? '') : essence(tree.text);
      return home?.includes(essence(write(exported)));
    })?.local;
  }

  #checkGlobals(code: string): void {
    for (const [name] of code.matchAll(/\b(Array|Error|Map|Promise|Set|String)(?=[.(<)])/g)) {
      if (isDeclaredAt(this.tree, name, this.tree.program))
        decline(`the helper needs the global \`${name}\`, and this file has its own`);
    }
  }

  /** Whether a top-level name means the same everywhere in the file. */
  #isDeclaredOnce(name: string): boolean {
    return scopesDeclaring(this.tree, name).length === 1;
  }

  #add(key: string, make: () => Omit<Addition, 'path'> & { edits: TextEdit[] }): string {
    const { requests } = this.surroundings;
    let addition = this.#additions.get(key);
    if (!addition) {
      this.#additions.set(key, (addition = { path: this.tree.file, ...make() }));
      requests.undo.push(() => this.#additions.delete(key));
    }
    requests.additions.add(addition);
    return addition.name;
  }
}
