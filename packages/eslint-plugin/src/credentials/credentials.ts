import {
  locate,
  memoize,
  type Module,
  moduleAt,
  SnapshotCache,
  type Tree,
  withUnchangedFiles,
} from '@redislint/analysis';
import { givenToSinks, MAY_HAVE_SINK } from './sinks.js';
import { argumentsAt, callsByName, type Credential, namesOf, type Parameter, Sources } from './sources.js';

export type { Credential };

const IMPORT = /\b(?:from|require)[\s(]{0,9}['"]([^'"\n]{1,300})['"]/g;
const RE_EXPORT = /^export (?:\*[\w ]*|\{[^}]*\}\s*)from\s*['"]([^'"\n]{1,300})['"]/gm;

const specifiersIn = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, specifier = '']) => specifier);
const filesNamedBy = (specifiers: string[], file: string): string[] =>
  specifiers.flatMap((specifier) => locate(specifier, file) ?? []);

const scanOf = memoize(({ text }: Module) => ({
  mayHaveSink: MAY_HAVE_SINK.test(text),
  reExported: specifiersIn(text, RE_EXPORT),
}));

/** Of a file that has a sink: its functions, and those of their parameters that reach one. */
interface Helpers {
  names: string[];
  parameters: Parameter[];
}

const ownHelpers = new SnapshotCache<Helpers[]>();
const filesWithSinks = new SnapshotCache<string[]>();
/** Imports may go in a circle. */
const beingRead = new Set<string>();

function readHelpers(file: string): Helpers[] {
  try {
    beingRead.add(file);
    const tree = moduleAt(file)?.tree;
    if (!tree) return [];
    const functions = [
      ...tree.all('FunctionDeclaration'),
      ...tree.all('FunctionExpression'),
      ...tree.all('ArrowFunctionExpression'),
    ];
    return [{ names: functions.flatMap(namesOf), parameters: trace(tree).parameters }];
  } finally {
    beingRead.delete(file);
  }
}

/** Those that an import of a file can give, through any barrels. */
function helpersIn(file: string): Helpers[] {
  const withSinks = filesWithSinks.get(file, () => {
    const files = new Set([file]);
    const found: string[] = [];
    for (const each of files) {
      const module = moduleAt(each);
      const scan = module && scanOf(module);
      for (const next of filesNamedBy(scan?.reExported ?? [], each)) files.add(next);
      if (scan?.mayHaveSink) found.push(each);
    }
    return found;
  });
  return withSinks.flatMap((each) => (beingRead.has(each) ? [] : ownHelpers.get(each, () => readHelpers(each))));
}

function localNames(tree: Tree, name: string, file: string): string[] {
  const specifiers = [...tree.all('ImportSpecifier'), ...tree.all('ImportDefaultSpecifier')].filter((each) => {
    const isSame = 'imported' in each ? tree.textOf(each.imported) === name : name === 'default';
    return isSame && each.parent.type === 'ImportDeclaration' && locate(each.parent.source.value, tree.file) === file;
  });
  return [name, ...specifiers.map(({ local }) => local.name)];
}

function trace(tree: Tree): Sources {
  const imported = [...new Set(filesNamedBy(specifiersIn(tree.text, IMPORT), tree.file))].flatMap((file) =>
    helpersIn(file).map((helpers) => ({ ...helpers, file })),
  );
  const toHelpers = imported.flatMap(({ parameters, file }) =>
    parameters.flatMap(({ names, index, ...wanted }) =>
      names
        .flatMap((name) => localNames(tree, name, file))
        .flatMap((name) => callsByName(tree).get(name) ?? [])
        .flatMap((sink) => argumentsAt(sink, index).map((node) => ({ ...wanted, node, sink }))),
    ),
  );
  return new Sources(tree, [...givenToSinks(tree, new Set(imported.flatMap(({ names }) => names))), ...toHelpers]);
}

/**
 * The text in a file that flows into a connection, AUTH, HELLO, CONFIG, ACL or MIGRATE, whatever it looks like: through
 * constants, objects, fields, conversions such as `Buffer.from`, and the arguments of helpers, imported ones too.
 * Sinks are known by their names, so a few may not be Redis's. A value that several sinks get is given once.
 */
export const credentialsIn = memoize((tree: Tree): Credential[] => withUnchangedFiles(() => trace(tree).credentials));
