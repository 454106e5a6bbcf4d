import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { isSourceFile } from '@redislint/analysis';
import {
  compareTraces,
  parseTrace,
  RedisStartError,
  serializeTrace,
  startProjectRedis,
  type Trace,
  traceCommand,
  type TracedRun,
  TraceError,
} from '@redislint/runtime-checks';
import { causeOf, UsageError } from '../errors.js';
import { writeResults } from '../files/write.js';
import { exitStatusOf, type RuntimeFormat } from '../runtime-report.js';
import { keysInSource } from '../source-keys.js';
import { notify } from '../terminal.js';
import { traceJson, traceText } from '../trace-report.js';

interface Options {
  redis?: boolean;
  image?: string;
  save?: string;
  compare?: string;
  format: RuntimeFormat;
  output?: string;
}

function onFile<Result>(verb: string, file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UsageError(`cannot ${verb} ${file}: ${causeOf(error)}`);
  }
}

/** A run may be long, so a file that cannot be written is refused first. */
function checkWritable(file: string): void {
  onFile('write', file, () => {
    if (isSourceFile(file)) throw new Error('it is named like a source file');
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    fs.accessSync(existing ? file : path.dirname(file), fs.constants.W_OK);
  });
}

function readTrace(file: string): Promise<Trace> {
  const text = onFile('read', file, () => new TextDecoder().decode(fs.readFileSync(file)));
  return parseTrace(text, process.cwd(), file);
}

async function run(command: string[], { redis, image, format, output }: Options): Promise<TracedRun> {
  const writtenKeys = await keysInSource();
  const server = redis || image ? await startProjectRedis(process.cwd(), image) : undefined;
  if (server) notify(`REDIS_URL is ${server.url}: ${server.description}`);
  // JSON must have the standard output to itself.
  const stdout = format === 'json' && !output ? process.stderr : 'inherit';
  try {
    return await traceCommand(command, { writtenKeys, redisUrl: server?.url, stdio: ['inherit', stdout, 'inherit'] });
  } finally {
    await server?.stop();
  }
}

async function traceAndReport(command: string[], options: Options): Promise<void> {
  const { save, compare, format, output } = options;
  for (const file of [save, output]) if (file) checkWritable(file);
  const before = compare === undefined ? undefined : await readTrace(compare);
  const { trace, status, signal, unrecorded } = await run(command, options);

  const incomplete = unrecorded.length > 0;
  const isEmpty = trace.answered === 0 && trace.findings.length === 0;
  if (isEmpty) {
    notify(
      trace.totals.commands + trace.totals.connections > 0
        ? 'nothing was checked: no Redis server answered a command'
        : 'nothing was recorded: the command used no ioredis, iovalkey or node-redis client (a mocked or bundled one cannot be seen)',
    );
  } else {
    const comparison = before && compareTraces(before, trace);
    const report =
      format === 'json' ? traceJson(trace, unrecorded, comparison) : traceText(trace, incomplete, comparison);
    writeResults(output ? stripVTControlCharacters(report) : report, output);
    if (save && !incomplete) writeResults(serializeTrace(trace, process.cwd()), save);
  }
  for (const reason of unrecorded) notify(`the trace is incomplete: ${reason}`);
  if (status !== 0) notify(`the command ${signal ? `was ended by ${signal}` : `failed with status ${status}`}`);

  process.exitCode = signal
    ? 128 + os.constants.signals[signal]
    : status || (isEmpty || incomplete ? 2 : exitStatusOf(trace.findings));
  // A shell stops a script only if Ctrl-C really killed its command. A crash is not repeated: it would dump core.
  if (signal && /^SIG(INT|TERM|HUP|KILL)$/.test(signal))
    process.stdout.write('', () => process.kill(process.pid, signal));
}

export async function trace(command: string[], options: Options): Promise<void> {
  try {
    await traceAndReport(command, options);
  } catch (error) {
    throw error instanceof TraceError || error instanceof RedisStartError ? new UsageError(error.message) : error;
  }
}
