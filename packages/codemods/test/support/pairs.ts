import fs from 'node:fs';
import path from 'node:path';
import { rewrite, type RewriteOptions } from '@redislint/codemods';
import { analyze } from '@redislint/eslint-plugin/internal';
import { expect, onTestFinished, test } from 'vitest';
import { codemods } from '../../src/codemods/index.js';
import type { Codemod } from '../../src/engine/codemod.js';
import { type ClientName, outputs, pathIn, REPOSITORY } from './project.js';
import { type Exercise, observe } from './servers.js';

/** Gives a rule another codemod for the rest of a test. */
export function useCodemod(rule: string, codemod: Codemod) {
  const real = codemods[rule];
  codemods[rule] = codemod;
  onTestFinished(() => void (codemods[rule] = real));
}

/** Rewrites a text, and checks what must always hold: no rule gains a finding, and a second run changes nothing. */
export function rewriteChecked(text: string, file: string, { config = {}, ...options }: RewriteOptions = {}) {
  const result = rewrite(text, file, { config, ...options });
  const [before, after] = [text, result.text].map((each) => analyze(each, file, config).map(({ rule }) => rule));
  const count = (rules: string[], rule: string) => rules.filter((each) => each === rule).length;
  expect(after.filter((rule) => count(after, rule) > count(before, rule))).toEqual([]);
  expect(rewrite(result.text, file, { config, ...options }).text).toBe(result.text);
  return result;
}

/** Checks that a rule has a finding in the text and leaves the text as it is. Gives the reasons, one a line. */
export function reasonsFor(rule: string, text: string, options: RewriteOptions & { client?: ClientName } = {}) {
  const result = rewrite(text, pathIn(options.client ?? 'ioredis'), { config: {}, rules: [rule], ...options });
  expect(result.text).toBe(text);
  expect(result.declined).not.toEqual([]);
  return result.declined.map(({ reason }) => reason).join('\n');
}

export interface Pair extends Pick<RewriteOptions, 'config' | 'unsafe'> {
  /** Each must give the same after file. */
  clients: ClientName[];
  /** Run on a three-node Cluster. */
  cluster?: boolean;
  exercise: Exercise;
  /** For a rewrite that may make a difference. By default, results and stored data must be equal. */
  compare?(before: Awaited<ReturnType<typeof observe>>, after: Awaited<ReturnType<typeof observe>>): void;
}

/**
 * Tests the pairs in fixtures/rewrites/RULE, where `NAME.ts` stands for NAME.before.ts and NAME.after.ts.
 * `vitest run -u` writes the after files.
 */
export function testPairs(rule: string, pairs: Record<string, Pair>) {
  const folder = path.join(REPOSITORY, 'fixtures/rewrites', rule);
  const side = (name: string, word: string) => name.replace(/(?=\.\w+$)/, `.${word}`);
  const read = (name: string) => fs.readFileSync(path.join(folder, name), 'utf8');
  const runs = Object.entries(pairs).flatMap(([name, pair]) => pair.clients.map((client) => ({ name, client, pair })));

  test.for(runs)('$name with $client', async ({ name, client, pair }) => {
    const { config, unsafe, cluster, exercise, compare = (before, after) => expect(after).toEqual(before) } = pair;
    const text = read(side(name, 'before'));
    const result = rewriteChecked(text, pathIn(client, name), { config, unsafe, rules: [rule] });
    expect(result.declined.map(({ origin, reason }) => `line ${origin.line}: ${reason}`)).toEqual([]);
    expect(result.applied.some(({ safety }) => safety === 'unsafe')).toBe(!!unsafe);
    expect(result.text).not.toBe(text);
    await expect(result.text).toMatchFileSnapshot(path.join(folder, side(name, 'after')));
    compare(await observe(text, client, exercise, cluster), await observe(result.text, client, exercise, cluster));
  });

  test('every pair is tested', () => {
    const files = Object.keys(pairs).flatMap((name) => [side(name, 'after'), side(name, 'before')]);
    expect(fs.readdirSync(folder).sort()).toEqual(files.sort());
  });

  for (const { name, client } of runs.filter((each) => /\.[cm]?tsx?$/.test(each.name)))
    Object.defineProperty(outputs, pathIn(client, `${rule}.${name}`), {
      enumerable: true,
      get: () => read(side(name, 'after')),
    });
}
