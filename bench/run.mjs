// npm run bench -- DIR [--runs N] [--only NAME]: times redislint beside its peers, taking turns, and prints the ratios.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { writeProject } from './generated-project.mjs';

const options = { runs: { type: 'string', default: '5' }, only: { type: 'string' }, peer: { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const given = (file) => path.resolve(process.env.INIT_CWD ?? '.', file);
if (positionals.length !== 1 || !fs.statSync(given(positionals[0]), { throwIfNoEntry: false })?.isDirectory()) {
  console.error('usage: npm run bench -- DIR [--runs N] [--only NAME] [--peer SGCONFIG]');
  process.exit(2);
}

const folder = given(positionals[0]);
const here = (file) => path.join(import.meta.dirname, file);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

const node = (...args) => [process.execPath, ...args];
const redislint = (...args) => node(here('../dist/cli.js'), ...args);
const check = (target) => redislint('check', target, '--format', 'json');
const eslint = (kind) =>
  node(
    here('../node_modules/eslint/bin/eslint.js'),
    '-c',
    here(`eslint/${kind}.config.mjs`),
    '--no-inline-config',
    '.',
  );

function run([command, ...args]) {
  const start = performance.now();
  const result = spawnSync(command, args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (result.status !== 0 && result.status !== 1)
    throw new Error(`${args.join(' ')} failed: ${result.error ?? result.stderr}`);
  return { ...result, seconds: (performance.now() - start) / 1000 };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The first round fills the disk cache and is not counted. */
function compare(ours, ...peers) {
  const commands = [ours, ...peers];
  const rounds = Array.from({ length: Number(values.runs) + 1 }, () => commands.map((each) => run(each).seconds)).slice(
    1,
  );
  const [a, ...others] = commands.map((_, side) => median(rounds.map((round) => round[side])));
  return others.map((b) => `${(a / b).toFixed(2)}× (${a.toFixed(2)} s against ${b.toFixed(2)} s)`).join(' and ');
}

/** A hard case for one file: of those that send commands, the largest. */
function busiestFile() {
  const listed = run(node(here('files-with-commands.mjs')))
    .stdout.split('\n')
    .filter(Boolean);
  if (listed.length === 0) throw new Error(`no file in ${folder} sends a Redis command`);
  return listed.map((file) => path.join(folder, file)).sort((a, b) => fs.statSync(b).size - fs.statSync(a).size)[0];
}

const generated = (files, functions) =>
  check(writeProject(path.join(scratch, `${files}-${functions}`), files, functions));
const peerConfig = values.peer ? given(values.peer) : here('ast-grep/sgconfig.yml');

const measures = {
  'check, against ast-grep': () =>
    compare(check('.'), [here('node_modules/@ast-grep/cli/ast-grep'), 'scan', '-c', peerConfig, '.']),
  'one file, against node -e 0': () => compare(check(busiestFile()), node('-e', '0')),
  'fix --diff, against check': () => compare(redislint('fix', '--diff', '.'), check('.')),
  'peak memory of check': () => {
    const { stderr } = run(node('--import', here('peak-memory.mjs'), ...check('.').slice(1)));
    return `${Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024)} MB`;
  },
  'ten times the files': () => compare(generated(2000, 2), generated(200, 2)),
  'one file ten times as long': () => compare(generated(1, 2000), generated(1, 200)),
  'ESLint with recommended, against no rule and one empty rule': () =>
    compare(eslint('recommended'), eslint('no-rule'), eslint('empty-rule')),
};

console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.arch()}, median of ${values.runs}`);
for (const [name, measure] of Object.entries(measures)) {
  if (name.includes(values.only ?? '')) console.log(`${name}: ${measure()}`);
}
