import { describe, expect, test } from 'vitest';
import { fixProject, observe, outcome, outputs, pathIn, reasonsFor, rewriteChecked } from '../support/index.js';

const CLIENT = `import Redis from 'ioredis';\nconst redis = new Redis();\n`;

describe('a TTL for the call of a wrapper', () => {
  const config = { keys: { 'page:*': { ttl: '10m' } } };
  const options = { config, rules: ['require-ttl'] };
  const program = (parameter: string, body: string, more = '') =>
    `${CLIENT}async function put(key: string, value: string, ${parameter}) { ${body} }
export const save = (id: string) => put('page:' + id, 'a'${more});\n`;
  const either = (test: string, expiry: string, more = '') =>
    `if (${test}) { await redis.set(key, value, ${expiry}); ${more} } else await redis.set(key, value);`;

  test.for([
    ['seconds', program('ttl?: number', either('ttl', "'EX', ttl")), "'a', 600)"],
    ['milliseconds', program('ttl?: number', either('ttl', "'PX', ttl")), "'a', 600000)"],
    ['minutes', program('ttl?: number', either('ttl', "'EX', ttl * 60")), "'a', 10)"],
    ['a place that is held open', program('ttl?: number', either('ttl', "'EX', ttl"), ', undefined'), "'a', 600)"],
    [
      'a field of its options',
      program('options: { ttl?: number } = {}', either('options.ttl', "'EX', options.ttl")),
      "'a', { ttl: 600 })",
    ],
    [
      'options that it takes apart',
      program('{ ttl }: { ttl?: number; by: string }', either('ttl', "'EX', ttl"), ", { by: 'me' }"),
      "{ by: 'me', ttl: 600 })",
    ],
  ])('is passed as %s', async ([, text, expected]) => {
    const after = rewriteChecked(text, pathIn('ioredis'), options).text;
    expect(after).toContain(expected);
    expect((await observe(after, 'ioredis', ({ save }) => save('7'))).data).toMatchObject({ 'page:7': { ttl: 600 } });
  });

  test.for([
    ['that takes hours', program('ttl?: number', either('ttl', "'EX', ttl * 3600")), /larger unit/],
    ['that takes none', program('note?: string', 'await redis.set(key, value);'), /no parameter/],
    ['that parses its TTL', program('ttl?: string', either('ttl', "'EX', parse(ttl)")), /no parameter/],
    ['with a parameter before it', program('tag?: string, ttl?: number', either('ttl', "'EX', ttl")), /no plain place/],
    ['that does more with one', program('ttl?: number', either('ttl', "'EX', ttl", 'remind(key);')), /--unsafe.*more/],
    [
      'whose default options would go',
      program('options: { ttl?: number; loud?: boolean } = { loud: true }', either('options.ttl', "'EX', options.ttl")),
      /default options/,
    ],
    [
      'that catches errors only with one',
      program(
        'ttl?: number',
        "if (ttl) try { await redis.set(key, value, 'EX', ttl); } catch {} else await redis.set(key, value);",
      ),
      /--unsafe.*more/,
    ],
    [
      'that skips a value only without one',
      program(
        'ttl?: number',
        "if (ttl) await redis.set(key, value, 'EX', ttl); else if (value) await redis.set(key, value);",
      ),
      /--unsafe.*more/,
    ],
    [
      'that gives another result with one',
      program(
        'ttl?: number',
        "return ttl ? redis.set(key, value, 'EX', ttl).then(Boolean) : redis.set(key, value).then(String);",
      ),
      /--unsafe.*more/,
    ],
    ['that hands it on', program('ttl?: number', `remind(key, ttl); ${either('ttl', "'EX', ttl")}`), /--unsafe.*more/],
  ] as const)('is not simply passed to one %s', ([, text, reason]) => {
    expect(reasonsFor('require-ttl', text, { config })).toMatch(reason);
  });
});

describe('inside a wrapper', () => {
  const tags = `${CLIENT}export async function tag(key: string, names: string[]) {
    await redis.sadd(key, names); await redis.expire(key, 60); }`;
  const gradeWith = (other: string) => {
    const files = { 'tags.ts': tags, 'use.ts': `import { tag } from './tags.js'; ${CLIENT}${other}` };
    const { applied, reasons } = fixProject(files, { rules: ['atomic-expire'] });
    return applied[0]?.safety ?? reasons.join();
  };
  const CALL = `export const add = (id) => tag('tags:' + id, ['a']);`;

  test.for([
    ["the callers' keys have one type", CALL, /^safe/],
    ["a caller's key has another type too", `${CALL} await redis.set('tags:ann', 'a');`, /another type/],
    ["a caller's key is unknown", `${CALL} export const any = (name) => tag(name, []);`, /another type/],
    ['it is also handed on', `${CALL} events.on('tag', tag);`, /another type/],
  ] as const)('a MULTI is graded by all its calls: %s', ([, other, expected]) => {
    expect(gradeWith(other)).toMatch(expected);
  });
});

