import fc from 'fast-check';
import * as prettier from 'prettier';
import { expect, test } from 'vitest';
import { analyze, catalogue } from '../src/internal.js';
import { fileWith } from './rule-tester.js';

const file = fileWith({ ioredis: '^5.11.0', redis: '^5.12.0', '@upstash/redis': '^1.41.0' });
const config = {
  preset: 'all',
  keys: { 'cache:*': { ttl: '1m', maxTtl: '1h' } },
  channels: { '*': { durable: true } },
};
const oneOf = (text: string) => fc.constantFrom(...text.trim().split(/\s+/));
const template = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));

const method =
  oneOf(`get set setex setnx setEx mset mget del unlink keys scan scanStream expire pexpire incr exists hset
  hget hgetall hGetAll sadd smembers rpush lrange lpop blpop zadd zcard xadd xreadgroup eval subscribe publish watch
  flushall call sendCommand exec multi pipeline duplicate on quit defineCommand`);
const atom = fc.oneof(
  oneOf(
    "id ids a b this.x 0 60 1.5 -1 null undefined [] {} ...ids 'EX' 'NX' 'KEYS' 'error' 'a:*' '' Date.now() CLIENT",
  ),
  oneOf(
    '`cache:${id}` `lock:${id}` {ex:60,nx:true} {EX:a,...b} {[id]:a} {expiration:{type:a}} [,id,...ids] JSON.parse(a)',
  ),
);

const { statements } = fc.letrec<Record<string, string>>((tie) => ({
  args: fc
    .array(fc.oneof({ maxDepth: 3 }, atom, atom, atom, tie('expression')), { maxLength: 5 })
    .map((all) => all.join(', ')),
  command: template(
    oneOf('CLIENT CLIENT CLIENT CLIENT? CLIENT.multi() CLIENT.duplicate() a'),
    '.',
    method,
    '(',
    tie('args'),
    ')',
  ),
  expression: fc.oneof(
    { maxDepth: 3 },
    template('(await ', tie('command'), ')'),
    tie('command'),
    template('(await ', tie('command'), ')', oneOf('.length [0] .x [id] .includes(id)')),
    template('(async () => ', tie('expression'), ')'),
    template('(', tie('expression'), ' ? ', tie('expression'), ' : 1)'),
  ),
  statement: fc.oneof(
    { maxDepth: 3 },
    template(fc.constantFrom('', '', 'a = ', 'b = ', '[a, b] = ', 'a.x = ', 'return '), tie('expression'), ';'),
    template('{ const ', oneOf('a [a,b] {a}'), ' = ', tie('expression'), '; ', tie('statements'), ' }'),
    template(
      'if (',
      fc.oneof(oneOf('a !a a>5'), tie('expression')),
      ') { ',
      tie('statements'),
      ' } else { ',
      tie('statements'),
      ' }',
    ),
    template(fc.constantFrom('for (const id of ids)', 'while (a)', 'for (;;)'), ' { ', tie('statements'), ' }'),
    template('try { ', tie('statements'), ' } ', oneOf('catch finally'), ' { ', tie('statements'), ' }'),
  ),
  statements: fc.array(tie('statement'), { minLength: 1, maxLength: 3 }).map((all) => all.join('\n')),
}));

const program = template(
  fc.constantFrom(
    "import Lib from 'ioredis'; const CLIENT = new Lib({ keyPrefix: 'p:' });",
    "import { Cluster } from 'ioredis'; declare const CLIENT: Cluster;",
    "import { createClient } from 'redis'; const CLIENT = createClient();",
    "import { Redis } from '@upstash/redis'; const CLIENT = Redis.fromEnv();",
  ),
  '\nlet b;\nexport async function ',
  oneOf('GET work releaseLock'),
  '(id, ids) { let a;\n',
  statements,
  '\n}',
);

const findingsOf = (text: string, client = 'redis') =>
  analyze(text.replaceAll('CLIENT', client), file, config).map(({ rule, messageId }) => `${rule} ${messageId}`);

test('no rule throws on generated programs, and renaming the client changes no finding', () => {
  const fired = new Set();
  fc.assert(
    fc.property(program, (text) => {
      const findings = findingsOf(text);
      for (const finding of findings) fired.add(finding.split(' ')[0]);
      expect(findingsOf(text, 'zq')).toEqual(findings);
    }),
    { seed: 20261230, numRuns: Number(process.env.RUNS ?? 150) },
  );
  expect(fired.size).toBeGreaterThan(catalogue.length / 2);
});

test('reformatting changes no finding', async () => {
  await fc.assert(
    fc.asyncProperty(program, async (text) => {
      const reformatted = await prettier.format(text, {
        parser: 'babel-ts',
        printWidth: 30,
        semi: false,
        useTabs: true,
        endOfLine: 'crlf',
      });
      expect(findingsOf(reformatted)).toEqual(findingsOf(text));
    }),
    { seed: 20261231, numRuns: Number(process.env.RUNS ?? 30) },
  );
});
