import { expect, onTestFinished, test } from 'vitest';
import { connectTo, startRedis } from '../../runtime-checks/test/support/index.js';
import { project } from './project.js';

test('a file: findings at their lines, what was not checked, and exit 1 for a Critical one', () => {
  const conf = 'maxmemory 1gb\nmaxmemory-policy allkeys-lru\nbind ::1\nuser default on >x +@all -@dangerous';
  const { run } = project({ 'redis.conf': conf });
  const queue = run(['audit', 'redis.conf', '--role', 'queue']);
  expect(queue.stdout).toMatch(/^Critical {2}redis\.conf:2 {2}audit\/eviction-policy\n {2}When memory is full/);
  expect(queue.stdout).toMatch(
    /Not checked\n {2}maxmemory-too-high: .*--memory\n\n1 finding: .* 1 check could not be made\.\n$/,
  );
  expect(queue.status).toBe(1);
  expect(run(['audit', 'redis.conf', '--role', 'cache', '--memory', '2 GB'])).toEqual({
    status: 0,
    stdout: 'No findings.\n',
    stderr: '',
  });
});

test("a server: its figures, and its keys under the project's patterns", async () => {
  const server = await startRedis({ args: ['--requirepass', 'hunter2'] });
  onTestFinished(server.stop);
  const redis = await connectTo({ ...server, password: 'hunter2' });
  await redis.mset('page:1', 'x', 'page:2', 'x', 'flags:dark', 'x');
  const { run } = project({
    'redislint.config.json': { keys: { 'flags:*': { ttl: 'never' } } },
    'keys.ts': 'export const pageKey = (id) => `page:${id}`;',
  });
  const env = { REDISCLI_AUTH: 'hunter2' };

  const { stdout } = run(['audit', server.url, '--role', 'cache'], { env });
  expect(stdout).toMatch(/Server +Version +Memory +Keys +Hit rate +Evicted +Connections/);
  expect(stdout).toMatch(/\npage:\* +string +2 +2 +\d+ B\n/);

  const report = JSON.parse(run(['audit', server.url, '--format', 'json'], { env }).stdout);
  expect(report.findings.filter(({ ruleId }) => ruleId === 'redis/require-ttl')).toMatchObject([
    { key: 'page:*', filePath: `${server.host}:${server.port}` },
  ]);

  const refused = run(['audit', server.url.replace('//', '//:hunter3@')]);
  expect(refused).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^redislint: cannot audit .*\n$/),
  });
  expect(refused.stderr).not.toContain('hunter');
});

test.each([
  [[], /missing required argument/],
  [['redis.conf', '--role', 'sessions'], /"session"/],
  [['redis.conf', '--memory', 'lots'], /is not a size/],
  [['redis.conf', '--password=hunter2'], /unknown option '--password'$/m],
  [['-ahunter2', 'redis.conf'], /unknown option '-a'$/m],
])('%j gets one line and exit 2', (args, cause) => {
  const { status, stderr } = project({ 'redis.conf': '' }).run(['audit', ...args]);
  expect([status, stderr.split('\n').length]).toEqual([2, 2]);
  expect(stderr).toMatch(cause);
});
