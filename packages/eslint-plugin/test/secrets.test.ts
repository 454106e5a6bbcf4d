import { parse } from '@redislint/analysis';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskerOf, maskProse, maskSecrets, maskSource, withoutSecrets } from '../src/internal.js';

const treeOf = (text: string) => parse(text, 'app.ts');
const masked = (text: string) => withoutSecrets(treeOf(text));

test.each([
  ["a = { password: 'hunter2' }", "a = { password: '*******' }"],
  ['const DB_PASSWORD: string = "hünter\\"2";', 'const DB_PASSWORD: string = "*********";'],
  ["options['password'] ??= 'secret';", "options['password'] ??= '******';"],
  ['// redis-cli -a plum ping\r\nf()', '// redis-cli -a *********\r\nf()'],
  ['/* password=plum */', '/* password=******/'],
  ["a = { apiKey: 'sk_4eC39HqLyj', host: 'db1.invalid' }", "a = { apiKey: '*************', host: 'db1.invalid' }"],
  [
    "const a = 'hunter2'\nconst b = 'other'\nuse({ password: a })",
    "const a = '*******'\nconst b = 'other'\nuse({ password: a })",
  ],
  ['// was redis://app:p@ss@db.invalid:6379/0', '// was redis://app:****@db.invalid:6379/0'],
  ["'postgres://app:pw@db.invalid'", "'postgres://app:**@db.invalid'"],
  ["'redis://db.invalid?password=pw&db=1'", "'redis://db.invalid?password=**&db=1'"],
  ["const u = process.env.REDIS_PASSWORD ?? 'hunter2';", "const u = process.env.REDIS_PASSWORD ?? '*******';"],
  ["fetch('https://a.invalid/?access_token=a1b2c3d4&x=1')", "fetch('https://a.invalid/?access_token=********&x=1')"],
  ["{ Authorization: 'Bearer a1b2c3d4' }", "{ Authorization: 'Bearer ********' }"],
  ["redis.set('k', 'ghp_a1b2c3d4a1b2c3d4')", "redis.set('k', 'ghp_****************')"],
  ['// log in with password=a1b2c3d4', '// log in with password=********'],
  ["redis.set('api_key', 'a1b2c3d4', 'EX', 60)", "redis.set('api_key', '********', 'EX', 60)"],
  ["client.auth('hunter2');", "client.auth('*******');"],
])('masks %j', (text, expected) => {
  expect(masked(text)).toBe(expected);
});

test.each([
  "const tokenKey = 'token:v2:abc123';",
  'const token = `lock-${id}-12345678`;',
  "const lockToken = 'locked';",
  "await redis.set(key, token, 'PX', 30000, 'NX');",
  "const token = await redis.get('session12345');",
  "const author = 'Ada Lovelace 1815', bypass = 'Route66East', compass = 'North1234';",
  "if (password === 'x' || token == 'abcd12345') return;",
  "const label = isNew ? password : 'unchanged';",
  "{ type: 'password', auth: 'basic', tokenType: 'Bearer', pass: 'ok' }",
  "{ password: 'Password is required', RESET_PASSWORD: 'reset-password' }",
  "{ password: process.env['REDIS_PASS'], host: 'db.invalid' }",
  "{ password: config.get('redis.pass'), host: 'db.invalid' }",
  "function login(password: string, role = 'admin') {}",
  "interface Login { password: string\n role: 'admin' }",
  "const check = (password) => 'fine';",
  'const url = `redis://${user}:${password}@${host}`;',
  "fetch('https://api.invalid:8443/users/@me');",
  "const key = name + ':user@' + domain;",
  '// the password comes from the vault',
])('leaves %j alone', (text) => {
  expect(masked(text.replace(/^\{.*/, '($&)'))).toContain(text);
});

test('changes nothing but single characters into stars, and never a line end', () => {
  const piece = fc.constantFrom(
    'password',
    'token',
    ':',
    '=',
    "'",
    '"',
    '`',
    '\\',
    '\n',
    '\r\n',
    '://',
    '@',
    '${',
    '}',
    'a1B2c3D4',
    ' ',
    '😀',
  );
  const keepsShape = (pieces: string[]) => {
    const text = pieces.join('');
    expect(maskSecrets(text).replace(/\*/g, (_, index: number) => text.charAt(index).replace(/[\r\n]/, ''))).toBe(text);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), keepsShape), { seed: 1, numRuns: 2000 });
});

test('follows a long chain of names, and ends on a cycle', () => {
  const chain = Array.from({ length: 20_000 }, (_, index) => `let v${index} = v${index + 1};`).join('\n');
  expect(masked(`password = v0;\n${chain}\nlet v20000 = v0 || 'hunter2';`)).toMatch(/'\*{7}';$/);
});

test('a report shows no comment but a directive, and no exported text', () => {
  const source = "f('a'); // plum\n// redislint-ignore no-keys -- plum\nexport const b = { c: 'plum' }, d = f('e');";
  expect(maskSource(treeOf(source))).toBe(
    "f('a'); // …   \n// redislint-ignore no-keys -- …   \nexport const b = { c: '****' }, d = f('e');",
  );
});

test("text that quotes a file loses that file's secrets, but not a word that one happens to be", () => {
  const mask = maskerOf(treeOf("client.auth('user'); client.auth('pl(um)7');"));
  expect(mask("user:pl(um)7:* auth('user')")).toBe("user:*******:* auth('****')");
});

test.each([
  ['try redis-cli -a plum', 'try redis-cli -a …'],
  ['the password is plum', 'the password is…'],
  ['REDIS_PASS=plum', 'REDIS_PASS=…'],
  ['holds at most 50 auth tokens', 'holds at most 50 auth tokens'],
])('prose ends where it leads to a secret: %s', (text, expected) => {
  expect(maskProse(text)).toBe(expected);
});
