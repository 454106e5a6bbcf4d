// `trace` loads this into every Node process and worker of the traced command. It is built as one CommonJS file,
// because `--import` would change how Node loads the program's own entry point.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { isDeepStrictEqual } from 'node:util';
import workerThreads from 'node:worker_threads';
import { FOLDER_VARIABLE, onlyServer, readSettings, traced, traceVariables } from './environment.js';
import { Batcher } from './events/batcher.js';
import { Describer } from './events/describer.js';
import { wrap } from './recorder/hook.js';
import { installRecorder } from './recorder/install.js';
import type { Command, Listener } from './recorder/recorder.js';
import type { Site } from './site.js';
import { watchSockets } from './sockets.js';
import { SpoolWriter } from './spool.js';

/** Gives the function to tell of a connection that is not recorded. */
function record(folder: string): (site: Site | undefined, wasCut: boolean) => void {
  const { readerPid, keys, wholeStacks } = readSettings(folder);
  const spool = new SpoolWriter(folder, readerPid);
  const describer = new Describer(keys, (event) => spool.write(event));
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
  recorder.repeats.wholeStacks = wholeStacks;
  recorder.listeners.add(listener);
  process.on('exit', () => {
    for (const command of pending) recorder.guarded(() => listener.settled(command, new Error('The process ended')));
    recorder.guarded(() => batcher.flush());
  });
  return (site, wasCut) => spool.write(describer.unrecorded(site, wasCut));
}

/** A child or worker with an environment of its own, or from a process that has changed its own, would not load this file. */
function passOn(variables: Record<string, string>): void {
  const inTrace = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => traced(env, variables, __filename);
  // Every asynchronous way to start a child ends here, those of `util.promisify` too.
  wrap(
    childProcess.ChildProcess.prototype,
    'spawn',
    (original) =>
      function (this: unknown, options: { envPairs?: string[] }): unknown {
        const given = Object.fromEntries((options.envPairs ?? []).map((pair) => pair.split(/(?<=.)=(.*)/s, 2)));
        options.envPairs = Object.entries(inTrace(given)).map((entry) => entry.join('='));
        return original.call(this, options);
      },
  );
  const withTrace = ([target, ...rest]: unknown[]): unknown[] => {
    const options = rest.find((arg) => arg && !Array.isArray(arg)) as { env?: NodeJS.ProcessEnv | symbol } | undefined;
    const env = options?.env ?? process.env;
    if (typeof env === 'symbol' || isDeepStrictEqual(inTrace(env), { ...env })) return [target, ...rest];
    return [target, ...rest.filter(Array.isArray), { ...options, env: inTrace(env) }];
  };
  const handler: ProxyHandler<never> = {
    apply: (target, self, args) => Reflect.apply(target, self, withTrace(args)),
    construct: (target, args, newTarget) => Reflect.construct(target, withTrace(args), newTarget),
  };
  for (const name of ['spawnSync', 'execSync', 'execFileSync'] as const) {
    childProcess[name] = new Proxy(childProcess[name] as never, handler);
  }
  workerThreads.Worker = new Proxy(workerThreads.Worker as never, handler);
}

const folder = process.env[FOLDER_VARIABLE];
const only = onlyServer(process.env);
// A daemon that the command started may outlive the trace. It must still not reach another server.
const unrecorded = folder && fs.existsSync(folder) ? record(folder) : undefined;
if (unrecorded || only) {
  watchSockets(installRecorder(), only, (site, wasCut) => unrecorded?.(site, wasCut));
  passOn(traceVariables(process.env));
  syncBuiltinESMExports();
}
