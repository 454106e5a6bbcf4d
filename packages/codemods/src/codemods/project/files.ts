import fs from 'node:fs';
import path from 'node:path';
import {
  FileCache,
  isTestFile,
  listSourceFiles,
  memoize,
  Model as FileModel,
  parseIfValid,
  projectFolderOf,
  repositoryRoot,
  SnapshotCache,
  type Tree,
  withUnchangedFiles,
} from '@redislint/analysis';
import { Model } from '@redislint/eslint-plugin/internal';

interface Project {
  /** The text of every file but the tests, by its path. */
  texts: Map<string, string>;
  /** Each file that has been parsed so far. Undefined for one that does not parse, and so does not run. */
  trees: Map<string, Tree | undefined>;
  /** Some of its files cannot be read, so nothing is surely absent from it. */
  isPartial: boolean;
}

const texts = new FileCache((text) => text);
const projects = new SnapshotCache<Project>();

function read(folder: string): Project {
  const project: Project = { texts: new Map(), trees: new Map(), isPartial: false };
  if (!fs.existsSync(folder)) return project;
  const root = fs.realpathSync(folder);
  const { files, absent, unreadable } = listSourceFiles(root);
  for (const file of files.map((each) => folder + each.slice(root.length))) {
    const text = texts.get(file);
    if (text !== undefined && !isTestFile(file, folder, text)) project.texts.set(file, text);
  }
  return { ...project, isPartial: absent.length + unreadable.length > 0 };
}

/** The workspace or package that a file belongs to, with the text that is being rewritten. */
const projectOf = memoize(({ tree: { file, text } }: Model): Project =>
  withUnchangedFiles(() => {
    const folder = projectFolderOf(file) ?? repositoryRoot(path.dirname(file)) ?? path.dirname(file);
    const project = projects.get(folder, () => read(folder));
    return { ...project, texts: new Map(project.texts).set(file, text) };
  }),
);

export const isPartial = (model: Model): boolean => projectOf(model).isPartial;

/** The project's files whose text has something. */
export function filesWith(model: Model, wanted: string | RegExp): string[] {
  const has = (text: string): boolean => (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text));
  return [...projectOf(model).texts].flatMap(([file, text]) => (has(text) ? file : []));
}

/** The syntax trees of those files. */
export function treesWith(model: Model, wanted: string | RegExp): Tree[] {
  const { texts, trees } = projectOf(model);
  return filesWith(model, wanted).flatMap((file) => {
    if (file === model.tree.file) return model.tree;
    if (!trees.has(file))
      trees.set(
        file,
        model.seen.project.importers.modules.get(file)?.tree ?? parseIfValid(texts.get(file) ?? '', file),
      );
    return trees.get(file) ?? [];
  });
}

const models = new WeakMap<Tree, Model>();

/** The model of one of the project's files. */
export function modelOf(model: Model, tree: Tree): Model {
  if (tree === model.tree) return model;
  if (!models.has(tree))
    models.set(
      tree,
      new Model(model.seen.project.models.get(tree.file) ?? new FileModel(model.seen.project, tree, []), model.config),
    );
  return models.get(tree) as Model;
}

const ACCESSOR = /\b[gs]et\s+([\w$#]+)\s*\(|defineProperty\([^,]+,\s*['"]([\w$]+)/g;

const accessorsOf = memoize((model: Model) => {
  const matches = [...projectOf(model).texts.values()].flatMap((text) => [...text.matchAll(ACCESSOR)]);
  return new Set(matches.map(([, declared, defined]) => declared ?? defined));
});

/** Whether any class or object of the project has a getter or setter, or else a method, of this name. */
export function defines(model: Model, name: string, as: 'accessor' | 'method'): boolean {
  if (as === 'accessor') return accessorsOf(model).has(name);
  return filesWith(model, new RegExp(`(?<![.\\w])${name}\\s*[(<:=,}]`)).length > 0;
}

/** Whether the project assigns to a property of this name, on any object. */
export function isAssignedAnywhere(model: Model, name: string): boolean {
  return filesWith(model, new RegExp(`\\.${name.replace(/\W/g, '.')}\\s*([-+*|&?]*=[^=>]|\\+\\+|--)`)).length > 0;
}

/** `line 3`, or `lib/jobs.ts:3` for a place in another file. */
export function placeName(model: Model, { tree }: Model, offset: number): string {
  const { line } = tree.lines.at(offset);
  return tree === model.tree ? `line ${line}` : `${path.relative(path.dirname(model.tree.file), tree.file)}:${line}`;
}
