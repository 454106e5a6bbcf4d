import fs from 'node:fs';
import {
  appendTo,
  commentsAbove,
  contains,
  editedSlice,
  extentWithComments,
  groupBy,
  insertAt,
  listSourceFiles,
  locate,
  memoize,
  type Node,
  parse,
  type Range,
  removeStatements,
  replace,
  statementOf,
  styleOf,
  type TextEdit,
  type Tree,
  unsavedText,
  withTexts,
} from '@redislint/analysis';
import type { FileEdits } from './codemod.js';
import { signOfGeneration } from './generated.js';
import { extensionOf, MODULE_NAME, newModulePath, packageOf, specifierFor } from './module-place.js';
import type { Rewrite } from './plan.js';
import { addImport, type Declaration, declarationsOf, essence, importsOf } from './top-level.js';
import type { Source, Version } from './version.js';

/** A module of helpers, with the edits that fill it and those that make files import from it. */
export interface SharedModule extends FileEdits {
  /** The names that files now take from it. */
  helpers: string[];
  /** `names` has the export that stands for each of the file's own names. */
  users: (FileEdits & { specifier: string; names: Map<string, string> })[];
}

type Open = (path: string, source?: Source) => Version | undefined;
type Copy = Declaration & { tree: Tree };

/** Whether a declaration has no state and does nothing when its module loads. */
function isInert({ node }: Declaration): boolean {
  if (node.type !== 'VariableDeclaration') return true;
  const { init } = node.declarations[0];
  return (
    node.kind === 'const' && (init?.type === 'Literal' || (init?.type === 'TemplateLiteral' && !init.expressions[0]))
  );
}

/** A helper with its own comment. One that stands apart above it, such as a licence, is the file's. */
function extentOfHelper(tree: Tree, statement: Node): Range {
  const comment = commentsAbove(tree, statement).at(-1);
  const isOwn = comment && !/\n\s*\n/.test(tree.text.slice(comment.range[1], statement.range[0]));
  return [(isOwn ? comment : statement).range[0], extentWithComments(tree, statement)[1]];
}

/** The `{ a, b }` of a last statement `module.exports = { a, b }`. */
const exportList = memoize((tree: Tree): Node | undefined => {
  const last = tree.program.body.at(-1);
  const isList = last && /^module\.exports\s*=\s*\{[\w$\s,]*\};?$/.test(tree.textOf(last));
  return isList ? tree.all('ObjectExpression', last)[0] : undefined;
});

const listedIn = (tree: Tree): string[] =>
  exportList(tree) ? tree.all('Property', exportList(tree)).map((each) => tree.textOf(each)) : [];
const isExported = ({ tree, id, node, statement }: Copy): boolean =>
  node !== statement || listedIn(tree).includes(id.name);

/** Whether a file holds only helpers, so that importing it can start nothing and close no cycle. */
function holdsOnlyHelpers(tree: Tree): boolean {
  const others = tree.program.body.filter((each) => !('directive' in each && each.directive === 'use strict'));
  return declarationsOf(tree).filter(isInert).length + (exportList(tree) ? 1 : 0) === others.length;
}

/** The files of a package that may declare one of these helpers, of the same kind as one that does. */
function candidates(sample: Tree, bases: string[], open: Open): Tree[] {
  const declares = new RegExp(`(function\\*?|const) (${bases.join('|')})`);
  const root = packageOf(sample.file);
  return listSourceFiles(root).files.flatMap((file) => {
    try {
      const text = unsavedText(file) ?? new TextDecoder().decode(fs.readFileSync(file));
      if (!declares.test(text) && !file.includes(MODULE_NAME)) return [];
      const tree = parse(text, file);
      return kindOf(tree) === kindOf(sample) && !signOfGeneration(file, text) ? (open(file)?.tree ?? tree) : [];
    } catch {
      // What cannot be read has no helper to offer.
      return [];
    }
  });
}

