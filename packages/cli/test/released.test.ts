// This fixture's baseline and list of findings were written by 0.1.0. Never regenerate them.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKOUT, project } from './project.js';
import { findings } from './samples.js';

function released() {
  const app = project();
  fs.cpSync(`${CHECKOUT}/fixtures/released/0.1.0/check`, app.root, { recursive: true });
  return app;
}

test('no finding in a baseline of 0.1.0 comes back, also after it is pruned', () => {
  const app = released();
  const known = app.read('findings.txt').trim().split('\n');
  expect(new Set(known.map((site) => site.split(' ')[1])).size).toBeGreaterThan(20);
  // What was reported in a wrapper may now be blamed on its callers, which are all in app.ts.
  const atCaller = /^src\/app\.ts:\d+ (no-keys|require-ttl|atomic-expire)$/;
  const old = () =>
    findings(app).filter((site) => known.includes(site) || atCaller.test(site) || site.endsWith('unused'));
  expect(old()).toEqual([]);
  // These rules' findings have since been merged, moved or made Minor, and none has gone.
  const entries = () =>
    app.read('redislint.baseline.jsonl').match(/.*"(no-keys|require-ttl|no-command-in-loop|atomic-expire)".*/g);
  const before = entries();
  expect(app.run(['check', '--prune-baseline']).status).toBe(0);
  expect(entries()).toEqual(before);
  expect(old()).toEqual([]);
});

test('one more place of a known finding is reported, at that place', () => {
  const app = released();
  const more = 'export const warm = (id: string) => redis.set(`cache:book:${id}`, "{}");';
  app.write({ 'src/another.ts': `import { redis } from './redis.js';\n${more}\n` });
  const found = findings(app, ['--rule', 'require-ttl']).filter((site) => /another|books|members.ts:5 /.test(site));
  expect(found).toEqual(['src/another.ts:2 require-ttl']);
});

test('a configuration of 0.1.0 still decides what is reported', () => {
  const found = findings(released(), ['--no-baseline']);
  const bySetting = {
    maxTtl: '9 valid-ttl',
    channels: '27 no-lossy-publish',
    keyFormat: '28 key-naming',
    clients: '32 complete-scan',
  };
  expect(found).toEqual(expect.arrayContaining(Object.values(bySetting).map((site) => `src/members.ts:${site}`)));
  expect(found.filter((site) => /^legacy|prefer-hash/.test(site))).toEqual([]);
});
