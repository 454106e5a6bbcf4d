import { createHash } from 'node:crypto';
import { patternCovers } from '@redislint/analysis';
import { expect, test } from 'vitest';
import { keyLiteralsIn, KeyPatterns } from '../src/key-pattern.js';

const withSource = (...written) => new KeyPatterns({ configured: [], written });
/** Even where the source spells the whole key out. */
const keyPattern = (key) => withSource(key, 'sess_*', 'user_*', 'users/*').of(key);
const numbered = (count, key) => Array.from({ length: count }, (_, id) => key(id));
const patternsOf = (...keys) => [...new Set(withSource().ofAll(new Set(keys.flat())).values())].sort();

test.each([
  ['cart:john.smith:7', ['cart:*:*'], 'cart:*'],
  ['cart:maria:7', ['cart:*:*'], 'cart:*'],
  ['cart:maria:items', ['cart:*:items'], 'cart:*'],
  ['cart:7:items', ['cart:*:items'], 'cart:*:items'],
  ['cart:7:oolong', ['cart:*:*'], 'cart:*'],
  ['acme:cart:7', ['*:cart:*'], '*:cart:*'],
  ['{acme}:cart:7', ['{*}:cart:*'], '{*}:cart:*'],
  ['shop:cart:7', ['shop:', 'cart:*'], 'shop:cart:*'],
  ['maria', ['cart:*'], '*'],
  ['seen-maria-7', ['seen-*-*'], 'seen-*'],
  ['bull:mail:7', [], 'bull:*'],
])('%j, from a source with %j, is shown as %j', (key, written, pattern) => {
  expect(withSource(...written).of(key)).toBe(pattern);
});

test('the strings that are written like keys are found, and no plain word or URL', () => {
  const source = "f('maria', `cart:${user.id}:items`, 'page:' + id, `seen_${id}`, 'a b:c', 'https://maria.example/')";
  expect(keyLiteralsIn(source)).toEqual(['cart:*:items', 'page:', 'seen_*']);
});

test('a segment that many different keys share is fixed, and one that few do is not', () => {
  const products = numbered(60, (id) => `cache:product:${id}`);
  const sessions = numbered(12, (id) => `visit_${id}`);
  expect(patternsOf(products, sessions, 'maria:7')).toEqual(['*', 'cache:product:*', 'visit_*']);
});

test.each([
  ['a few keys', [numbered(30, (id) => `cart:maria:${id}`)]],
  ['many keys, beside a user with few', [numbered(200, (id) => `cart:maria:${id}`), 'cart:omar:1']],
  ['many keys and a dot', [numbered(200, (id) => `cart:john.smith:${id}`)]],
])('the name of a user with %s is not shown', (_, keys) => {
  expect(patternsOf(...keys)).toEqual(['cart:*']);
});

test.each([
  ['user:42', 'user:*'],
  ['cache:user:42:profile', 'cache:user:*:profile'],
  ['app:v2:order-lines:7', 'app:v2:order-lines:*'],
  ['user:alice', 'user:*'],
  ['user:alice:cart', 'user:*:cart'],
  ['user:session:9f2c', 'user:session:*'],
  ['article:why-we-cache', 'article:*'],
  ['reset:ann.lee@example.com', 'reset:*'],
  ['seen:ann%40example.com:count', 'seen:*:count'],
  ['ann.lee@example.com', '*'],
  ['job:3f2b8a4e-aaaa-4bcd-9def-0123456789ab:state', 'job:*:state'],
  ['rate:10.0.0.7:1700000000', 'rate:*'],
  ['rate:fe80::dead:beef:hits', 'rate:*:hits'],
  ['page:/users/alice?tab=mail', 'page:*'],
  ['{cart:7}:items', '{cart:*}:items'],
  ['cart:{7}:items', 'cart:{*}:items'],
  ['sess_9f2cAb', 'sess_*'],
  ['user_alice', 'user_*'],
  ['users/7/profile', 'users/*'],
  ['leaderboard', 'leaderboard'],
  ['dailyActiveUsers', 'dailyActiveUsers'],
  ['name:Zoë:visits', 'name:*:visits'],
  ['\u001b[31m:x', '*:x'],
  ['', ''],
])('%j is shown as %j', (key, pattern) => {
  expect(keyPattern(key)).toBe(pattern);
});

test('the most specific configured pattern comes first, unless it says nothing', () => {
  const patterns = new KeyPatterns({ configured: ['*', 'queue:*', 'queue:mail'], written: ['cart:*'] });
  expect(['queue:mail', 'queue:sms:7', 'cart:7'].map((key) => patterns.of(key))).toEqual([
    'queue:mail',
    'queue:*',
    'cart:*',
  ]);
});

test.each(['hex', 'base64', 'base64url'] as const)('no part of a %s token is kept', (encoding) => {
  const tokens = Array.from({ length: 2000 }, (_, i) => createHash('md5').update(String(i)).digest(encoding));
  expect(new Set(tokens.map((token) => keyPattern(`grant:${token}:scopes`)))).toEqual(new Set(['grant:*:scopes']));
});

test('a pattern covers its key', () => {
  const pieces = ['', ':', '{', '}', '_', '/', '@', 'user', 'cart', '7', 'é', '\n'];
  const pairs = pieces.flatMap((a) => pieces.map((b) => a + b));
  const keys = pairs.flatMap((a) => pairs.map((b) => a + b));
  expect(keys.filter((key) => !patternCovers(keyPattern(key), key))).toEqual([]);
});

test('a guess does not depend on the one before it', () => {
  const keys = [
    'cart:7',
    'cart:{7}',
    'cart:7}',
    'cart:7:items',
    'cart:',
    'cart',
    'carts:7',
    'cart:a:7',
    'cart:7:8',
    '7',
  ];
  const patterns = withSource('cart:*:items');
  const alone = keys.map((key) => withSource('cart:*:items').of(key));
  for (const first of keys) expect(keys.map((key) => (patterns.of(first), patterns.of(key)))).toEqual(alone);
});
