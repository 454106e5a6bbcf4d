import path from 'node:path';
import {
  appendTo,
  filesImportedBy,
  groupBy,
  hasTestPath,
  isFunction,
  isTestFile,
  lastName,
  listSourceFiles,
  MENTION,
  parse,
  propertyName,
  SourceError,
  type Tree,
  wrapped,
} from '@redislint/analysis';
import type { Applied } from '@redislint/codemods';
import { readSource } from '../files/source.js';

export interface MockingTest {
  path: string;
  /** In lowercase. */
  commands: string[];
}

/** The names of the methods that a test defines, spies on, or asserts on without calling them. */
function mockedMethods(tree: Tree): Set<string | undefined> {
  const members = [...tree.all('Property'), ...tree.all('MethodDefinition'), ...tree.all('PropertyDefinition')];
  const defined = members.filter(
    ({ parent, value }) =>
      parent.type !== 'ObjectPattern' &&
      (isFunction(value) || /^(CallExpression|Identifier|MemberExpression)$/.test(value?.type ?? '')),
  );
  const uncalled = tree.all('MemberExpression').filter((member) => {
    const { parent } = wrapped(member);
    return parent?.type !== 'CallExpression' || parent.callee !== wrapped(member);
  });
  const spied = tree
    .all('CallExpression')
    .flatMap((call) => (/^(spyOn|spy|stub|method|replace|expects)$/.test(lastName(call) ?? '') ? call.arguments : []))
    .map((each) => (each.type === 'Literal' ? String(each.value) : undefined));
  return new Set([...[...defined, ...uncalled].map(propertyName), ...spied].map((name) => name?.toLowerCase()));
}

/** The tests under `root` that lead to a rewritten file and mock a command which it no longer sends as it did. */
export function mockingTests(applied: Applied[], root: string): MockingTest[] {
  const commandsByFile = new Map<string, string[]>();
  for (const { places, commands } of applied)
    for (const file of groupBy(places, (place) => place.path).keys())
      for (const each of commands) appendTo(commandsByFile, file, each);
  const replaced = [...new Set([...commandsByFile.values()].flat())].sort();
  if (replaced.length === 0) return [];
  const namesOne = new RegExp(`\\b(${replaced.join('|')})\\b`, 'i');
  const isHelper = (file: string): boolean => hasTestPath(path.relative(root, file));

  return listSourceFiles(root).files.flatMap((file) => {
    try {
      const { text } = isHelper(file) || isTestFile(file, root) ? readSource(file) : { text: '' };
      if (!namesOne.test(text) || !/mock|stub|fake|spy|\.fn\(/i.test(text + path.relative(root, file))) return [];
      if (!MENTION.test(text + path.basename(file)) && !filesImportedBy(file).some((each) => commandsByFile.has(each)))
        return [];
      const mocked = mockedMethods(parse(text, file));
      if (!replaced.some((each) => mocked.has(each))) return [];
      const reached = new Set([file]);
      for (const each of reached) for (const imported of filesImportedBy(each)) reached.add(imported);
      // A mock that tests share imports none of the code that it stands in for.
      const isShared = !/\.(test|spec)\./.test(file) && [...reached].every(isHelper);
      const sent = new Set(isShared ? replaced : [...reached].flatMap((each) => commandsByFile.get(each) ?? []));
      const commands = replaced.filter((each) => mocked.has(each) && sent.has(each));
      return commands.length > 0 ? { path: file, commands } : [];
    } catch (error) {
      if (error instanceof SourceError) return [];
      throw error;
    }
  });
}
