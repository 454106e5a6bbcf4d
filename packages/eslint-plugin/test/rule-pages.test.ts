import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyze, catalogue, parseConfig } from '../src/internal.js';
import { fileWith } from './rule-tester.js';

const pages = path.join(import.meta.dirname, '../../../docs/rules');
const file = fileWith({ ioredis: '^5.11.0', iovalkey: '^0.4.0', redis: '^5.12.0', '@upstash/redis': '^1.41.0' });
const OUTLINE = ['What it reports', 'What goes wrong', 'Reproduce it', 'Bad', 'Good', 'When it stays silent'];

const blocks = (text: string, language: string) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(([, code]) => code);

test('every page belongs to a rule', () => {
  const names = fs.readdirSync(pages).filter((name) => name !== 'README.md');
  expect(names.sort()).toEqual(catalogue.map(({ name }) => `${name}.md`).sort());
});

describe.each(catalogue)('$name', ({ name }) => {
  const page = () => fs.readFileSync(path.join(pages, `${name}.md`), 'utf8');
  const examples = (heading: string) => {
    const section = page()
      .split(/^## /m)
      .find((text) => text.startsWith(`${heading}\n`));
    return blocks(section ?? '', 'ts');
  };
  const rulesBroken = (code: string, config = {}) => {
    const configured = parseConfig(blocks(page(), 'json')[0] ?? '{}', file);
    return analyze(code, file, { ...configured, ...config }).map(({ rule }) => rule);
  };

  test('has tests, and a page with the common outline', () => {
    expect(fs.existsSync(path.join(import.meta.dirname, `rules/${name}.test.ts`))).toBe(true);
    const headings = [...page().matchAll(/^## (.*)/gm)].map(([, heading]) => heading);
    expect(headings.filter((heading) => heading !== 'Rewrite')).toEqual(OUTLINE);
  });

  test('reports each bad example', () => {
    expect(examples('Bad')).not.toEqual([]);
    for (const code of examples('Bad')) expect(rulesBroken(code, { rules: { [name]: 'warn' } })).toContain(name);
  });

  test('has good examples that neither it nor a recommended rule reports', () => {
    expect(examples('Good')).not.toEqual([]);
    for (const code of examples('Good')) expect(rulesBroken(code, { rules: { [name]: 'warn' } })).toEqual([]);
  });
});