test.for([
  [
    'no-command-in-loop',
    'const read = (key) => redis.get(key); for (const id of ids) out.push(await read(id));',
    /`read\(\)` sends it/,
  ],
  ['no-command-in-loop', 'for (const id of ids) await redis.multi().del(id).incr(id).exec();', /your choice/],
  ['no-keys', `return redis.eval("return redis.call('KEYS', ARGV[1])", 0, 'a*');`, /Lua script/],
] as const)('%s says why it leaves %s', ([rule, body, reason]) => {
  const text = `${CLIENT}export async function run(ids: string[], out) { ${body} }`;
  expect(reasonsFor(rule, text, { unsafe: true })).toMatch(reason);
});

describe("a lock's token", () => {
  const rules = ['require-lock-owner'];
  const TAKE = `return (await redis.set('lock:' + id, '1', 'EX', 60, 'NX')) === 'OK';`;
  const pair = (word: string, take = TAKE) => `${CLIENT}${word} async function acquireLock(id: string) { ${take} }
${word} async function releaseLock(id: string) { await redis.del('lock:' + id); }\n`;
  const user = (body: string) => `export async function run(id: string, other: string) {\n${body}\n}\n`;
  const HOLDS = 'if (!(await acquireLock(id))) return;\ntry { work(); } finally { await releaseLock(id); }';
  const IMPORT = `import { acquireLock, releaseLock } from './lock.js';\n`;

  test('travels through the callers in other files, with --unsafe', () => {
    const files = { 'lock.ts': pair('export'), 'a.ts': IMPORT + user(HOLDS), 'b.ts': IMPORT + user(HOLDS) };
    expect(fixProject(files, { rules }).reasons.join()).toMatch(/--unsafe.*gain a parameter/);
    const { texts } = fixProject(files, { rules, unsafe: true });
    expect(texts['lock.ts']).toMatch(
      /id, lockToken, 'EX'.*releaseLock\(id: string, lockToken: string\).*RELEASE_LOCK/s,
    );
    expect(texts['a.ts']).toMatch(
      /lockToken = randomUUID\(\).*acquireLock\(id, lockToken\).*releaseLock\(id, lockToken\)/s,
    );
    expect(texts['b.ts']).toBe(texts['a.ts']);
  });

  test.for([
    ['only releases', user('await releaseLock(id);')],
    ['hands the release on', user(`events.on('done', releaseLock);`)],
  ])('does not travel when another file %s', ([, other]) => {
    const files = { 'lock.ts': pair('export'), 'a.ts': IMPORT + user(HOLDS), 'b.ts': IMPORT + other };
    expect(fixProject(files, { rules, unsafe: true })).toMatchObject({
      files: [],
      reasons: [expect.stringMatching(/travel/)],
    });
  });

  test.for([
    ['frees another key', pair('') + user(HOLDS.replace('releaseLock(id)', 'releaseLock(other)'))],
    ['frees the lock that it was refused', pair('') + user('if (!(await acquireLock(id))) await releaseLock(id);')],
    ['may be told yes without an attempt', pair('', `if (held.has(id)) return true; ${TAKE}`) + user(HOLDS)],
    ['is told whether the lock is busy', pair('', TAKE.replace('===', '!==')) + user(HOLDS)],
  ])('needs --unsafe in a private pair whose caller %s', ([, text]) => {
    expect(reasonsFor(rules[0], text)).toMatch(/--unsafe.*another call took/);
  });
});

describe('the errors of a batch', () => {
  const RULE = 'check-pipeline-result';
  const program = (body: string) =>
    `${CLIENT}export async function vote(poll: string) {\n  const batch = redis.pipeline().hincrby(poll, 'yes', 1);\n  ${body}\n}\n`;

  test('are thrown with --unsafe, and its replies stay as they were', async () => {
    const text = program('return (await batch.exec())?.map(([, value]) => value);');
    expect(reasonsFor(RULE, text)).toMatch(/--unsafe.*now throws/);
    const after = rewriteChecked(text, pathIn('ioredis'), { rules: [RULE], unsafe: true }).text;
    outputs[pathIn('ioredis', 'vote.ts')] = after;
    const run = async (module: string) => {
      const { results } = await observe(module, 'ioredis', async ({ vote }, redis) => {
        await redis.set('text', 'a');
        return [await outcome(vote('poll')), await outcome(vote('text'))];
      });
      return results;
    };
    expect(await run(text)).toEqual([{ value: [1] }, { value: [undefined] }]);
    expect(await run(after)).toEqual([{ value: [1] }, { error: expect.stringMatching(/^WRONGTYPE/) }]);
  });

  test.for([
    ['batch.exec();', /nothing waits/],
    ['batch.exec((error) => report(error));', /callback/],
    ['batch.incr(poll);', /whether and when/],
  ] as const)('are left in %s', ([body, reason]) => {
    expect(reasonsFor(RULE, program(body), { unsafe: true })).toMatch(reason);
  });
});
