import net from 'node:net';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConf } from '../../src/audit/files/conf-syntax.js';
import { serverInConf } from '../../src/audit/files/redis-conf.js';
import { reportOn } from '../../src/audit/report.js';
import { audit } from '../../src/index.js';
import { failureOf, files, gapsIn, namesIn, serverWith, SOUND } from './support.js';

const auditConf = (text, others = {}) =>
  audit(files({ 'redis.conf': text, ...others }), { role: 'queue', memory: '1gb' });
const placesIn = ({ findings }) => findings.map(({ rule, file, line }) => `${rule} ${path.basename(file)}:${line}`);

test("an empty file has Redis's defaults", async () => {
  expect(namesIn(await auditConf(''))).toEqual([
    'no-maxmemory:unlimited!',
    'no-password:openServer',
    'all-interfaces:bound',
    'dangerous-commands:allowed',
  ]);
});

test.each([
  ['protected-mode no', true],
  ['protected-mode no\nbind 10.0.0.5', true],
  ['protected-mode no\nrequirepass x\nrequirepass ""', true],
  ['protected-mode no\nbind 127.0.0.1 -::1', false],
  ['protected-mode no\nport 0\nunixsocket /run/redis.sock', false],
  ['protected-mode yes', false],
  ['bind 0.0.0.0', true],
  ['bind 10.0.0.5\nprotected-mode yes', true],
  ['bind 0.0.0.0\nappenddirname since-redis-7', false],
])('no password is Critical only where other machines are served: %j', async (text, isCritical) => {
  expect(namesIn(await auditConf(text))).toContain(`no-password:openServer${isCritical ? '!' : ''}`);
});

test('protected mode counts beside a bind where the configuration names Redis 7', async () => {
  const report = await audit(files({ 'redis.conf': 'bind 0.0.0.0' }), { config: { server: { version: '7.2' } } });
  expect(namesIn(report)).toContain('no-password:openServer');
});

test('a byte-order mark keeps the server from starting, and the rest is still read', async () => {
  const others = { 'more.conf': '\ufeff# shared\nappendonly yes' };
  expect(placesIn(await auditConf(`\ufeff${CLEAN}include more.conf`, others))).toEqual([
    'audit/byte-order-mark redis.conf:1',
    'audit/byte-order-mark more.conf:1',
    ...placesIn(await auditConf(CLEAN)),
  ]);
  await expect(serverWith(['\ufeff# a comment'])).rejects.toThrow('did not start');
});

test('a replica takes its limit and its persistence from its master', async () => {
  expect(
    namesIn(await auditConf([...SOUND, 'maxmemory 0', 'appendonly no', 'save ""', 'replicaof db 6379'].join('\n'))),
  ).toEqual([]);
});

const CLEAN = ['# Le cache du café ☕', ...SOUND, '', 'maxmemory-policy allkeys-lru', 'bind * -::*', ''].join('\n');
test.each([
  ['as it is', CLEAN],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['Latin-1', Buffer.from(CLEAN.replace('☕', ''), 'latin1')],
  ['tabs and padding', CLEAN.replaceAll(' ', ' \t').replaceAll('\n', ' \n\t')],
  ['capitals', CLEAN.replace('maxmemory-policy allkeys-lru', 'MaxMemory-Policy ALLKEYS-LRU')],
  ['quotes', CLEAN.replace('allkeys-lru', '"allkeys\\x2dlru"').replace('64mb', "'64mb'")],
  ['no last line end', CLEAN.trimEnd()],
])('a file saved with %s', async (_, text) => {
  expect(placesIn(await auditConf(text))).toEqual([
    'audit/eviction-policy redis.conf:9',
    'audit/all-interfaces redis.conf:10',
  ]);
});

test('includes count where they stand, wildcards in the order of their names', async () => {
  const report = await auditConf([...SOUND, 'include conf.d/*.conf', 'maxmemory 10mb'].join('\n'), {
    'conf.d/2.conf': '\nmaxmemory-policy allkeys-lru',
    'conf.d/1.conf': 'maxmemory 0\nmaxmemory-policy noeviction',
  });
  expect(placesIn(report)).toEqual(['audit/eviction-policy 2.conf:2']);
});

test('what a missing include may set is not checked', async () => {
  const report = await auditConf('maxmemory 0\ninclude secrets.conf\nmaxmemory-policy allkeys-lru');
  expect(namesIn(report)).toEqual(['eviction-policy:losesData!']);
  expect(gapsIn(report)).toMatchObject({
    'no-maxmemory': 'secrets.conf was not found',
    'no-password': 'secrets.conf was not found',
  });
});

