// `trace` loads this into every Node process and worker of the traced command. It is built as one CommonJS file,
// because `--import` would change how Node loads the program's own entry point.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import workerThreads from 'node:worker_threads';
import { FOLDER_VARIABLE, readSettings, traced } from './environment.js';
import { Batcher } from './events/batcher.js';
import { Describer } from './events/describer.js';
import { installRecorder } from './recorder/install.js';
import type { Command, Listener } from './recorder/recorder.js';
import { SpoolWriter } from './spool.js';

function record(folder: string): void {
  const { readerPid, patterns } = readSettings(folder);
  const spool = new SpoolWriter(folder, readerPid);
  const keys = patterns.length > 0 ? Object.fromEntries(patterns.map((pattern) => [pattern, {}])) : undefined;
  const describer = new Describer({ keys }, (event) => spool.write(event));
  const batcher = new Batcher(
    describer,
    (event) => spool.write(event),
    (work) => recorder.guarded(work),
  );
  const pending = new Set<Command>();
  const listener: Listener = {
    opened(...connection) {
      batcher.flush();
      spool.write(describer.connection(...connection));
    },
    sent: (command) => pending.add(command),
    settled(command, reply) {
      pending.delete(command);
      batcher.add(command, reply);
    },
    turnEnded() {
      // Test runners kill a worker as soon as it is done.
      if (pending.size === 0) batcher.flush();
    },
    failed(error) {
      spool.markLoss();
      // With the reader or the folder gone, nothing more can be written.
      if (/^(ESRCH|ENOENT)$/.test((error as NodeJS.ErrnoException).code ?? '')) recorder.listeners.delete(listener);
    },
  };
  const recorder = installRecorder();
  recorder.listeners.add(listener);
  process.on('exit', () => {
    for (const command of pending) recorder.guarded(() => listener.settled(command, new Error('The process ended')));
    recorder.guarded(() => batcher.flush());
  });
}

/** A child or worker that is given an environment of its own would not load this file. */
function passOn(folder: string): void {
  const withTrace = (args: unknown[]): unknown[] =>
    args.map((arg) => {
      const env = (arg as { env?: unknown } | null | undefined)?.env;
      if (typeof env !== 'object' || env === null || env === process.env) return arg;
      return { ...(arg as object), env: traced(env as NodeJS.ProcessEnv, folder, __filename) };
    });
  const handler: ProxyHandler<never> = {
    apply: (target, self, args) => Reflect.apply(target, self, withTrace(args)),
    construct: (target, args, newTarget) => Reflect.construct(target, withTrace(args), newTarget),
  };
  for (const name of ['spawn', 'spawnSync', 'fork', 'exec', 'execSync', 'execFile', 'execFileSync'] as const) {
    childProcess[name] = new Proxy(childProcess[name] as never, handler);
  }
  workerThreads.Worker = new Proxy(workerThreads.Worker as never, handler);
  syncBuiltinESMExports();
}

const folder = process.env[FOLDER_VARIABLE];
// A daemon that the command started may outlive the trace, and start processes of its own.
if (folder && fs.existsSync(folder)) {
  record(folder);
  passOn(folder);
}
