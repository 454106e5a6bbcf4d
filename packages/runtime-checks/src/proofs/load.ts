import { createRequire } from 'node:module';
import { ts } from 'ts-morph';
import type { PinnedClients } from './clients.js';

/** A module's exports. Only the proof that calls them knows their types. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Exports = Record<string, any>;

export interface LoadOptions {
  /** Values for the names that the module uses and does not define, such as a `declare const`. */
  globals?: Record<string, unknown>;
  /** What its imports give, by specifier as written. */
  modules?: Record<string, unknown>;
  /** Its `process.env`. It stays live, so a later change shows. */
  env?: Record<string, string | undefined>;
}

const require = createRequire(import.meta.url);
const AsyncFunction = (async () => undefined).constructor as FunctionConstructor;

/** TypeScript or JavaScript, ESM or CommonJS, as the body of an async function, so that top-level await works. */
export function toFunctionBody(text: string): string {
  const { outputText, diagnostics: [fault] = [] } = ts.transpileModule(text.replace(/^\uFEFF?#!.*/, ''), {
    compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022, esModuleInterop: true },
    reportDiagnostics: true,
  });
  if (fault) throw new SyntaxError(ts.flattenDiagnosticMessageText(fault.messageText, ' '));
  return outputText;
}

/**
 * Runs a module's text afresh, in this process. Its Redis clients come from `clients`, and REDIS_URL is their address.
 * `packages` names the installed package that stands for a library, as in `{ redis: 'redis4' }`.
 */
export async function loadModule(
  text: string,
  clients: PinnedClients | undefined,
  { globals, modules = {}, env = {} }: LoadOptions = {},
  packages: Record<string, string> = {},
): Promise<Exports> {
  env.REDIS_URL ??= clients?.url;
  const ownProcess: unknown = Object.create(process, { env: { value: env } });
  const importModule = (name: string): unknown => {
    if (Object.hasOwn(modules, name)) return modules[name];
    if (name === 'process' || name === 'node:process') return ownProcess;
    const loaded = require(packages[name] ?? name);
    if (name === 'ioredis' || name === 'iovalkey') return clients?.ioredis(loaded);
    return name === 'redis' ? clients?.nodeRedis(loaded) : loaded;
  };
  const module = { exports: {} };
  const scope = { require: importModule, module, exports: module.exports, process: ownProcess, ...globals };
  // The inner function lets the module declare a name that the scope also has.
  const body = `await (async () => {${toFunctionBody(text)}\n})()`;
  await new AsyncFunction(...Object.keys(scope), body)(...Object.values(scope));
  return module.exports;
}
