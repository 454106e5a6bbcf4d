import { SourceError } from '@redislint/analysis';
import { describe, expect, test } from 'vitest';
import { analyze, analyzeFile } from '../src/internal.js';
import { temporaryProject } from './temporary-project.js';

const project = temporaryProject({
  'package.json': { dependencies: { ioredis: '^5.4.0' } },
  'db.ts': "import R from 'ioredis'; export const store = new R(); export const open = () => new R();",
  'other.ts': 'export const table = new Map();',
});
const imported = (code: string) => `import { open, store } from './db';\n${code}`;
const found = (code: string, name = 'app.ts', config = {}) =>
  analyze(code, project.at(name), config)
    // The snippets do not await their commands.
    .filter(({ rule }) => rule !== 'no-floating-command')
    .map(({ rule, line, column }) => `${line}:${column} ${rule}`);

test('a finding is plain data with its facts', () => {
  const text = imported('await store.incr(`hits:${id}`);\nawait store.expire(`hits:${id}`, 9);');
  const [finding] = analyze(text, project.at('app.ts'));
  expect(JSON.parse(JSON.stringify(finding))).toEqual(finding);
  expect(finding).toMatchObject({ rule: 'atomic-expire', severity: 'warn', line: 3, column: 13, endColumn: 19 });
  expect(finding.facts).toMatchObject({ library: 'ioredis', version: '^5.4.0', command: 'expire', key: 'hits:*' });
  expect(finding.facts.related.map((range) => text.slice(...range))).toEqual(['store.incr(`hits:${id}`)']);
});

test('a key that is a template stands in one pair of backticks', () => {
  const text = imported('await store.incr(`${a}${b}`);\nawait store.expire(`${a}${b}`, 9);');
  expect(analyze(text, project.at('app.ts'))[0].message).toContain(' leaves `${a}${b}` for ever');
});

test('a rule that is recommended in part runs whole when the configuration names it', () => {
  const code = "import R from 'ioredis';\nexport const own = new R();";
  expect(found(code)).toEqual([]);
  expect(found(code, 'app.ts', { rules: { 'require-timeout': 'warn' } })).toEqual(['2:20 require-timeout']);
});

test('the configuration changes levels and switches rules off', () => {
  const text = imported("await store.keys('*'); await store.set(`a:${id}`, 1);");
  const findings = analyze(text, project.at('app.ts'), { rules: { 'no-keys': 'warn', 'require-ttl': 'off' } });
  expect(findings.map(({ rule, severity }) => [rule, severity])).toEqual([['no-keys', 'warn']]);
});

describe('a file that never mentions Redis is still checked', () => {
  test.each([
    ["store.keys('*');", 'no-keys'],
    ["store\n  ?.keys<string>('*');", 'no-keys'],
    ["store['keys']('*');", 'no-keys'],
    ["store.call('KEYS', '*');", 'no-keys'],
    ["const seen = new Map(); seen.set(1, 2); open().keys('*');", 'no-keys'],
    ["function f(store: Map<string, string>) {} store.keys('*');", 'no-keys'],
    ['for (const id of ids) await store.type(id);', 'no-command-in-loop'],
    ['export const GET = () => open().ping();', 'no-connection-per-request'],
  ])('%s', (code, rule) => {
    expect(found(imported(code)).join()).toContain(rule);
  });

  test('unless it imports nothing that leads to Redis', () => {
    const text = "import { format } from 'node:util'; const seen = new Map(); seen.set(1, format(seen.get(1)));";
    expect(analyzeFile(text, project.at('app.ts')).model).toBeUndefined();
  });
});