test.each([
  ['maxmemory 1.5gb', ':1: Redis would not start: maxmemory takes a whole number'],
  ['\nmaxmemory 2 gb', ':2: Redis would not start: maxmemory takes one value'],
  ['maxmemory 2gb # plenty', 'a comment needs a line of its own'],
  ['maxmemory-policy allkey-lru', 'allkeys-lru'],
  ['save 900', 'save takes pairs of seconds and changes'],
  ['save 900 1 300', 'save takes pairs'],
  ['save 0 1', 'save takes pairs'],
  ['save 900\nsave ""', ':1: Redis would not start: save'],
  ['port 6379x', 'port takes a number'],
  ['rename-command KEYS', 'takes a command and its new name'],
  ['appendonly true', 'appendonly takes yes or no'],
  ['requirepass hunter2 hunter2', 'requirepass takes one value'],
  ['requirepass "hunter2', ':1: a quote is not closed'],
  ['requirepass "hunter2"x', 'text follows the closing quote'],
  ['requirepass=hunter2', ':1: expected a directive'],
])('%j is refused, as the server refuses it', async (text, cause) => {
  const message = await failureOf(files({ 'redis.conf': text }));
  expect(message).toContain(cause);
  expect(message).not.toContain('hunter2');
  await expect(serverWith([text])).rejects.toThrow('did not start');
});

test.each([
  ['an include of itself', 'include redis.conf\ninclude redis.conf', 'does one include itself?'],
  ['UTF-16', Buffer.from('\ufeffmaxmemory 1gb', 'utf16le'), 'save it as UTF-8'],
  ['prose', 'Dear reader\nthis is a letter', 'is neither a redis.conf nor a Compose file'],
  ['Sentinel', 'port 26379\nsentinel monitor main db 6379 2', 'configures Sentinel'],
  ['a huge file', '#'.repeat(3 * 2 ** 20), 'it is larger than 2 MiB'],
  ['a huge line', `logfile "${'x'.repeat(2 ** 20)}"`, 'the line has over 65536 characters'],
])('%s gets a clear error', async (_, text, cause) => {
  expect(await failureOf(files({ 'redis.conf': text }))).toContain(cause);
});

test('a missing file and a folder are named', async () => {
  const folder = path.dirname(files({ 'a.conf': '' }));
  for (const target of [folder, path.join(folder, 'b.conf')])
    expect(await failureOf(target)).toBe(`${target} is not a file`);
});

test('any text gives a report or one clear line', () => {
  const names =
    'maxmemory maxmemory-policy save bind user requirepass appendonly port rename-command replicaof constructor';
  const values = [
    'yes',
    '0',
    '1gb',
    'allkeys-lru',
    'default',
    'on',
    'nopass',
    '(+keys',
    '+@all)',
    '*',
    '""',
    '"',
    "'",
    '\\',
    '#',
  ];
  const word = fc.oneof(fc.constantFrom(...values), fc.string({ unit: 'binary', maxLength: 4 }));
  const line = fc
    .tuple(fc.constantFrom(...names.split(' ')), fc.array(word, { maxLength: 3 }))
    .map((parts) => parts.flat().join(' '));
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(line, { maxLength: 3 }).map((lines) => lines.join('\n')),
  );
  const outcomes = new Set();
  const isClear = (source) => {
    try {
      const { findings } = reportOn([serverInConf(source, 'redis.conf')], { role: 'mixed' });
      expect(JSON.stringify(findings)).not.toMatch(/undefined|NaN/);
      outcomes.add('report');
    } catch (error) {
      expect(`${error.name} ${error.message}`).toMatch(/^AuditError redis\.conf[^\n]+$/);
      outcomes.add('error');
    }
  };
  fc.assert(fc.property(text, isClear), { seed: 8, numRuns: 3000 });
  expect(outcomes.size).toBe(2);
});

test('words are split as the server splits them', async () => {
  const { redis } = await serverWith([]);
  // An inline command goes through the same function of the server as a line of its file.
  const splitByServer = async (words) => {
    const socket = net.connect(redis.options.port, '127.0.0.1');
    const reply = (await socket.end(`rpush words first ${words}\r\n`).toArray()).join('');
    const [[, list]] = await redis.multi().lrange('words', 1, -1).del('words').exec();
    return reply.startsWith(':') ? list : 'refused';
  };
  const agrees = async (words) => {
    const ours = await (async () => parseConf(`name ${words}`, 'f')[0].args)().catch(() => 'refused');
    expect(ours).toEqual(await splitByServer(words));
  };
  const unit = fc.constantFrom('a', 'n', ' ', ' ', '\t', '"', '"', "'", "'", '\\', '\\x41', '#');
  await fc.assert(fc.asyncProperty(fc.string({ unit }), agrees), { seed: 9, numRuns: 500 });
});