/** Files can share a module if they are of one package, language and module system. */
const kindOf = memoize(
  (tree: Tree): string =>
    `${packageOf(tree.file)} ${extensionOf(tree)} ${!styleOf(tree).isTypeScript && styleOf(tree).isCommonJs}`,
);

/** Moves the helpers of one package into one module. */
class Move {
  readonly #added: { name: string; code: string }[] = [];
  readonly #moved = new Map<Tree, Copy[]>();
  /** For each file, the module's export that each of its names stands for. */
  readonly #names = memoize((tree: Tree) => {
    const fromModule = importsOf(tree).filter(({ specifier }) => locate(specifier, tree.file) === this.module?.file);
    return new Map(
      this.module ? fromModule.flatMap(({ names }) => names.map((each) => [each.local, each.exported])) : [],
    );
  });

  constructor(
    private readonly module: Tree | undefined,
    private readonly open: Open,
  ) {}

  /** Takes the copies of one helper, if the module has it or there are two. The helpers that it calls come first. */
  take(base: string, copies: Copy[]): void {
    const home = copies.find((each) => each.tree === this.module && isExported(each));
    const own = copies.filter((each) => each.tree !== this.module && !isExported(each) && this.#codeOf(each, base));
    const movable = own.filter(({ tree }) => this.open(tree.file)?.locked === '');
    const [first] = movable;
    if (!first || (!home && own.length < 2)) return;
    const taken = [...(this.module ? declarationsOf(this.module).map(({ id }) => id) : []), ...this.#added];
    let name = home?.id.name ?? base;
    for (let number = 2; !home && taken.some((each) => each.name === name); number++) name = `${base}${number}`;
    if (!home) this.#added.push({ name, code: this.#codeOf(first, name) as string });
    for (const copy of movable) {
      this.#names(copy.tree).set(copy.id.name, name);
      appendTo(this.#moved, copy.tree, copy);
    }
  }

  finish(clientPaths: string[], planned: string[]): SharedModule | undefined {
    const trees = [...this.#moved.keys()];
    const [sample] = trees;
    const path = sample && (this.module?.file ?? newModulePath(trees, clientPaths, planned));
    if (!sample || !path) return undefined;
    // The module is written even where it lies outside the files to fix.
    const source = { path, text: this.module && fs.readFileSync(path, 'utf8') };
    if (this.#added.length > 0 && this.open(path, source)?.locked) return undefined;
    const users = withTexts(new Map([[path, '']]), () =>
      trees.map((tree) => this.#user(tree, specifierFor(path, tree, trees))),
    );
    const helpers = [...new Set(users.flatMap(({ names }) => [...names.values()]))];
    return { path, helpers, users, edits: this.#added.length > 0 ? this.#fill(sample) : [] };
  }

  #user(tree: Tree, specifier: string): SharedModule['users'][number] {
    const [copies = [], names] = [this.#moved.get(tree), this.#names(tree)];
    const isStillUsed = ({ id }: Copy): boolean =>
      tree.all('Identifier').some((use) => use.name === id.name && !copies.some(({ node }) => contains(node, use)));
    const list = copies.filter(isStillUsed).map(({ id }): [string, string] => [names.get(id.name) as string, id.name]);
    const removals = removeStatements(
      tree,
      copies.map(({ statement }) => statement),
      extentOfHelper,
    );
    if (list.length === 0) return { path: tree.file, specifier, names, edits: removals };
    const added = addImport(tree, specifier, list.sort(), true);
    // In a file with no imports, the first takes the helpers' place.
    const around = removals.find(({ range }) => range[0] < added.range[0] && added.range[0] < range[1]);
    if (around) around.text = tree.text.slice(around.range[0], added.range[0]) + added.text.trimEnd();
    return { path: tree.file, specifier, names, edits: around ? removals : [added, ...removals] };
  }

  /** A helper as the module would export it under a name. Undefined if it needs anything else of its file. */
  #codeOf({ tree, id, node, statement }: Copy, name: string): string | undefined {
    const style = styleOf(tree);
    const edits = style.isCommonJs && !style.isTypeScript ? [] : [insertAt(node.range[0], 'export ')];
    for (const use of tree.all('Identifier', node)) {
      const binding = tree.scopes.bindingOf(use) ?? tree.scopes.bindingOf(use, 'type');
      if (binding?.scope !== tree.program || use.parent.type === 'TSMethodSignature') continue;
      const exported = use.name === id.name ? name : this.#names(tree).get(use.name);
      if (!exported) return undefined;
      edits.push(replace({ range: [use.range[0], use.range[0] + use.name.length] }, exported));
    }
    // Helpers come from files that may indent differently, so the module turns these tabs into its own.
    const code = editedSlice(tree.text, extentOfHelper(tree, statement), edits);
    return code.replace(/^ +/gm, (margin) => margin.replaceAll(style.indent, '\t'));
  }

  #fill(sample: Tree): TextEdit[] {
    const { module } = this;
    const style = styleOf(module ?? sample);
    const gap = style.eol + style.eol;
    const restyled = (text: string): string =>
      text.replace(/\r?\n(\t*)/g, (_, tabs: string) => style.eol + style.indent.repeat(tabs.length));
    const code = this.#added.map((each) => restyled(each.code)).join(gap);
    const names = `{ ${[...(module ? listedIn(module) : []), ...this.#added.map(({ name }) => name)].join(', ')} }`;
    const list = module && exportList(module);
    if (list) return [insertAt(statementOf(list).range[0], code + gap), replace(list, names)];
    const listing = style.isCommonJs && !style.isTypeScript ? gap + style.code()`module.exports = ${names};` : '';
    const end = module?.text.trimEnd().length ?? 0;
    return [insertAt(end, module ? gap + code + listing : code + listing + style.eol)];
  }
}

/**
 * The modules for the helpers that these rewrites asked for and that a package now has twice, or has in a module
 * already. Copies that earlier runs left go there too, from the files that may be changed.
 */
export function shareHelpers(rewrites: Rewrite[], open: Open): SharedModule[] {
  const needs = rewrites.flatMap(({ additions, clientPath }) =>
    additions.flatMap(({ path, helper }) =>
      helper ? { ...helper, clientPath, tree: (open(path) as Version).tree } : [],
    ),
  );
  const modules: SharedModule[] = [];
  for (const group of groupBy(needs, ({ tree }) => kindOf(tree)).values()) {
    const baseOf = new Map(group.flatMap(({ base, names }) => names.map((name) => [name, base])));
    const bases = [...baseOf.keys()];
    const named = new RegExp(`\\b(${bases.join('|')})\\d*\\b`, 'g');
    const identityOf = (code: string): string =>
      essence(code.replace(named, (_, name: string) => baseOf.get(name) ?? name));
    const trees = candidates((group[0] as (typeof needs)[0]).tree, bases, open);
    const copies = groupBy(
      trees.flatMap((tree) =>
        declarationsOf(tree)
          .filter(isInert)
          .map((each) => ({ ...each, tree })),
      ),
      ({ tree, node }) => identityOf(tree.textOf(node)),
    );
    const wanted = new Map(
      [...new Map(group.map(({ code, base }) => [code, base]))].map(([code, base]) => [identityOf(code), base]),
    );
    const homes = [...wanted.keys()].flatMap((identity) => copies.get(identity)?.filter(isExported) ?? []);
    const module = [...homes.map(({ tree }) => tree), ...trees.filter(({ file }) => file.includes(MODULE_NAME))].find(
      holdsOnlyHelpers,
    );
    const move = new Move(module, open);
    for (const [identity, base] of wanted) move.take(base, copies.get(identity) ?? []);
    const clientPaths = group.flatMap(({ clientPath }) => clientPath ?? []);
    const shared = move.finish(
      clientPaths,
      modules.map(({ path }) => path),
    );
    if (shared) modules.push(shared);
  }
  return modules;
}
