import { patternCovers } from '@redislint/analysis';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  analyze,
  catalogue,
  ConfigError,
  isIgnored,
  unknownName,
  loadConfig,
  parseConfig,
  parseDuration,
  policyFor,
  serverIsAtLeast,
} from '../src/internal.js';
import { temporaryProject } from './temporary-project.js';

const seeded = { seed: 20261230, numRuns: 2000 };
const parse = (value: unknown) => parseConfig(typeof value === 'string' ? value : JSON.stringify(value), '/p/c.json');

describe('durations', () => {
  test.each([
    ['10m', 600],
    ['10 min', 600],
    ['10M', 600],
    [' 1.5h ', 5400],
    ['1.1h', 3960],
    ['7 days', 604_800],
    ['90', 90],
    [90, 90],
  ])('%j is %i seconds', (text, seconds) => expect(parseDuration(text)).toBe(seconds));

  test.each(['', 'soon', '0', '-5m', '500ms', '1.5', '1h30m', '1mo', '1e99'])('%j is refused', (text) => {
    expect(() => parseDuration(text)).toThrow(ConfigError);
  });

  test('any text gives whole seconds or a clear error', () => {
    const text = fc.oneof(
      fc.string({ maxLength: 200, size: 'max' }),
      fc.stringMatching(/^-?[\d.]{0,25} ?[a-zA-Z]{0,3}$/),
    );
    fc.assert(
      fc.property(text, (given) => {
        try {
          return Number.isSafeInteger(parseDuration(given)) && parseDuration(given) > 0;
        } catch (error) {
          return error instanceof ConfigError;
        }
      }),
      seeded,
    );
  });
});

describe('key patterns', () => {
  test('cover what the regular expression of the pattern matches', () => {
    const text = (alphabet: string) => fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 7 });
    fc.assert(
      fc.property(text('ab:*'), text('ab:*'), (pattern, key) => {
        return patternCovers(pattern, key) === new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(key);
      }),
      seeded,
    );
  });

  test('the most specific wins, with or without the prefix', () => {
    const config = {
      keys: { '*': { ttl: 1 }, 'a:b:*': { ttl: 'never' }, 'a:*': { ttl: '1m' }, 'app:c:*': { maxTtl: '1h' } },
    };
    expect(policyFor(config, 'a:*')).toEqual({ pattern: 'a:*', ttl: 60 });
    expect(policyFor(config, 'a:b:*')?.ttl).toBe('never');
    expect(policyFor(config, 'c:1', 'app:')?.maxTtl).toBe(3600);
    expect(policyFor(config, '*:b')?.pattern).toBe('*');
  });
});

describe('the configuration file', () => {
  test('is the nearest one, as people save it, and is read again when it changes', () => {
    const project = temporaryProject({
      'redislint.config.json': { preset: 'strict' },
      'api/redislint.config.json': '\uFEFF{\r\n\t// ours\r\n\t"server": { "version": "7.0", },\r\n}',
    });
    expect(loadConfig(project.at('api/src/a.ts'))).toEqual({ server: { version: '7.0' }, root: project.at('api') });
    expect(loadConfig(project.at('web/a.ts')).preset).toBe('strict');
    project.write('redislint.config.json', { preset: 'all' });
    expect(loadConfig(project.at('web/a.ts')).preset).toBe('all');
  });

  test.each([
    [{ kesy: {} }, 'unknown setting "kesy"; did you mean "keys"?'],
    [{ keys: { 'a:*': { TTL: '1m' } } }, 'keys.a:*: unknown setting "TTL"; did you mean "ttl"?'],
    [{ rules: { 'no-key': 'off' } }, 'rules: unknown rule "no-key"; did you mean "no-keys"?'],
    [{ rules: { 'redis/no-keys': 'off' } }, 'did you mean "no-keys"?'],
    [{ keys: { 'a:*': { ttl: 'soon' } } }, 'keys.a:*.ttl: "soon" is not a duration'],
    [{ keys: { 'a:*': { ttl: '2h', maxTtl: '1h' } } }, 'ttl is longer than maxTtl'],
    [{ server: { version: 7 } }, 'server.version: expected a version in quotes'],
    [{ clients: [{ module: 'a', export: 'b', library: 'redis' }] }, '"node-redis"'],
    [{ keyFormat: '(' }, 'keyFormat: Invalid regular expression'],
    ['{\n"keys": {\n', '/p/c.json:3: not valid JSON: close brace expected'],
    ['[]', 'expected object'],
  ])('%j is refused by its cause', (value, message) => {
    expect(() => parse(value)).toThrow(
      expect.objectContaining({ name: 'ConfigError', message: expect.stringContaining(message) }),
    );
  });

  test('any JSON gives a configuration or a one-line error', () => {
    const settings = fc.dictionary(
      fc.constantFrom('keys', 'rules', 'server', 'clients', 'ignore', 'a\nb'),
      fc.jsonValue(),
    );
    fc.assert(
      fc.property(fc.oneof(settings, fc.string()), (value) => {
        try {
          return parse(value).root === '/p';
        } catch (error) {
          return error instanceof ConfigError && !error.message.includes('\n');
        }
      }),
      seeded,
    );
  });
});

