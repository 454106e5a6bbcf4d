import type { Recorder } from './recorder.js';
import { Locator } from './stack.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- private methods of other packages have no types
type Method = (this: any, ...args: any[]) => any;

/** What a client library's module exports, as far as the hooks look. */
export type Exports = Record<string, { prototype?: object } | undefined>;

/** Replaces a method, if this version has it. */
export function wrap(holder: object | undefined, name: string, replace: (original: Method) => Method): void {
  const methods = holder as Record<string, unknown> | undefined;
  const original = methods?.[name];
  if (methods && typeof original === 'function') methods[name] = replace(original as Method);
}

/** Lets `observe` see each call of a method before it runs, and find the line that called it. */
export function before<Self, Args extends unknown[]>(
  recorder: Recorder,
  prototype: object | undefined,
  name: string,
  observe: (self: Self, args: Args, locator: Locator) => void,
): void {
  wrap(prototype, name, (original) => {
    const locator = new Locator(hook);
    function hook(this: Self, ...args: Args): unknown {
      recorder.guarded(() => observe(this, args, locator));
      return original.apply(this, args);
    }
    return hook;
  });
}

export function addressOf({ host, port, path }: { host?: string; port?: number; path?: string } = {}): string {
  return path || `${!host || host === '127.0.0.1' || host === '::1' ? 'localhost' : host}:${port ?? 6379}`;
}
