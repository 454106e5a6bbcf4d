import { expect, test } from 'vitest';
import { project } from './project.js';
import { CLIENT } from './samples.js';

const FILES = {
  'db.ts': `${CLIENT}export { redis };\nexport const userKey = (id) => 'user:' + id;`,
  'read.ts': "import { redis, userKey } from './db';\nexport const read = (id) => redis.hgetall(userKey(id));",
  'save.ts': "import { redis } from './db';\nexport const save = (id, user) => redis.setex(`user:${id}`, 3600, user);",
};

test('prints a table, and what no single file shows', () => {
  const app = project(FILES);
  const { status, stdout } = app.run(['keys']);
  expect(status).toBe(0);
  expect(stdout.split('\n\n')).toEqual([
    'Pattern  Type    TTL  Where\nuser:*   hash    1h   write  save.ts:2 SETEX\n         string       read   read.ts:2 HGETALL',
    expect.stringMatching(/^Moderate {2}mixed-types\n.*WRONGTYPE.*\n {2}read\.ts:2 HGETALL\n {2}save\.ts:2 SETEX$/),
    '1 key pattern and 1 finding in 3 files.\n',
  ]);
  expect(app.run(['keys', '--max-warnings=0'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('allows 0'),
  });
});

test('gives JSON, and fails when a file is missing from the map', () => {
  const app = project({ ...FILES, 'broken.ts': `${CLIENT}const = 1;` });
  const { status, stdout } = app.run(['keys', '--format=json']);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    keys: [
      { pattern: 'user:*', types: ['hash', 'string'], ttls: ['1h'], reads: [{ file: app.at('read.ts'), line: 2 }] },
    ],
    findings: [{ kind: 'mixed-types', pattern: 'user:*' }],
    unchecked: [{ file: app.at('broken.ts') }],
  });
});
