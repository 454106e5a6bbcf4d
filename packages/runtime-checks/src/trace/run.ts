import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { CONFIG_FILE, loadConfig } from '@redislint/eslint-plugin/internal';
import type { Trace } from './analysis/analysis.js';
import { prepareEnvironment } from './environment.js';
import type { TraceEvent } from './events/events.js';
import { awaitBackground, processesOf, watchForUntraced } from './processes.js';
import { forwardSignals } from './signals.js';
import { SpoolReader } from './spool.js';
import { TraceError } from './trace-error.js';

export interface TraceOptions {
  /** Handed to the command in REDIS_URL. Its clients reach that server whatever address they name, and no other. */
  redisUrl?: string;
  /** By default the command shares this process's input and output. */
  stdio?: StdioOptions;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** The key patterns in the project's source. */
  writtenKeys?: string[];
  /** How long to wait for the processes that the command leaves in the background. */
  backgroundSeconds?: number;
  /** Sees every event. Each command's then has its whole call stack. */
  observe?(event: TraceEvent): void;
  /** Kills the command's processes when it aborts. With it, none is left in the background either. */
  kill?: AbortSignal;
}

export interface TracedRun {
  trace: Trace;
  /** How the command ended: one of the two is null. */
  status: number | null;
  signal: NodeJS.Signals | null;
  /** A clause for each way in which the command used Redis, or may have, without being recorded. */
  unrecorded: string[];
}

function killAll(folder: string): void {
  for (const { pid } of processesOf(folder)) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  }
}

/** Runs a command, and checks what its Node processes send to Redis. */
export async function traceCommand([program = '', ...args]: string[], options: TraceOptions = {}): Promise<TracedRun> {
  const { cwd = process.cwd(), stdio = 'inherit', backgroundSeconds = 5, observe, kill } = options;
  const config = loadConfig(path.join(cwd, CONFIG_FILE));
  const { Analysis } = await import('./analysis/analysis.js');
  const analysis = new Analysis(cwd, config);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-trace-'));
  const spool = new SpoolReader(folder, (event) => {
    analysis.accept(event);
    observe?.(event);
  });
  const reading = setInterval(() => spool.readSettled(), 500);
  const waiting = new AbortController();
  let child: ChildProcess | undefined;
  let hasEnded = false;
  const stopForwarding = forwardSignals(
    () => child,
    () => hasEnded && waiting.abort(),
  );
  const stop = (): void => {
    child?.kill('SIGKILL');
    killAll(folder);
    waiting.abort();
  };
  kill?.addEventListener('abort', stop);
  try {
    kill?.throwIfAborted();
    const keys = { configured: Object.keys(config.keys ?? {}), written: options.writtenKeys ?? [] };
    const settings = { folder, readerPid: process.pid, keys, wholeStacks: observe !== undefined };
    const preload = fileURLToPath(new URL('./trace-preload.cjs', import.meta.url));
    const env = prepareEnvironment(settings, preload, options.env ?? process.env, options.redisUrl);
    child = spawn(program, args, { cwd, env, stdio });
    await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
      throw new TraceError(`cannot run ${program}: ${error.code === 'ENOENT' ? 'no such command' : error.message}`);
    });
    const stopWatching = watchForUntraced(child.pid ?? 0, preload);
    const [status, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals | null];
    hasEnded = true;
    const untraced = stopWatching();
    setTimeout(() => waiting.abort(), backgroundSeconds * 1000).unref();
    const background = await awaitBackground(folder, waiting.signal);
    spool.readAll();
    const unrecorded = [
      ...analysis.unrecorded,
      ...background.map((each) => `${each.program} (process ${each.pid}) was still running in the background`),
      untraced > 0 && 'a Node process was started without NODE_OPTIONS, which loads the recorder',
      spool.lost && `some commands could not be written down (was ${os.tmpdir()} full, or emptied?)`,
    ].filter((reason) => reason !== false);
    return { trace: analysis.finish(), status, signal, unrecorded };
  } finally {
    kill?.removeEventListener('abort', stop);
    if (kill) killAll(folder);
    clearInterval(reading);
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    stopForwarding();
  }
}
