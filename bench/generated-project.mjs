import fs from 'node:fs';
import path from 'node:path';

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

export function writeProject(folder, files, functionsPerFile) {
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'store.ts'), "import Redis from 'ioredis';\nexport const store = new Redis();\n");
  const body = Array.from({ length: functionsPerFile }, (_, n) => handler(n)).join('');
  for (let n = 0; n < files; n++) {
    fs.writeFileSync(path.join(folder, `part${n}.ts`), `import { store } from './store';\n${body}`);
  }
  return folder;
}
