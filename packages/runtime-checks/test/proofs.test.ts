import { beforeAll, describe, expect, test } from 'vitest';
import { loadCases } from '../src/proofs/cases.js';
import { startProver } from '../src/proofs/prover.js';

const cases = await loadCases();
const named = (list) => list.map((each) => [`${each.rule} (${each.kind}, ${each.library}): ${each.proof.shows}`, each]);
const rewrites = cases.filter(({ kind }) => kind === 'rewrite');

let prover;
beforeAll(async () => {
  prover = await startProver(cases);
  return prover.stop;
});

test.each(named(cases))('%s', async (_, each) => {
  const { failure, before, after } = await prover.prove(each);
  expect(failure, `measured ${before} before and ${after} after`).toBeUndefined();
});

test('each core rewrite is proved for both clients', () => {
  expect(new Set(rewrites.map(({ rule, library }) => `${rule} ${library}`)).size).toBe(12);
});

describe('a proof fails', () => {
  const caseOf = (rule) => rewrites.findLast((each) => each.rule === rule && each.library === 'ioredis');
  const failureOf = async (each, after) => (await prover.prove({ ...each, after })).failure;

  test.each(named(rewrites))('with a codemod that does nothing: %s', async (_, each) => {
    expect(await failureOf(each, () => each.before)).toBe('the harm still shows after');
  });

  test.each([
    [
      'no-keys',
      'reads one page of the scan',
      [/await redis\.keys\((.*)\);/, `(await redis.scan(0, 'MATCH', $1, 'COUNT', 1000))[1];`],
      /^the result differs/,
    ],
    ['require-ttl', 'invents a TTL', ['String(price))', `String(price), 'EX', 3600)`], /^the harm still shows/],
    [
      'require-ttl',
      'stores another value',
      ['String(price))', `price.toFixed(2), 'EX', 600)`],
      /^the key cache:price:7 differs/,
    ],
    [
      'atomic-expire',
      'renews the window on each hit',
      [
        /await redis\.incr\(key\);\n.*/,
        `await redis.eval("local n = redis.call('incr', KEYS[1]) redis.call('expire', KEYS[1], 60) return n", 1, key);`,
      ],
      /^the key attempts:busy differs/,
    ],
    [
      'no-connection-per-request',
      'shares the client and still quits it',
      [/(export function[^]*?)( +const redis = .*\n)/, '$2$1'],
      /^the code after did not run: Connection is closed/,
    ],
    ['require-lock-owner', 'never releases', ['await redis.del(key);', ''], /^the result differs/],
    [
      'no-command-in-loop',
      'lets MGET hide an error',
      [
        /for \(const id of userIds\) \{\n.*/,
        'for (const name of userIds.length ? await redis.mget(userIds.map((id) => `name:${id}`)) : []) {',
      ],
      /^the result differs: .*WRONGTYPE/,
    ],
    ['no-keys', 'breaks the syntax', ['await', '('], /^the code after did not run/],
  ])('with a codemod for %s that %s', async (rule, _, edit, failure) => {
    const each = caseOf(rule);
    expect(await failureOf(each, () => each.before.replace(...edit))).toMatch(failure);
  });

  test('where the harm does not show before', async () => {
    const each = caseOf('no-keys');
    const before = each.before.replace(/await redis\.keys.*/, '[];');
    expect(await failureOf({ ...each, before }, () => before)).toBe('the harm does not show before');
  });
});
