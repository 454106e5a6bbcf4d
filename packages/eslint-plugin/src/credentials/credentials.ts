import {
  FileCache,
  locate,
  memoize,
  parse,
  SnapshotCache,
  SourceError,
  type Tree,
  withUnchangedFiles,
} from '@redislint/analysis';
import { givenToSinks, MAY_HAVE_SINK } from './sinks.js';
import { argumentsAt, callsByName, callsIn, type Credential, type Parameter, Sources } from './sources.js';

export type { Credential };

const IMPORT = /\b(?:from|require)[\s(]{0,9}['"]([^'"\n]{1,300})['"]/g;
const RE_EXPORT = /^export (?:\*[\w ]*|\{[^}]*\}\s*)from\s*['"]([^'"\n]{1,300})['"]/gm;

const filesNamedIn = (text: string, file: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern)).flatMap(([, specifier = '']) => locate(specifier, file) ?? []);

function ownParameters(text: string, file: string): Parameter[] {
  if (!MAY_HAVE_SINK.test(text)) return [];
  try {
    const tree = parse(text, file);
    return new Sources(tree, givenToSinks(tree, callsIn(tree))).parameters;
  } catch (error) {
    if (error instanceof SourceError) return [];
    throw error;
  }
}

const modules = new FileCache((text, file) => ({
  parameters: ownParameters(text, file),
  reExported: filesNamedIn(text, file, RE_EXPORT),
}));
const throughBarrels = new SnapshotCache<Parameter[]>();

/** The parameters that reach a sink, of the functions that an import of a file can give. */
function parametersIn(file: string): Parameter[] {
  return throughBarrels.get(file, () => {
    const files = new Set([file]);
    for (const each of files) for (const next of modules.get(each)?.reExported ?? []) files.add(next);
    return [...files].flatMap((each) => modules.get(each)?.parameters ?? []);
  });
}

function localNames(tree: Tree, name: string, file: string): string[] {
  const specifiers = [...tree.all('ImportSpecifier'), ...tree.all('ImportDefaultSpecifier')].filter((each) => {
    const isSame = 'imported' in each ? tree.textOf(each.imported) === name : name === 'default';
    return isSame && each.parent.type === 'ImportDeclaration' && locate(each.parent.source.value, tree.file) === file;
  });
  return [name, ...specifiers.map(({ local }) => local.name)];
}

/**
 * The text in a file that flows into a connection, AUTH, HELLO, CONFIG, ACL or MIGRATE, whatever it looks like: through
 * constants, objects, fields, conversions such as `Buffer.from`, and the arguments of helpers, imported ones too.
 * Sinks are known by their names, so a few may not be Redis's. A value that several sinks get is given once.
 */
export const credentialsIn = memoize((tree: Tree): Credential[] =>
  withUnchangedFiles(() => {
    const toHelpers = [...new Set(filesNamedIn(tree.text, tree.file, IMPORT))].flatMap((file) =>
      parametersIn(file).flatMap(({ names, index, ...wanted }) =>
        names
          .flatMap((name) => localNames(tree, name, file))
          .flatMap((name) => callsByName(tree).get(name) ?? [])
          .flatMap((sink) => argumentsAt(sink, index).map((node) => ({ ...wanted, node, sink }))),
      ),
    );
    return new Sources(tree, [...givenToSinks(tree, callsIn(tree)), ...toHelpers]).credentials;
  }),
);
