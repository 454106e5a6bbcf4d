// Measures what `trace` costs: a loop of awaited GETs with and without it, and memory over a million commands.
// Run `node bench/trace.mjs` after a build. It exits 1 if a target is missed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startRedis } from '../dist/runtime-checks.js';

const CHECKOUT = path.join(import.meta.dirname, '..');
const PAIRS = 7;
const COMMANDS = 50_000;
/** How much more memory a million commands may take than half a million. */
const GROWTH_LIMIT = 1.2;

const CLIENTS = {
  ioredis: `import { Redis } from 'ioredis'; const redis = new Redis(process.env.REDIS_URL);`,
  'node-redis': `import { createClient } from 'redis';
    const redis = await createClient({ url: process.env.REDIS_URL }).connect();`,
};

/** It prints the microseconds that each command took. */
const timed = (pass, commands) => `await redis.ping();
const start = performance.now();
for (let id = 0; id < ${COMMANDS / commands}; id++) { ${pass} }
console.log(((performance.now() - start) * 1000) / ${COMMANDS});
await redis.quit();`;

// A long run of one read is sampled. The second loop shows the cost of recording each command in full.
const LOOPS = [
  ['awaited GETs', timed(`await redis.get('user:' + id);`, 1), 1.5],
  ['awaited GETs and DELs in turn', timed(`await redis.get('user:' + id); await redis.del('user:' + id);`, 2)],
];

// Every key is new, and half have no expiry: the worst case for the state that is kept.
const WRITES = `const write = (id) => (id % 2 ? redis.set('a:' + id, 'x') : redis.set('b:' + id, 'x', 'EX', 600));
for (let sent = 0; sent < Number(process.argv[2]); sent += 100) {
  await Promise.all(Array.from({ length: 100 }, (_, index) => write(sent + index)));
}
console.log(process.resourceUsage().maxRSS / 1024);
await redis.quit();`;
const PRINT_PEAK = `data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS / 1024))`;

const server = await startRedis();
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-bench-'));
fs.symlinkSync(path.join(CHECKOUT, 'node_modules'), path.join(folder, 'node_modules'));
const TRACE = ['--import', PRINT_PEAK, path.join(CHECKOUT, 'dist/cli.js'), 'trace', '--output', 'report', '--', 'node'];

/** The number that the program prints, and then redislint's own peak memory if it is traced. */
function run(source, traced, ...args) {
  fs.writeFileSync(path.join(folder, 'program.mjs'), source);
  const options = { cwd: folder, env: { ...process.env, REDIS_URL: server.url }, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [...(traced ? TRACE : []), 'program.mjs', ...args],
    options,
  );
  if (status !== 0) throw new Error(stderr);
  return stdout.trim().split('\n').map(Number);
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function judge(label, ratio, limit) {
  console.log(`${label}: ${ratio.toFixed(2)}×${limit ? ` (at most ${limit}×)` : ''}`);
  if (ratio > limit) process.exitCode = 1;
}

try {
  for (const [name, client] of Object.entries(CLIENTS)) {
    for (const [loop, source, limit] of LOOPS) {
      const pairs = Array.from({ length: PAIRS }, () => [false, true].map((traced) => run(client + source, traced)[0]));
      const [plain, traced] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])).toFixed(1));
      const ratio = median(pairs.map(([without, withTrace]) => withTrace / without));
      judge(`${name}, ${loop}, ${plain} µs each and ${traced} µs traced`, ratio, limit);
    }
  }
  const [half, whole] = ['500000', '1000000'].map((count) => run(CLIENTS.ioredis + WRITES, true, count));
  ['the traced program', 'redislint'].forEach((name, index) => {
    const label = `${name}, ${half[index].toFixed(0)} MB after 500,000 SETs and ${whole[index].toFixed(0)} MB after 1,000,000`;
    judge(label, whole[index] / half[index], GROWTH_LIMIT);
  });
} finally {
  fs.rmSync(folder, { recursive: true });
  await server.stop();
}
