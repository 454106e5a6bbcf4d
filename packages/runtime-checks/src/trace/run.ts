import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isatty } from 'node:tty';
import { fileURLToPath } from 'node:url';
import { CONFIG_FILE, loadConfig } from '@redislint/eslint-plugin/internal';
import type { Trace } from './analysis/analysis.js';
import { prepareEnvironment } from './environment.js';
import { SpoolReader } from './spool.js';
import { TraceError } from './trace-error.js';

export interface TraceOptions {
  /** Handed to the command in REDIS_URL. */
  redisUrl?: string;
  /** By default the command shares this process's input and output. */
  stdio?: StdioOptions;
}

export interface TracedRun {
  trace: Trace;
  /** How the command ended: one of the two is null. */
  status: number | null;
  signal: NodeJS.Signals | null;
  /** Whether events were lost, as on a full disk. */
  incomplete: boolean;
}

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;

/** Until the returned function is called, signals go to the child instead of ending this process. */
function forwardSignals(child: ChildProcess): () => void {
  // A terminal sends Ctrl-C to the child as well, and many programs take a second one to mean "do not clean up".
  let leftToTerminal = [0, 1, 2].some(isatty);
  const forward = (signal: NodeJS.Signals): void => {
    if (signal === 'SIGINT' && leftToTerminal) leftToTerminal = false;
    else child.kill(signal);
  };
  for (const signal of FORWARDED) process.on(signal, forward);
  return () => FORWARDED.forEach((signal) => process.off(signal, forward));
}

/** Runs a command, and checks what its Node processes send to Redis. */
export async function traceCommand([program = '', ...args]: string[], options: TraceOptions = {}): Promise<TracedRun> {
  const root = process.cwd();
  const config = loadConfig(path.join(root, CONFIG_FILE));
  const { Analysis } = await import('./analysis/analysis.js');
  const analysis = new Analysis(root, config);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-trace-'));
  const spool = new SpoolReader(folder, (event) => analysis.accept(event));
  const reading = setInterval(() => spool.readSettled(), 500);
  let stopForwarding;
  try {
    const settings = { folder, readerPid: process.pid, patterns: Object.keys(config.keys ?? {}) };
    const preload = fileURLToPath(new URL('./trace-preload.cjs', import.meta.url));
    const env = prepareEnvironment(settings, preload, process.env);
    if (options.redisUrl) env.REDIS_URL = options.redisUrl;
    const child = spawn(program, args, { env, stdio: options.stdio ?? 'inherit' });
    stopForwarding = forwardSignals(child);
    const [status, signal] = (await once(child, 'exit').catch((error: NodeJS.ErrnoException) => {
      throw new TraceError(`cannot run ${program}: ${error.code === 'ENOENT' ? 'no such command' : error.message}`);
    })) as [number | null, NodeJS.Signals | null];
    spool.readAll();
    return { trace: analysis.finish(), status, signal, incomplete: spool.lost };
  } finally {
    clearInterval(reading);
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    stopForwarding?.();
  }
}
