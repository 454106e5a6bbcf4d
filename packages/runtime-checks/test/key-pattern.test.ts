import { createHash } from 'node:crypto';
import { patternCovers } from '@redislint/analysis';
import { expect, test } from 'vitest';
import { keyPattern } from '../src/key-pattern.js';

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
  const config = { keys: { '*': {}, 'queue:*': {}, 'queue:mail': {} } };
  expect(['queue:mail', 'queue:sms:7', 'cart:7'].map((key) => keyPattern(key, config))).toEqual([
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
  const alone = keys.map((key) => (keyPattern('other:1'), keyPattern(key)));
  for (const first of keys) expect(keys.map((key) => (keyPattern(first), keyPattern(key)))).toEqual(alone);
});