describe('suppression', () => {
  test.each([
    ["// redislint-ignore no-keys -- small\nif (a) {\n  store.keys('*');\n}\nstore.keys('*');", ['6:7 no-keys']],
    ["store\n  // redislint-ignore redis/no-keys, require-ttl\n  .keys('*');\nstore.keys('*');", ['5:7 no-keys']],
    ["function f() {\n  // redislint-ignore no-keys\n}\nstore.keys('*');", ['5:7 no-keys']],
    ["class A {\n  /** redislint-ignore no-keys */\n  f() { store.keys('*'); }\n}", []],
    ["store.keys('*'); // eslint-disable-line\nstore.keys('*');", ['3:7 no-keys']],
    ["// eslint-disable-next-line no-console, redis/no-keys -- small\nstore.keys('*');", []],
    ["// eslint-disable-next-line no-console\nstore.keys('*');", ['3:7 no-keys']],
    ["// eslint-disable\nstore.keys('*');", ['3:7 no-keys']],
    ["/* eslint-disable redis/no-keys */\nstore.keys('*');\n/* eslint-enable */\nstore.keys('*');", ['5:7 no-keys']],
    [
      "/* eslint-disable */\n/* eslint-enable redis/no-keys */\nstore.keys('*'); store.set(`a:${b}`, 1);",
      ['4:7 no-keys'],
    ],
    ["const s = '// redislint-ignore no-keys';\nstore.keys('*');", ['3:7 no-keys']],
  ])('%j', (code, remaining) => {
    expect(found(imported(code))).toEqual(remaining);
  });

  test('is unused only when every rule that it names was run and found nothing', () => {
    const names = ['no-keys', 'require-ttl', 'atomic-expire', 'trace/large-value'];
    const text = imported(names.map((name) => `// redislint-ignore ${name} -- why\nstore.keys('*');`).join('\n'));
    const { suppressions } = analyzeFile(text, project.at('app.ts'), { rules: { 'atomic-expire': 'off' } });
    expect(suppressions.map(({ used, reason }) => [used, reason])).toEqual(
      [true, false, true, true].map((used) => [used, 'why']),
    );
  });
});

describe('kinds of file', () => {
  test.each([
    ['app.tsx', "const A = () => <a b={store.keys('*')} />;"],
    ['app.js', "const A = () => <a b={store.keys('*')} />;"],
    ['app.mts', "const a = (await store.keys('*')) satisfies string[];"],
    ['app.cts', "@Injectable() class A { @Get() f(@Param() p) { store.keys('*'); } }"],
    ['app.jsx', "@observer class A { f() { store.keys('*'); } }"],
  ])('%s', (name, code) => {
    expect(found(imported(code), name)).toEqual([`2:${code.indexOf('keys') + 1} no-keys`]);
  });

  test.each(['app.cjs', 'app.js'])('a script in %s with a shebang and a return', (name) => {
    const text = "#!/usr/bin/env node\nconst { store } = require('./db');\nif (!store) return;\nstore.keys('*');";
    expect(found(text, name)).toEqual(['4:7 no-keys']);
  });

  test('a byte-order mark, CRLF, tabs, accents and emoji leave the place as an editor counts it', () => {
    const text = `\uFEFF${imported("\t/* é🙂 */ store.keys('*');").replace('\n', '\r\n')}`;
    const [finding] = analyze(text, project.at('my app.ts'));
    expect([finding.line, finding.column, text.slice(1).slice(...finding.range)]).toEqual([2, 18, 'keys']);
  });
});

describe('a file that cannot be checked', () => {
  test('is an error with its place, if its imports can reach Redis', () => {
    expect(() => found(imported('store.get(a;'))).toThrow(expect.objectContaining({ name: 'SourceError', line: 2 }));
    expect(found("import { table } from './other';\ntable.get(a;")).toEqual([]);
  });

  test.each([
    ['brackets', '['.repeat(50_000)],
    ['brackets among strings', '["]",'.repeat(50_000)],
    ['functions', 'f(function () {\n'.repeat(3000) + '});\n'.repeat(3000)],
    ['a sum', `1${' + 1'.repeat(100_000)}`],
    ['a chain', `a${'\n.b()'.repeat(100_000)}`],
    ['arrows', `${'a => '.repeat(20_000)}a`],
    ['else if', `${'if (a) b();\nelse '.repeat(20_000)}b();`],
    ['JSX', '<a>'.repeat(30_000) + '</a>'.repeat(30_000)],
    ['templates', `${'`${'.repeat(20_000)}a${'}`'.repeat(20_000)}`],
    ['a little too much', `${'['.repeat(1100)}${']'.repeat(1100)}`],
  ])('is refused when nested too deeply: %s', (_, code) => {
    expect(() => found(imported(`store.keys('*');\n${code}`), 'app.tsx')).toThrow(
      new SourceError('nested deeper than the limit of 1000 levels'),
    );
  });

  test.each([
    ['statements with no semicolons', 'a.b = c.d(e)\n'.repeat(9000)],
    ['a long list', `x = [${'-1.5,'.repeat(9000)}];`],
    ['many JSX siblings', `x = <svg>${'<path d={a.b} />\n'.repeat(5000)}</svg>;`],
    ['a long template', `x = \`${'a+b/('.repeat(9000)}\${c}${'a+b/('.repeat(9000)}\`;`],
    ['a chain of 400 commands', `await store.multi()${"\n.get('a')".repeat(400)}.exec().then(use);`],
  ])('is not what long but ordinary code is: %s', (_, code) => {
    expect(found(imported(`store.keys('*');\n${code}`), 'app.tsx')).toContain('2:7 no-keys');
  });

  test('is refused when too large', () => {
    expect(() => found(imported(`store.keys('*'); // ${'x'.repeat(2 ** 21)}`))).toThrow(
      'larger than the limit of 2 MiB',
    );
  });
});

