import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import plugin from '../../eslint-plugin/src/index.js';
import { project } from './project.js';
import { CLIENT, findings } from './samples.js';

const DB = `${CLIENT}export { redis };\n`;
const writer = (comment = '') => `import { redis } from './db.js';${comment}
export const save = (id) => redis.set(\`cache:page:\${id}\`, 'x');\n`;

/** What `check` reports, once ESLint is seen to report the same. */
async function agreed(app) {
  const overrideConfig = [plugin.configs.recommended];
  const results = await new ESLint({ cwd: app.root, overrideConfigFile: true, overrideConfig }).lintFiles(['.']);
  const linted = results.flatMap(({ filePath, messages }) =>
    messages.map(
      ({ line, ruleId, message }) => `${filePath.slice(app.root.length + 1)}:${line} ${ruleId?.slice(6) ?? message}`,
    ),
  );
  expect(findings(app)).toEqual(linted);
  return linted;
}

test('a cause in several files is one finding, at a place that is not suppressed, known or old', async () => {
  const app = project({ 'package.json': {}, 'db.js': DB, 'a.js': writer(), 'b.js': writer() });
  expect(await agreed(app)).toEqual(['a.js:2 require-ttl']);
  expect(findings(app, ['b.js'])).toEqual([]);
  app.commit().write({ 'c.js': writer() });
  expect(findings(app, ['--changed-since', 'main'])).toEqual(['c.js:2 require-ttl']);
  app.write({ 'a.js': writer(' // redislint-ignore require-ttl') }).run(['check', '--update-baseline', 'b.js']);
  expect(await agreed(app)).toEqual(['c.js:2 require-ttl']);
});

test.each(['redislint-ignore require-ttl', 'eslint-disable-next-line redis/require-ttl'])(
  '%s in a wrapper covers its callers, and is not unused',
  async (comment) => {
    const wrapper = (line) => `${CLIENT}export function put(key, value, ttl) {
      if (ttl) return redis.set(key, value, 'EX', ttl);
      // ${line}
      return redis.set(key, value);\n}\n`;
    const caller = "import { put } from './store.js';\nexport const save = (id) => put(`cache:page:${id}`, 'x');\n";
    const app = project({ 'package.json': {}, 'store.js': wrapper('For ever'), 'a.js': caller });
    expect(findings(app)).toEqual(['a.js:2 require-ttl']);
    expect(await agreed(app.write({ 'store.js': wrapper(comment) }))).toEqual([]);
  },
);

test('a Minor finding shows in ESLint only under strict, and is new once a route reaches it', async () => {
  const app = project({
    'package.json': {},
    'list.js': `${CLIENT}export const list = () => redis.keys('a:*');\n`,
    'scripts/dump.js': "import { list } from '../list.js';\nconsole.log(await list());\n",
  });
  const messages = async (preset) => {
    const eslint = new ESLint({ cwd: app.root, overrideConfigFile: true, overrideConfig: [plugin.configs[preset]] });
    return (await eslint.lintFiles(['list.js']))[0].messages.filter(({ ruleId }) => ruleId === 'redis/no-keys');
  };
  expect(await messages('recommended')).toEqual([]);
  expect(await messages('strict')).toMatchObject([{ message: expect.stringContaining('Minor, because') }]);

  const route = "app.get('/all', async (request, response) => response.json(await list()));";
  app.commit().write({
    'app.js': `import express from 'express';\nimport { list } from './list.js';\nconst app = express();\n${route}`,
  });
  expect(findings(app, ['--changed-since', 'main'])).toEqual(['list.js:4 no-keys']);
});

test('the verdict says what was seen, and which dependencies use Redis unseen', () => {
  const app = project({
    'package.json': {
      dependencies: { ioredis: '5', bullmq: '5', 'bee-queue': '1', 'redis-om': '0', 'ioredis-mock': '8' },
    },
    'a.ts': `${CLIENT}import { Queue, Worker } from 'bullmq';
      export const mail = new Queue('mail', { connection: redis });
      export const worker = new Worker('mail', async () => {}, { connection: redis });
      export const read = (key) => redis.get(key);
      export const count = () => redis.eval("return redis.call('GET', KEYS[1])", 1, 'count');
      export const run = (sha) => redis.evalsha(sha, 0);`,
  });
  expect(app.run(['check']).stdout).toContain(
    'Saw 2 commands (1 with unknown keys), 2 scripts (1 with unknown Lua) and 1 queue. Redis use through `bee-queue` and `redis-om` is not analysed.',
  );
});

test('a folder that nothing marks as a project is one when it is named, subfolders included', () => {
  const app = project({
    'lib/db.js': `${DB}export const put = (key, value, ttl) => (ttl ? redis.set(key, value, 'EX', ttl) : redis.set(key, value));`,
    'routes/log.js':
      "import { redis } from '../lib/db.js';\nexport const log = (x) => redis.xadd('audit', '*', 'x', x);",
    'jobs/trim.js':
      "import { redis } from '../lib/db.js';\nexport const trim = () => redis.xtrim('audit', 'MAXLEN', 9);",
    'routes/page.js': "import { put } from '../lib/db.js';\nexport const save = (id) => put(`cache:page:${id}`, 'x');",
  });
  expect(findings(app)).toEqual(['routes/page.js:2 require-ttl']);
});