test.each([
  [undefined, false],
  ['7', true],
  ['6.2.14', false],
  ['10.0', true],
])('a server of %s has 7.0: %s', (version, has) => {
  expect(serverIsAtLeast({ server: { version } }, '7.0')).toBe(has);
});

describe('extends and overrides', () => {
  const { root, at } = temporaryProject({
    'redislint.config.json': {
      extends: '@acme/lint/redis.json',
      keys: { 'cache:*': { ttl: '1m', maxTtl: '1h' } },
      clients: [{ module: './lib/store', export: 'store', library: 'ioredis' }],
      ignore: ['/api/old', '*.gen.ts'],
      overrides: [{ files: ['**/{scripts,seeds}/**', '!**/scripts/cron.ts'], rules: { 'no-keys': 'warn' } }],
    },
    'node_modules/@acme/lint/redis.json': { preset: 'strict', ignore: ['/vendor'], rules: { 'no-flush': 'off' } },
    'api/redislint.config.json': {
      extends: '../redislint.config.json',
      keys: { 'cache:*': { ttl: '5m' } },
      ignore: ['!kept.gen.ts'],
      rules: { 'require-ttl': 'error' },
      overrides: [{ files: './seeds', rules: { 'no-keys': 'off' } }],
    },
  });

  test('a nested configuration adds to its bases, whose paths keep their meaning', () => {
    expect(loadConfig(at('api/a.ts'))).toEqual({
      root: at('api'),
      preset: 'strict',
      keys: { 'cache:*': { ttl: '5m', maxTtl: '1h' } },
      clients: [{ module: './../lib/store', export: 'store', library: 'ioredis' }],
      rules: { 'no-flush': 'off', 'require-ttl': 'error' },
    });
    const files = ['api/old/a.ts', 'api/a.gen.ts', 'vendor/a.ts', 'api/kept.gen.ts', 'api/vendor/a.ts'];
    expect(files.map((file) => isIgnored(at(file)))).toEqual([true, true, true, false, false]);
  });

  test.each([
    ['scripts/a.ts', 'warn'],
    ['api/scripts/a.ts', 'warn'],
    ['api/seeds/a.ts', 'off'],
    ['scripts/cron.ts', undefined],
    ['src/a.ts', undefined],
  ])('in %s the last override that applies makes no-keys %s', (file, level) => {
    expect(loadConfig(at(file)).rules['no-keys']).toBe(level);
  });

  test('they apply to a configuration that a program gives too', () => {
    const config = { root, overrides: [{ files: 'jobs', rules: { 'no-keys': 'off' } }] };
    const count = (file) => analyze("export const f = (redis) => redis.keys('a:*');", at(file), config).length;
    expect([count('jobs/a.ts'), count('web/a.ts')]).toEqual([0, 1]);
  });

  test.each([
    ['./missing.json', '"./missing.json" is not found'],
    ['no-such-package', '"no-such-package" is not found'],
    ['./other.json', 'leads back to this file'],
  ])('extending %s is refused', (base, message) => {
    const project = temporaryProject({ 'redislint.config.json': { extends: base }, 'other.json': { extends: '.' } });
    expect(() => loadConfig(project.at('a.ts'))).toThrow(message);
  });
});

test.each([
  ['stampede', 'unknown rule "stampede"; did you mean "no-cache-stampede"?'],
  ['requre-tll', 'unknown rule "requre-tll"; did you mean "require-ttl"?'],
  ['no-console', 'unknown rule "no-console"'],
  ['x', 'unknown rule "x"'],
])('a name is suggested for %s only if it is near', (name, message) => {
  expect(
    unknownName(
      'rule',
      name,
      catalogue.map((rule) => rule.name),
    ),
  ).toBe(message);
});