describe('what another file does to a stream', () => {
  const rulesBeside = (files: Record<string, string>, code: string, config = {}) => {
    const { at } = temporaryProject({
      'package.json': { dependencies: { ioredis: '^5.4.0' } },
      'db.ts': "import R from 'ioredis'; export const store = new R(); store.on('error', report);",
      ...Object.fromEntries(Object.entries(files).map(([name, text]) => [name, imported(text)])),
    });
    return analyze(imported(code), at('app.ts'), config).map(({ rule }) => rule);
  };
  const add = "export const add = (x) => store.xadd('sales', '*', 'x', x);";
  const capped = "export const POST = (x) => store.xadd('sales', 'MAXLEN', '~', 99, '*', 'x', x);";
  const unused = capped.replace('POST', 'record');
  const read = "const got = await store.xreadgroup('GROUP', 'g', 'c', 'STREAMS', 'sales', '>');";
  const ack = "await store.xack('sales', 'g', got[0][1][0][0]);";
  const consume = `export async function consume() { ${read} console.log(got); }`;

  test.each([
    ['a cap in a writer that nothing runs bounds nothing', { 'b.ts': unused }, add, ['no-unbounded-collection']],
    ['a cap in a writer that is imported counts', { 'b.ts': unused, 'c.ts': "import './b';" }, add, []],
    ['a cap in a route counts', { 'route.ts': capped }, add, []],
    [
      'a function that only trims may be run from outside',
      { 'b.ts': "export const trim = () => store.xtrim('sales', 'MAXLEN', 9);" },
      add,
      [],
    ],
    [
      'another consumer acknowledges only its own entries',
      { 'b.ts': `export async function other() { ${read} ${ack} }` },
      consume,
      ['require-stream-ack'],
    ],
    [
      'an unseen script on other keys acknowledges nothing',
      { 'b.ts': 'export const hit = (sha, id) => store.evalsha(sha, 1, `hits:${id}`);' },
      consume,
      ['require-stream-ack'],
    ],
    [
      'an unseen script on any key may',
      { 'b.ts': 'export const run = (sha, key) => store.evalsha(sha, 1, key);' },
      consume,
      [],
    ],
    [
      'a command for another type trims nothing',
      { 'b.ts': "export const drop = (x) => store.zrem('sales', x);" },
      add,
      ['no-mixed-key-type', 'no-unbounded-collection'],
    ],
    [
      'one that claims pending entries acknowledges any',
      { 'b.ts': `export async function other() { ${read} await store.xautoclaim('sales', 'g', 'c', 9, '0'); ${ack} }` },
      consume,
      [],
    ],
    [
      'a function that only acknowledges may be given any id',
      { 'b.ts': `export async function done(got) { ${ack} }` },
      consume,
      [],
    ],
  ])('%s', (_title, files, code, expected) => {
    expect(rulesBeside(files, code)).toEqual(expected);
  });
});

test("another rule's finding on a related command hides nothing, whether that rule is on or off", () => {
  const code = imported(`export const edit = (id) => store.set('cart:' + id, 2);
export const start = (id) => store.set('cart:' + id, 1, 'EX', 9, 'NX', 'XX');`);
  expect(found(code)).toEqual(['2:35 require-ttl', '3:36 valid-set-options']);
  expect(found(code, 'app.ts', { rules: { 'valid-set-options': 'off' } })).toEqual(['2:35 require-ttl']);
});
