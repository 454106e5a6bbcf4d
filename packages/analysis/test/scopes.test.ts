import fs from 'node:fs';
import path from 'node:path';
import { analyze } from '@typescript-eslint/scope-manager';
import { expect, test } from 'vitest';
import { parse } from '../src/index.js';

test("the lazy scopes agree with typescript-eslint's on this package's own source", () => {
  const folder = path.join(import.meta.dirname, '../src');
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const answers = files.flatMap((name) => {
    const tree = parse(fs.readFileSync(path.join(folder, name), 'utf8'), name);
    const references = analyze(tree.program, { sourceType: 'module', lib: [] }).scopes.flatMap(
      (scope) => scope.references,
    );
    return references
      .filter(
        ({ isTypeReference, identifier }) =>
          !isTypeReference && !/^TS(TypePredicate|TypeQuery)$/.test(identifier.parent.type),
      )
      .map(({ identifier, resolved }) => ({
        at: `${name} ${identifier.name} ${identifier.range[0]}`,
        agrees: tree.scopes.bindingOf(identifier)?.identifier.range[0] === resolved?.identifiers[0]?.range[0],
      }));
  });
  expect(answers.length).toBeGreaterThan(10_000);
  expect(answers.filter(({ agrees }) => !agrees)).toEqual([]);
});
