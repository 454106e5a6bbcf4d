import { appendTo, memoize } from '../collections.js';
import { moduleOf } from '../flow/definitions.js';
import { locate } from '../modules/locate.js';
import type { Module } from '../modules/modules.js';
import {
  callTaking,
  closest,
  type FunctionNode,
  type Invocation,
  isClass,
  lastName,
  nameOf,
  type Node,
  propertyName,
  wrapped,
} from '../syntax/ast.js';
import { bindingOfFunction, isSharedWithOtherFiles } from '../syntax/exports.js';
import { isWrite } from '../syntax/scopes.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { membersByName } from './leads.js';
import type { Project } from './project.js';

// The project's index has what the analysis can resolve. To show that something is absent, the rest must be ruled out too.

const searches = memoize<Project, Map<string, Module[]>>(() => new Map());

/** The project's files whose text has something. */
export function filesWith(project: Project, wanted: string | RegExp): Module[] {
  const [known, search] = [searches(project), `${typeof wanted} ${wanted}`];
  const has = ({ text }: Module): boolean => (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text));
  if (!known.has(search)) known.set(search, [...project.importers.modules.values()].filter(has));
  return known.get(search) as Module[];
}

/** Their trees. A file that does not parse does not run. */
export function treesWith(project: Project, wanted: string | RegExp): Tree[] {
  return filesWith(project, wanted).flatMap(({ tree }) => tree ?? []);
}

const WORD = /[\w$]+/g;
/** Listing every word of a project takes as long as this many searches for one. */
const SEARCHES_PER_INDEX = 100;

const filesByWord = memoize(({ importers }: Project) => {
  const index = new Map<string, Module[]>();
  for (const module of importers.modules.values())
    for (const word of new Set(module.text.match(WORD))) appendTo(index, word, module);
  return index;
});

/** At least the files that have a name as a whole word. */
function filesNaming(project: Project, name: string): Module[] {
  const [word] = searches(project).size < SEARCHES_PER_INDEX ? [] : (name.match(WORD) ?? []);
  return word ? (filesByWord(project).get(word) ?? []) : filesWith(project, name);
}

/** The uses in any file of what is imported, destructured or read as a property under a name. */
export function mentionsOf(project: Project, name: string): Node[] {
  return filesNaming(project, name).flatMap(({ tree }) => {
    if (!tree) return [];
    const imports = tree
      .all('ImportSpecifier')
      .flatMap(({ imported, local }) => (lastName(imported) === name ? local : []));
    const parts = tree
      .all('ObjectPattern')
      .flatMap(({ properties }) => properties.filter((each) => propertyName(each) === name));
    const locals = [...imports, ...parts.map(({ value }) => value as Node)].flatMap(
      (each) => tree.scopes.bindingOf(each) ?? [],
    );
    return [...locals.flatMap((each) => tree.scopes.referencesTo(each)), ...(membersByName(tree).get(name) ?? [])];
  });
}

function isExport(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'ExportSpecifier') return lastName(parent.local) === lastName(parent.exported);
  const holder = parent?.type === 'Property' && parent.shorthand ? parent.parent.parent : parent;
  const isAssigned =
    holder?.type === 'AssignmentExpression' && /^(module\.)?exports\b/.test(treeOf(node).textOf(holder.left));
  return isAssigned || isWrite(node) || parent?.type === 'ExportDefaultDeclaration';
}

function usesOfDefault(project: Project, { file }: Tree): Node[] {
  return [...new Set(project.importers.of(file).flatMap(({ importer }) => importer.tree ?? []))].flatMap((tree) =>
    tree.all('ImportDefaultSpecifier').flatMap(({ local }) => {
      const binding = locate(moduleOf(tree, local) ?? '', tree.file) === file && tree.scopes.bindingOf(local);
      return binding ? tree.scopes.referencesTo(binding) : [];
    }),
  );
}

