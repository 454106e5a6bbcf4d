// npm run bench -- DIR... [--runs N] [--only NAME]: times redislint beside its peers, taking turns, and prints the ratios.
// All folders count for the first measure and for memory. The other measures use the first, which must be in git.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { projectOf, withUnchangedFiles } from '../dist/analysis.js';
import { SHAPES, writeProject } from './generated-project.mjs';

const options = { runs: { type: 'string', default: '5' }, only: { type: 'string' }, peer: { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const given = (file) => path.resolve(process.env.INIT_CWD ?? '.', file);
const folders = positionals.map(given);
if (folders.length === 0 || !folders.every((each) => fs.statSync(each, { throwIfNoEntry: false })?.isDirectory())) {
  console.error('usage: npm run bench -- DIR... [--runs N] [--only NAME] [--peer SGCONFIG]');
  process.exit(2);
}

const [first] = folders;
const here = (file) => path.join(import.meta.dirname, file);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

const node = (...args) => [process.execPath, ...args];
const redislint = (...args) => node(here('../dist/cli.js'), ...args);
const uncached = redislint('check', '--no-cache', '--format', 'json');
const peerConfig = values.peer ? given(values.peer) : here('ast-grep/sgconfig.yml');
const astGrep = [here('node_modules/@ast-grep/cli/ast-grep'), 'scan', '-c', peerConfig, '.'];
const eslint = (kind) =>
  node(
    here('../node_modules/eslint/bin/eslint.js'),
    '-c',
    here(`eslint/${kind}.config.mjs`),
    '--no-inline-config',
    '.',
  );

function run([command, ...args], cwd) {
  const start = performance.now();
  const env = { ...process.env, XDG_CACHE_HOME: scratch };
  const result = spawnSync(command, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (result.status !== 0 && result.status !== 1)
    throw new Error(`${args.join(' ')} failed: ${result.error ?? result.stderr}`);
  return { ...result, seconds: (performance.now() - start) / 1000 };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const ratio = ([a, b]) => `${(a / b).toFixed(2)}× (${a.toFixed(2)} s against ${b.toFixed(2)} s)`;

/** The median seconds of each `[command, folder]`. The first round fills the caches and is not counted. */
function time(...sides) {
  const rounds = Array.from({ length: Number(values.runs) + 1 }, () => sides.map((side) => run(...side).seconds)).slice(
    1,
  );
  return sides.map((_, side) => median(rounds.map((round) => round[side])));
}

function againstAstGrep() {
  const pairs = folders.map((folder) => time([uncached, folder], [astGrep, folder]));
  const together = [0, 1].map((side) => pairs.reduce((sum, pair) => sum + pair[side], 0));
  return [ratio(together), ...pairs.map((pair, at) => `${path.basename(folders[at])} ${ratio(pair)}`)].join('\n  ');
}

/** A hard case for one file: of those that send commands, the largest. */
function busiestFile() {
  const models = withUnchangedFiles(() => [...projectOf(path.join(first, 'index.ts')).models.values()]);
  const [busiest] = models
    .filter(({ direct }) => direct.length > 0)
    .sort((a, b) => b.tree.text.length - a.tree.text.length);
  if (!busiest) throw new Error(`no file in ${first} sends a Redis command`);
  return busiest.tree.file;
}

function peakMemory(folder) {
  const { stderr } = run(node('--import', here('peak-memory.mjs'), ...uncached.slice(1)), folder);
  return Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024);
}

const FORMATS = ['text', 'json', 'markdown', 'github', 'sarif', 'gitlab', 'rdjson', 'html'];
const GROWING = [...FORMATS.map((format) => ['check', '--no-cache', '--format', format]), ['keys'], ['fix', '--diff']];

function growth(name) {
  const [large, small] = [1000, 100].map((size) =>
    writeProject(path.join(scratch, `${name} ${size}`), SHAPES[name](size)),
  );
  return GROWING.map(
    (args) => `\n  ${args.join(' ')}: ${ratio(time([redislint(...args), large], [redislint(...args), small]))}`,
  ).join('');
}

const againstAll = (...args) => ratio(time([redislint('check', ...args), first], [astGrep, first]));

const measures = {
  'check with no cache, against ast-grep': againstAstGrep,
  'one file a second time, against ast-grep on all': () => againstAll(busiestFile()),
  'one file with no cache, against ast-grep on all': () => againstAll('--no-cache', busiestFile()),
  'staged a second time, against ast-grep on all': () => againstAll('--staged'),
  'peak memory of check': () => `${folders.map(peakMemory).join(', ')} MB`,
  ...Object.fromEntries(Object.keys(SHAPES).map((name) => [`ten times the ${name}`, () => growth(name)])),
  'ESLint with recommended, against one empty rule': () =>
    ratio(time([eslint('recommended'), first], [eslint('empty-rule'), first])),
};

console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.arch()}, median of ${values.runs}`);
for (const [name, measure] of Object.entries(measures)) {
  if (new RegExp(values.only ?? '').test(name)) console.log(`${name}: ${measure()}`);
}
