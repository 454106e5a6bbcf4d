import fs from 'node:fs';
import path from 'node:path';
import { rewrite } from '@redislint/codemods';
import { ConfigError, unknownName } from '@redislint/eslint-plugin/internal';
import { loadModule } from './load.js';
import type { Case, Proof, ProvedLibrary } from './proof.js';

const LIBRARIES: ProvedLibrary[] = ['ioredis', 'node-redis'];

/** The folder of the redislint package, from its source and from its bundle alike. */
function packageRoot(folder = import.meta.dirname): string {
  if (fs.existsSync(path.join(folder, 'fixtures/proofs'))) return folder;
  if (folder === path.dirname(folder)) throw new Error('The proofs are missing. They come with the redislint package.');
  return packageRoot(path.dirname(folder));
}

const read = (file: string): string => fs.readFileSync(file, 'utf8');

async function proofsIn(file: string): Promise<Proof[]> {
  return [(await loadModule(read(file), undefined)).default as Proof | Proof[]].flat();
}

function rewritten(text: string, file: string, rule: string, { config = {}, fix }: Proof): string {
  const result = rewrite(text, file, { config, unsafe: fix === 'unsafe', rules: [rule] });
  if (result.applied.length === 0)
    throw new Error(`nothing was rewritten: ${result.declined[0]?.reason ?? 'no finding'}`);
  return result.text;
}

async function rewriteCases(rule: string, folder: string): Promise<Case[]> {
  return (await proofsIn(path.join(folder, 'proof.ts'))).flatMap((proof) =>
    LIBRARIES.map((library) => {
      const file = path.join(folder, `${library}.ts`);
      const before = read(file);
      return { rule, kind: 'rewrite', library, proof, before, after: () => rewritten(before, file, rule, proof) };
    }),
  );
}

function exampleIn(page: string, heading: 'Bad' | 'Good', index: number): string {
  const section = read(page)
    .split(/^## /m)
    .find((text) => text.startsWith(heading));
  const block = [...(section ?? '').matchAll(/^```ts\b.*\r?\n([^]*?)^```/gm)][index]?.[1];
  if (block === undefined) throw new Error(`${page} has no ts block number ${index} under "## ${heading}"`);
  return block;
}

async function exampleCases(rule: string, file: string, root: string): Promise<Case[]> {
  const page = path.join(root, 'docs/rules', `${rule}.md`);
  return (await proofsIn(file)).flatMap((proof) => {
    const before = exampleIn(page, 'Bad', proof.example ?? 0);
    const library = /from ['"]redis['"]/.test(before) ? 'node-redis' : 'ioredis';
    const good: Case = {
      rule,
      kind: 'example',
      library,
      proof,
      before,
      after: () => exampleIn(page, 'Good', proof.example ?? 0),
    };
    return proof.fix ? [good, { ...good, kind: 'fix', after: () => rewritten(before, file, rule, proof) }] : [good];
  });
}

/** The cases of the given rules, or of all: first the rewrites, then the rule pages' examples. */
export async function loadCases(rules?: string[]): Promise<Case[]> {
  const root = packageRoot();
  const entries = (kind: string): { rule: string; entry: string }[] => {
    const folder = path.join(root, 'fixtures/proofs', kind);
    const names = fs.readdirSync(folder).filter((name) => !name.startsWith('.'));
    return names.map((name) => ({ rule: path.basename(name, '.ts'), entry: path.join(folder, name) }));
  };
  const sources = [
    ...entries('rewrites').map(({ rule, entry }) => ({ rule, load: () => rewriteCases(rule, entry) })),
    ...entries('examples').map(({ rule, entry }) => ({ rule, load: () => exampleCases(rule, entry, root) })),
  ];
  const proved = sources.map(({ rule }) => rule);
  const unknown = rules?.find((rule) => !proved.includes(rule));
  if (unknown !== undefined) throw new ConfigError(unknownName('proof', unknown, proved));
  const chosen = sources.filter(({ rule }) => rules?.includes(rule) ?? true);
  return (await Promise.all(chosen.map(({ load }) => load()))).flat();
}