/** Whether a mention of a function's name surely stands for a client's method or for another function. */
function isAnother(project: Project, mention: Node, fn: FunctionNode): boolean {
  // A method that overrides another is reached through that one.
  if (closest(fn, isClass)?.superClass) return false;
  if (mention.type === 'MemberExpression') {
    const owner = project.at(mention.object).value();
    if (owner.kind === 'client' && owner.library && !owner.mayDiffer) return true;
  }
  const value = project.at(mention).value();
  const callables = value.kind === 'shape' && !value.alternatives && !value.isForeign ? value.callables : undefined;
  return !!callables?.length && callables.every(({ node }) => node !== fn);
}

/** Whether no other file can reach a function by its name. */
export function isPrivate(fn: FunctionNode): boolean {
  const [tree, { parent }] = [treeOf(fn), wrapped(fn)];
  const binding = bindingOfFunction(tree, fn);
  if (binding) return !isSharedWithOtherFiles(tree, binding);
  return (
    !!parent && (('accessibility' in parent && parent.accessibility === 'private') || !!nameOf(fn)?.startsWith('#'))
  );
}

const referencesIn = memoize((project: Project) =>
  memoize((fn: FunctionNode): Node[] => {
    const [tree, name, { parent }] = [treeOf(fn), nameOf(fn), wrapped(fn)];
    const binding = bindingOfFunction(tree, fn);
    const own = binding ? tree.scopes.referencesTo(binding) : [];
    const isDefault = [fn, ...own].some((each) => each.parent.type === 'ExportDefaultDeclaration');
    const isDecorated = parent?.type === 'MethodDefinition' && parent.decorators?.length > 0;
    if ((!name && !isDefault) || isDecorated || callTaking(parent?.type === 'Property' ? parent.parent : fn))
      return [fn];
    if (isPrivate(fn)) return binding ? own : (membersByName(tree).get(name) ?? []);
    const named = (name ? mentionsOf(project, name) : []).filter((each) => !isAnother(project, each, fn));
    const all = [...own, ...named, ...(isDefault ? usesOfDefault(project, tree) : []), ...project.referencesTo(fn)];
    return [...new Set(all.filter((each) => !isExport(each)).map(wrapped))];
  }),
);

/** Like `project.referencesTo`, but errs toward too many. A function that is handed on as it is made stands for itself. */
export function possibleReferencesTo(project: Project, fn: FunctionNode): Node[] {
  return referencesIn(project)(fn);
}

/** The call whose callee a reference is. */
export function callThrough(reference: Node): Invocation | undefined {
  const { parent } = wrapped(reference);
  return parent?.type === 'CallExpression' && parent.callee === wrapped(reference) ? parent : undefined;
}

/** Every call in the project that may run a function. Undefined when it is also handed on, or files are missing. */
export function allCallsOf(project: Project, fn: FunctionNode): Invocation[] | undefined {
  const calls = possibleReferencesTo(project, fn).map(callThrough);
  return (project.isFullyRead || isPrivate(fn)) && calls.every((each) => !!each) ? calls : undefined;
}

const ACCESSOR = /\b[gs]et\s+([\w$#]+)\s*\(|defineProperty\([^,]+,\s*['"]([\w$]+)/g;

const accessorsOf = memoize(({ importers }: Project) => {
  const matches = [...importers.modules.values()].flatMap(({ text }) => [...text.matchAll(ACCESSOR)]);
  return new Set(matches.map(([, declared, defined]) => declared ?? defined));
});

/** Whether any class or object of the project may have a getter or setter, or else a method, of this name. */
export function mayDefine(project: Project, name: string, as: 'accessor' | 'method'): boolean {
  if (as === 'accessor') return accessorsOf(project).has(name);
  return filesWith(project, new RegExp(`(?<![.\\w])${name}\\s*[(<:=,}]`)).length > 0;
}

/** Whether the project may assign to a property of this name, on any object. */
export function mayAssign(project: Project, name: string): boolean {
  return filesWith(project, new RegExp(`\\.${name.replace(/\W/g, '.')}\\s*([-+*|&?]*=[^=>]|\\+\\+|--)`)).length > 0;
}
