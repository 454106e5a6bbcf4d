import Module from 'node:module';
import vm from 'node:vm';
import { type Exports, wrap } from './hook.js';
import { ioredisHooks } from './ioredis.js';
import { nodeRedisHooks } from './node-redis.js';
import { Recorder } from './recorder.js';

/** A thread has one recorder, however many copies of this module it loads. */
const SHARED = Symbol.for('redislint.recorder.2');
const CLIENT_MODULE = /(?:redis|valkey)[^/]*\/(?:client\/)?((?:built|dist\/lib)\/.*\.js)$/;
/** A version without one of these modules is too old to be recorded. */
const SENDS_COMMANDS = /(Redis|commands-queue)\.js$/;

interface LoadedModule {
  exports: unknown;
}

type Hook = (module: LoadedModule) => void;

/** Jest runs each module as a function of its own making, whose first parameter is the module. */
function hookJest(hookFor: (file: string | undefined) => Hook | undefined): void {
  const hooked = (run: (...args: unknown[]) => unknown, hook: Hook) =>
    function (this: unknown, ...args: unknown[]): unknown {
      const result = run.apply(this, args);
      const module = args.find((arg) => typeof arg === 'object' && arg !== null && 'exports' in arg);
      if (module) hook(module);
      return result;
    };
  wrap(vm, 'compileFunction', (original) => (code: string, parameters: string[], options?: { filename?: string }) => {
    const hook = hookFor(options?.filename);
    const run = original(code, parameters, options) as () => unknown;
    return hook ? hooked(run, hook) : run;
  });
  // Up to version 29, a script gives an object that holds the function. Vitest's vm pools get it bare.
  vm.Script = new Proxy(vm.Script, {
    construct(target, args: [string, { filename?: string }?], newTarget) {
      const script = Reflect.construct(target, args, newTarget) as vm.Script;
      const hook = hookFor(args[1]?.filename);
      if (!hook) return script;
      wrap(script, 'runInContext', (original) => (...parameters: unknown[]) => {
        const made = original.apply(script, parameters) as (() => unknown) | Record<string, unknown>;
        if (typeof made === 'function') return hooked(made, hook);
        for (const name of Object.keys(made)) wrap(made, name, (run) => hooked(run, hook));
        return made;
      });
      return script;
    },
  });
  Module.syncBuiltinESMExports();
}

function install(): Recorder {
  const recorder = new Recorder();
  const hooks = { ...ioredisHooks(recorder), ...nodeRedisHooks(recorder) };
  function hookFor(file = ''): Hook | undefined {
    const name = CLIENT_MODULE.exec(file.replaceAll('\\', '/'))?.[1] ?? '';
    const hook = hooks[name];
    if (!hook) return undefined;
    const folder = file.slice(0, -name.length);
    if (SENDS_COMMANDS.test(name) && !recorder.libraries.includes(folder)) recorder.libraries.push(folder);
    return (module) => {
      recorder.generation++;
      recorder.guarded(() => hook(module.exports as Exports));
    };
  }

  // Every client is CommonJS, so this also sees those that an ES module imports.
  wrap(
    Module.prototype,
    'load',
    (original) =>
      function (this: LoadedModule, file: string, ...rest: unknown[]): unknown {
        const result: unknown = original.call(this, file, ...rest);
        hookFor(file)?.(this);
        return result;
      },
  );
  for (const [file, module] of Object.entries(Module.createRequire(process.execPath).cache)) {
    if (module?.loaded) hookFor(file)?.(module);
  }
  hookJest(hookFor);
  return recorder;
}

/** Hooks the client libraries that this thread has loaded, and those that it will load. */
export function installRecorder(): Recorder {
  return ((process as { [SHARED]?: Recorder })[SHARED] ??= install());
}
