import { createRequire } from 'node:module';
import Ajv from 'ajv';
import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { lineHasher } from '../src/formats/line-hash.js';
import { inlineCode, markdownText } from '../src/review/markdown-text.js';
import { project } from './project.js';
import { cacheForEver, CLIENT, listKeys } from './samples.js';

const require = createRequire(import.meta.url);
const TWO_STEPS = `export async function save(id, page) {
  /* é🎉 */ await redis.set(\`page:\${id}\`, page);
  await redis.expire(\`page:\${id}\`, 60);
}
`;
const MIXED = { 'a.ts': CLIENT + cacheForEver('page'), 'src/é b.ts': CLIENT + listKeys('users') + listKeys('orders') };
const output = (app, format, options, ...args) => app.run(['check', '--format', format, ...args], options).stdout;
const repeated = (count, line) => CLIENT + Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');

describe('markdown', () => {
  test('is a verdict, then each rule once, most severe first, with the real diff or a snippet', () => {
    const app = project({ ...MIXED, 'broken.ts': `${CLIENT}const = 1;` });
    const review = output(app, 'markdown');
    expect(review).toMatch(
      /^\*\*redislint:\*\* 1 path could not be checked\. 2 Critical and 1 Moderate findings in 2 files\. Saw 3 commands\.\n\n/,
    );
    expect(review.match(/^#+ .*|^\*\*[WR][\w ]+/gm)).toEqual([
      '## Not checked',
      '## Critical',
      '### `redis/no-keys` (2 places)',
      ...['**What goes wrong', '**Reproduce it', '#### `src/é b.ts:5`', '#### `src/é b.ts:8`'],
      '## Moderate',
      '### `redis/require-ttl`',
      ...['**What goes wrong', '**Reproduce it', '#### `a.ts:5`'],
    ]);
    expect(review).toMatch(/Not rewritten: .*\n\n```ts\n.*/);

    expect(review.match(/function scanKeys|the same new lines/g)).toEqual(['function scanKeys', 'the same new lines']);

    const hunks = /```diff\n([^]*?)```/.exec(review)[1];
    app.write({ 'review.patch': `--- a/src/é b.ts\t\n+++ b/src/é b.ts\t\n${hunks}` }).git('apply', 'review.patch');
    expect(app.read('src/é b.ts')).not.toContain("redis.keys('users:*')");
    expect(app.read('src/é b.ts')).toMatch(/scan/i);
  });

  test('says one line about code that does not use Redis', () => {
    const app = project({ 'a.ts': 'const cache = new Map();\ncache.set(1, cache.keys());' });
    expect(output(app, 'markdown')).toBe('**redislint:** No findings in 1 file. Saw no Redis commands.\n');
  });

  test('fits a comment, and counts what it leaves out', () => {
    const review = output(
      project({ 'a.ts': repeated(400, (index) => `await redis.set('cache:${index}', 'page');`) }),
      'markdown',
    );
    expect(Buffer.byteLength(review)).toBeLessThan(65_536);
    expect(review.match(/^#### /gm).length + Number(/(\d+) more findings left out/.exec(review)[1])).toBe(400);
  });

  test('keeps any text as text', () => {
    const pieces = [
      '`',
      '```',
      ' ',
      '\n',
      '@team',
      '<b>',
      '[a](b)',
      '#1',
      '*',
      '_',
      '\\',
      '1.',
      '-',
      'http://a.b',
      '|',
      '&lt;',
      '(',
      'a',
    ];
    const property = fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1 }), (parts) => {
      for (const markdown of [markdownText(parts.join('')), inlineCode(parts.join(''))]) {
        const outsideCode = marked.parse(markdown).replace(/<code>[^<]*<\/code>|<\/?p>|&#39;/g, '');
        expect(outsideCode).not.toMatch(/[<@#]/);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('github', () => {
  test('annotates from the top of the repository, and writes the review to the job summary', () => {
    const app = project({ 'a.ts': '' }).commit();
    app.write({
      'pkg/a,b:100%.ts': `${CLIENT + listKeys('users')}// redislint-ignore no-keys -- tiny\nawait redis.keys('a');`,
    });
    const env = {
      GITHUB_STEP_SUMMARY: app.at('summary.md'),
      GITHUB_SERVER_URL: 'https://host.invalid',
      GITHUB_REPOSITORY: 'o/r',
    };
    const [error, notice, verdict, ...rest] = output(app, 'github', { cwd: 'pkg', env }, '--changed-since=main').split(
      '\n',
    );
    expect(error).toMatch(
      /^::error file=pkg\/a%2Cb%3A100%25\.ts,line=5,endLine=5,col=16,endColumn=\d+,title=Critical%3A redis\/no-keys::.*%0A@@/,
    );
    expect(notice).toMatch(/^::notice file=.*,line=7,.*::Suppresses no-keys: tiny$/);
    expect([verdict, ...rest]).toEqual([
      '1 Critical finding in 1 changed file. The change adds 1 suppression. Saw 2 commands.',
      '',
    ]);
    expect(app.read('summary.md')).toContain(
      `/o/r/blob/${app.git('rev-parse', 'HEAD').trim()}/pkg/a%2Cb%3A100%25.ts#L5)`,
    );
    expect(app.read('summary.md')).toMatch(/## Suppressions that this change adds\n\n- .*:7.*no-keys: tiny/);
  });

  test("stays inside the runner's limits", () => {
    const app = project({
      'a.ts': repeated(30, (index) => `await redis.set('cache:${index}${'x'.repeat(5000)}', 'page');`),
      'b.ts': repeated(12, (index) => `await redis.keys('${index}');`),
      'summary.md': '\n'.repeat(2 ** 20 - 20_000),
    });
    const log = output(app, 'github', { env: { GITHUB_STEP_SUMMARY: app.at('summary.md') } });
    expect(log.match(/^::\w+/gm)).toEqual([...Array(10).fill('::error'), ...Array(10).fill('::warning'), '::notice']);
    expect(log).toContain('22 more findings left out');
    for (const [, message] of log.matchAll(/^::.*?::(.*)/gm))
      expect(decodeURIComponent(message).length).toBeLessThanOrEqual(4096);
    expect(Buffer.byteLength(app.read('summary.md'))).toBeLessThanOrEqual(2 ** 20);
    expect(app.read('summary.md')).toMatch(/## Critical[^]*more findings left out/);
  });
});

describe('sarif', () => {
  test('is valid, and has what code scanning requires', () => {
    const ajv = new Ajv({ schemaId: 'auto', meta: false, validateSchema: false, format: 'full' });
    const validate = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));
    const app = project({
      ...MIXED,
      'broken.ts': `${CLIENT}const = 1;`,
      'stale.ts': '// redislint-ignore no-keys\nf();',
    }).commit();
    const log = JSON.parse(output(app, 'sarif', { cwd: 'src' }, '..'));
    validate(log);
    expect(validate.errors).toBeNull();
    expect(validate({ ...log, runs: [{ ...log.runs[0], results: [{ message: {}, level: 'fatal' }] }] })).toBe(false);

    const [{ tool, results }] = log.runs;
    expect(results.map(({ ruleIndex, level }) => `${tool.driver.rules[ruleIndex].id} ${level}`)).toEqual([
      ...['not-checked error', 'redis/no-keys error', 'redis/no-keys error'],
      ...['redis/require-ttl warning', 'unused-suppression warning'],
    ]);
    expect(results[1]).toMatchObject({
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: 'src/%C3%A9%20b.ts' },
            region: { startLine: 5, startColumn: 16, endLine: 5 },
          },
        },
      ],
      partialFingerprints: { primaryLocationLineHash: lineHasher(MIXED['src/é b.ts'])(5) },
    });
    for (const { shortDescription, fullDescription, help } of tool.driver.rules) {
      for (const { text } of [shortDescription, fullDescription]) expect(text).toMatch(/^.{10,1024}$/);
      expect(help.text).not.toBe('');
    }
  });

  test('keeps the 25,000 most severe results', () => {
    const app = project({
      'a.ts': CLIENT + cacheForEver('page'),
      'b.ts': repeated(25_000, () => "await redis.keys('a');"),
    });
    const [{ results, invocations }] = JSON.parse(output(app, 'sarif')).runs;
    expect(results.filter(({ level }) => level === 'error')).toHaveLength(results.length);
    expect(results).toHaveLength(25_000);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('1 finding left out');
  });

  // The values are those that github/codeql-action's tests expect.
  test("hashes lines as GitHub's upload does", () => {
    expect(lineHasher('')(1)).toBe('c129715d7a2bc9a3:1');
    expect([1, 4].map(lineHasher('a\r\nb\r\n\tc\r\nd'))).toEqual(['271789c17abda88f:1', 'a23a3dc5e078b07b:1']);
    expect(lineHasher('same\n'.repeat(50))(3)).toMatch(/:3$/);
  });
});

test('gitlab has a fingerprint for each occurrence that does not depend on lines', () => {
  const text = repeated(2, () => "await redis.keys('a');");
  const app = project({ 'a.ts': text, 'src/b.ts': text + cacheForEver('page') });
  const issues = JSON.parse(output(app, 'gitlab'));
  expect(issues[2]).toEqual({
    description: expect.stringContaining('KEYS'),
    check_name: 'redis/no-keys',
    fingerprint: expect.any(String),
    severity: 'critical',
    location: { path: 'src/b.ts', lines: { begin: 4 } },
  });
  const fingerprints = issues.map(({ fingerprint }) => fingerprint);
  expect(new Set(fingerprints).size).toBe(5);
  expect(
    JSON.parse(output(app.write({ 'a.ts': `\n\n${text}` }), 'gitlab')).map(({ fingerprint }) => fingerprint),
  ).toEqual(fingerprints);
});

describe('rdjson', () => {
  const padding = '// between\n'.repeat(20);

  test('suggests, in bytes, what fix would write, but not a rewrite with a distant helper', () => {
    const app = project({
      'a.ts': CLIENT + TWO_STEPS,
      'b.ts': CLIENT + padding + `function f() {\n${padding}return redis.keys('a');\n${padding}}`,
    });
    const [distant, near] = JSON.parse(output(app, 'rdjson')).diagnostics;
    expect(distant).toMatchObject({
      severity: 'ERROR',
      code: { value: 'redis/no-keys' },
      message: expect.stringContaining('```diff'),
    });
    expect(distant.suggestions).toBeUndefined();

    const bytes = Buffer.from(app.read('a.ts')).toString('latin1');
    const offset = ({ line, column }) =>
      bytes
        .split('\n')
        .slice(0, line - 1)
        .join('\n').length + column;
    const [{ range, text }] = near.suggestions;
    const parts = [bytes.slice(0, offset(range.start)), bytes.slice(offset(range.end))];
    app.run(['fix', 'a.ts']);
    expect(parts.map((part) => Buffer.from(part, 'latin1').toString()).join(text)).toBe(app.read('a.ts'));
  });

  test("plans the rewrites of only a file's first 100 findings, and still reports all", () => {
    const app = project({ 'a.ts': repeated(110, (index) => TWO_STEPS.replace(/save|page:/g, `$&${index}`)) });
    const { diagnostics } = JSON.parse(output(app, 'rdjson'));
    expect([diagnostics.length, diagnostics.findIndex(({ suggestions }) => !suggestions)]).toEqual([110, 100]);
  });

  test("suggests nothing that would show masked text, or outside the change's diff", () => {
    const far = TWO_STEPS.replace('page);\n', 'page);\n//\n//\n//\n');
    const app = project({ 'far.ts': CLIENT + far }).commit();
    app.write({
      'far.ts': CLIENT + far.replace('60', '90'),
      'new.ts': CLIENT + far,
      'secret.ts': CLIENT + TWO_STEPS.replace(', page);', ', page /* plum */);'),
    });
    const { diagnostics } = JSON.parse(output(app, 'rdjson', {}, '--changed-since=main'));
    expect(diagnostics.map(({ location, suggestions }) => [location.path, !!suggestions])).toEqual([
      ['far.ts', false],
      ['new.ts', true],
      ['secret.ts', false],
    ]);
  });
});

describe('every format', () => {
  const SECRET = 'Zq8hT3vLx9Wm';
  const hostile = `import Redis from 'ioredis';
app.get('/', async () => {
  const redis = new Redis({ host: 'cache.internal', password: '${SECRET}' }); await redis.keys(\`
::error::forged ##[error]forged \x1b[2J
\\\`\\\`\\\` </pre><img src=x> @everyone\`); await redis.set('cache:@everyone <img src=x>', 'redis://u:${SECRET}@cache.internal');
});
/*
\`\`\`
*/ // redislint-ignore no-keys -- @everyone <img src=x> redis://u:${SECRET}@cache.internal
await new Redis().keys('*');
`;

  test.each(['text', 'json', 'markdown', 'github', 'sarif', 'gitlab', 'rdjson', 'html'])(
    '%s masks secrets, and keeps text as text',
    (format) => {
      const app = project().commit().write({ '::error::`@everyone<img src=x>\n::warning::.ts': hostile });
      const text = output(app, format, {}, '--changed-since=main');
      expect(text).toContain('no-keys');
      expect(text).not.toContain(SECRET);
      expect(text).not.toContain('\x1b');
      expect(text).not.toContain('##[');
      expect(text).not.toMatch(/^\s*::(?!(error|warning|notice) file=)/m);
      if (format === 'html') expect(text).not.toContain('<img');
      const markdown = {
        markdown: () => text,
        rdjson: () =>
          JSON.parse(text)
            .diagnostics.map(({ message }) => message)
            .join('\n\n'),
      };
      expect(marked.parse(markdown[format]?.() ?? '').replace(/<code[^]*?<\/code>/g, '')).not.toMatch(/@everyone|<img/);
    },
  );
});
