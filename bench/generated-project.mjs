import fs from 'node:fs';
import path from 'node:path';

const times = (count, text) => Array.from({ length: count }, (_, n) => text(n)).join('');
const IMPORT = "import { put, store } from './store';\n";

// Every function has findings, and all share one client and some keys: the worst case for rules that compare commands.
const handler = (n) => `
export async function refresh${n}(ids: string[], id: string) {
  const key = \`report:\${id}\`;
  if (!(await store.set(\`lock:\${id}\`, '1', 'EX', 9, 'NX'))) return;
  try {
    const rows = [];
    for (const each of ids) rows.push(await store.get(\`row${n}:\${each}\`));
    await store.rpush(key, JSON.stringify(rows));
    await store.expire(key, 60);
    await store.set(\`seen:\${id}\`, (await store.keys('row${n}:*')).length);
  } finally {
    await store.del(\`lock:\${id}\`);
  }
}
`;
const caller = (n) => `export const save${n} = (id: string) => put(\`page${n}:\${id}\`, id);\n`;
const pair = (n) => `  await store.hset(key, 'f${n}', Number(await store.hget(key, 'f${n}')) + 1);\n`;

/** The ways in which a project can grow. Each gives the texts of its files for a size. */
export const SHAPES = {
  files: (size) => Array.from({ length: size }, (_, n) => handler(n)),
  'callers of a wrapper': (size) => [times(size, caller)],
  'commands on one key': (size) => [
    `export async function update(id: string) {\n  const key = \`doc:\${id}\`;\n${times(size, pair)}}\n`,
  ],
};

export function writeProject(folder, texts) {
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
  fs.mkdirSync(folder);
  write('package.json', '{ "dependencies": { "ioredis": "^5.4.0" } }');
  write(
    'store.ts',
    `import Redis from 'ioredis';
export const store = new Redis();
export const put = (key: string, value: string, ttl?: number) => (ttl ? store.setex(key, ttl, value) : store.set(key, value));
`,
  );
  texts.forEach((text, n) => write(`part${n}.ts`, IMPORT + text));
  return folder;
}
