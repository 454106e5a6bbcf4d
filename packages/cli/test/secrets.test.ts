import { expect, test } from 'vitest';
import { FORMATS } from '../src/formats/index.js';
import { project } from './project.js';
import { CLIENT, listKeys } from './samples.js';

/** Every secret has `plum` in it, and each shares its line with a finding or a rewrite. */
const LEAKY = {
  'open.ts': `import Redis from 'ioredis';
export const open = (host, word) => new Redis({ host, password: word });`,
  'app.ts': `import Redis from 'ioredis';
import { open } from './open.js';
export const USED_ELSEWHERE = 'plum';
export const a = () => open('one.invalid', 'plum').keys('a:*');
export const b = () => new Redis('//:plum@two.invalid').keys('b:*');
export const c = () => new Redis("redis://:it's\${plum@three.invalid").keys('c:*');
export const d = () => new Redis('four.invalid,password=plum').keys('d:*');
export const e = () => new Redis({ host: ':plum@five.invalid' }).get(new Redis('redis://u:1/plum@six').get('f'));
app.get('/', async () => {
  const redis = new Redis({ password: Buffer.from('plum', 'base64').toString(), tls: { key: \`-----BEGIN
plum\` } });
  const word = 'plum-77'; await redis.config('SET', 'requirepass', word); await redis.set(\`cache:\${word}\`, 'x');
  await redis.set('page', /* plum */ html); // redis-cli -a plum
  // on staging it is plum
  await redis.expire('page', 60);
  // redislint-ignore no-keys -- try it with redis-cli -a plum
  await redis.keys('e:*');
});
`,
};

test.each([
  ...Object.keys(FORMATS).map((format) => `check --changed-since=main --format=${format}`),
  'keys',
  'keys --format=json',
])('%s prints no secret', (command) => {
  const { stdout, stderr, status } = project().commit().write(LEAKY).run(command.split(' '));
  expect([status === 2, stdout.includes('app.ts')]).toEqual([false, true]);
  expect((stdout + stderr).match(/.{0,60}plum/g)).toBeNull();
});

test('fix --diff keeps secrets out of a patch that still applies', () => {
  const twoSteps = (between) => `export async function save(page) {
  await redis.set('page', page);${between}
  await redis.expire('page', 60);
  done();
  await redis.auth('plum');
}
`;
  const files = {
    'a.ts': CLIENT + twoSteps(''),
    'b.ts': CLIENT + twoSteps(' // password=plum'),
    'c.ts': CLIENT + listKeys('c'),
  };
  const app = project(files).commit();
  const { stdout, stderr } = app.run(['fix', '--diff']);
  expect(stdout + stderr).not.toContain('plum');
  expect(stderr).toContain('b.ts is not in the patch');
  expect(stdout).toMatch(/^# \+ .*'EX', 60/m);
  app.write({ 'fix.patch': stdout }).git('apply', 'fix.patch');
  expect(Object.keys(files).filter((name) => app.read(name) !== files[name])).toEqual(['a.ts', 'c.ts']);
});
