import { memoize } from '../collections.js';
import { exportsOf } from '../modules/exports.js';
import type { Module } from '../modules/modules.js';
import {
  callTaking,
  closest,
  enclosingFunction,
  type FunctionNode,
  isClass,
  lastName,
  nameOf,
  type Node,
  propertyName,
  wrapped,
} from '../syntax/ast.js';
import { isWrite } from '../syntax/scopes.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { Expression } from '../values/expression.js';
import type { Discovery } from './discovery.js';
import type { Importers } from './importers.js';
import { membersByName } from './leads.js';
import { importsIn } from './seeds.js';

/** A method with a common name may be mentioned in any number of files, and a few of its callers show enough. */
const MAX_FILES = 25;

const importsOfTree = memoize(importsIn);

/** The name that a function goes by, also as `const name = wrap(fn)`, and whether it is reached through an object. */
function namingOf(fn: FunctionNode): { name?: string; identifier?: Node | null; isMember: boolean } {
  let node: Node = fn;
  for (let taker = callTaking(node); taker; taker = callTaking(node)) node = taker;
  const holder = fn.type === 'FunctionDeclaration' ? fn : wrapped(node).parent;
  if (holder?.type === 'MethodDefinition' && holder.kind === 'constructor') {
    const owner = closest(fn, isClass);
    return { name: nameOf(owner), identifier: owner?.id, isMember: false };
  }
  if (holder?.type === 'FunctionDeclaration' || holder?.type === 'VariableDeclarator') {
    return { name: (holder.id && lastName(holder.id)) ?? undefined, identifier: holder.id, isMember: false };
  }
  const name = holder?.type === 'AssignmentExpression' ? lastName(holder.left) : holder && propertyName(holder);
  return { name, isMember: name !== undefined && name !== 'exports' };
}

/** The project's call graph, read upward on demand. Tests are not part of it. */
export class Callers {
  readonly referencesTo: (fn: FunctionNode) => Node[] = memoize((fn: FunctionNode) => this.#find(fn));

  constructor(
    private readonly importers: Importers,
    private readonly discovery: Discovery,
  ) {}

  /** The files that may use an export, through any barrels. `*` is any export. */
  #usersOf(start: string, name: string): Set<Module> {
    const [files, users] = [new Set([start]), new Set<Module>()];
    for (const file of files) {
      for (const each of this.importers.of(file).filter((one) => one.mayUse(name))) {
        const passesOn =
          each.isStar ||
          (each.importer.text.length < 20_000 && /(^|\/)index\.\w+$/.test(each.importer.file.replaceAll('\\', '/')));
        if (passesOn) files.add(each.importer.file);
        if (!each.isStar) users.add(each.importer);
      }
    }
    return users;
  }

  #candidateFiles(tree: Tree, fn: FunctionNode, name: string | undefined, isMember: boolean): Module[] {
    const { named, whole } = exportsOf(tree);
    const holds = (node: Node | undefined): boolean => !!node && (lastName(node) === name || this.#is(node, fn));
    const isDefault = [named.get('default'), whole].some((each) => !isMember && holds(each?.node));
    if (isDefault) return [...this.#usersOf(tree.file, whole ? '*' : 'default')];
    if (name === undefined) return [];
    const owner = isMember ? nameOf(closest(fn, isClass)) : undefined;
    const exported = whole ? ['*'] : isMember ? [...named.keys()] : [name];
    const users = exported.flatMap((each) => [...this.#usersOf(tree.file, each)]);
    // An instance is often made in one file and used in that file's importers.
    const makers = users.filter(
      ({ text }) => owner && (text.includes(`new ${owner}`) || text.includes(`extends ${owner}`)),
    );
    const all = new Set([...users, ...makers.flatMap(({ file }) => [...this.#usersOf(file, '*')])]);
    return [...all].filter(({ text }) => text.includes(isMember && !whole ? `.${name}` : name));
  }

  #is(reference: Node, fn: FunctionNode): boolean {
    const expression = new Expression(reference, this.discovery.evaluator.top);
    return this.discovery.functionsBehind(expression).some(({ node }) => node === fn);
  }

  #find(fn: FunctionNode): Node[] {
    const tree = treeOf(fn);
    const taker = callTaking(fn);
    if (taker && enclosingFunction(taker)) return [];
    const { name, identifier, isMember } = namingOf(fn);
    const binding = identifier ? tree.scopes.bindingOf(identifier) : undefined;
    const isShared = isMember || !binding || binding.scope === tree.program;
    const others = isShared ? this.#candidateFiles(tree, fn, name, isMember).slice(0, MAX_FILES) : [];
    const named = [tree, ...others.flatMap((module) => module.tree ?? [])].flatMap((each): Node[] => {
      const members = each === tree && !isMember ? [] : (membersByName(each).get(name) ?? []);
      if (each === tree) return [...members, ...(binding ? tree.scopes.referencesTo(binding) : [])];
      const locals = importsOfTree(each).flatMap(({ node, name: imported }) => {
        if (imported !== '*' && imported !== name) return [];
        const declared =
          node.type === 'Identifier' ? node : closest(node, (one) => one.type === 'VariableDeclarator')?.id;
        const names = declared
          ? each.all('Identifier', declared).filter((one) => declared.type === 'Identifier' || one.name === name)
          : [];
        return names.flatMap((one) => each.scopes.bindingOf(one) ?? []);
      });
      // Whether an import is the function takes parsing what it imports.
      const likely = locals.filter(
        (local) => local.identifier.name === name || (!isMember && this.#mayComeFrom(local.identifier, tree)),
      );
      return [...members, ...likely.flatMap((local) => each.scopes.referencesTo(local))];
    });
    const known = (this.discovery.wrappers.callers.get(fn) ?? []).map(({ callee }) => callee);
    const isUse = (node: Node): boolean => !isWrite(node) && !/^(TSType|Export)/.test(node.parent?.type ?? '');
    return [...new Set([...known, ...named.filter((node) => isUse(node) && this.#is(node, fn)).map(wrapped)])];
  }

  #mayComeFrom(local: Node, from: Tree): boolean {
    const tree = treeOf(local);
    const statement = closest(local, (node): node is Node =>
      /^(ImportDeclaration|VariableDeclarator)$/.test(node.type),
    );
    const text = statement ? tree.textOf(statement) : '';
    return (
      local.parent?.type === 'ImportSpecifier' ||
      this.importers
        .of(from.file)
        .some(({ importer, specifier }) => importer.file === tree.file && text.includes(specifier))
    );
  }
}
