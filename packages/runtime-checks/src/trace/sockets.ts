import net from 'node:net';
import tls from 'node:tls';
import { wrap } from './recorder/hook.js';
import type { Recorder } from './recorder/recorder.js';
import { callerFiles, isClientConnecting, openerBelow } from './recorder/stack.js';
import type { Site } from './site.js';

export interface Address {
  host: string;
  port: number;
}

const REDIS_REQUEST = /^\*\d+\r\n\$\d+\r\n/;
const UPSTASH_REQUEST = /^POST [^]*\r\nupstash-(encoding|sync-token|telemetry-sdk):/i;
const SIGN_IN = /^\*\d\r\n\$\d\r\n(auth|hello)\r\n/i;

/** A server with no password takes any for its default user, and refuses a password that comes with no user. */
function asDefaultUser(request: unknown): unknown {
  if (typeof request !== 'string' || !SIGN_IN.test(request)) return request;
  const credentials = '$7\r\ndefault\r\n$1\r\n-\r\n';
  if (SIGN_IN.exec(request)?.[1]?.toLowerCase() === 'auth') return `*3\r\n$4\r\nauth\r\n${credentials}`;
  return request.replace(/(\r\nauth\r\n)(\$\d+\r\n[^]*?\r\n){2}/i, (_, start: string) => start + credentials);
}

function leadsTo(server: Address, [first, second]: unknown[]): boolean {
  const { host, port } = typeof first === 'object' ? (first as Partial<Address>) : { port: first, host: second };
  return Number(port) === server.port && (typeof host !== 'string' || host === 'localhost' || host === server.host);
}

/**
 * Tells `unrecorded` of each connection that talks to Redis from outside the hooked libraries, as a bundled client's
 * does. With `only`, a client library's connections go to that server, without their TLS and credentials, and one that
 * other code makes to another Redis is cut before its first command.
 */
export function watchSockets(
  recorder: Recorder,
  only: Address | undefined,
  unrecorded: (site: Site | undefined, wasCut: boolean) => void,
): void {
  function inspectFirstWrite(socket: net.Socket, isElsewhere: boolean): void {
    const { write } = socket;
    socket.write = function inspect(chunk: string | Uint8Array, ...rest: []): boolean {
      socket.write = write;
      const start = Buffer.isBuffer(chunk) ? chunk.toString('latin1', 0, 100) : String(chunk);
      if (REDIS_REQUEST.test(start) || UPSTASH_REQUEST.test(start)) {
        // Clients start with text. Bytes come from a relay, whose clients are seen where they are.
        const isRecorded =
          typeof chunk !== 'string' ||
          callerFiles(inspect).some((file) => recorder.libraries.some((folder) => file.startsWith(folder)));
        if (isElsewhere) socket.destroy(new Error('redislint lets this command reach only the Redis in REDIS_URL'));
        if (isElsewhere || !isRecorded)
          recorder.guarded(() => unrecorded(openerBelow(inspect).stack[0] ?? undefined, isElsewhere));
      }
      return socket.write(chunk, ...rest);
    };
  }

  // `connect` resets a socket's `write`, so that is replaced afterwards.
  wrap(
    net.Socket.prototype,
    'connect',
    (original) =>
      function connect(this: net.Socket, ...args: unknown[]): unknown {
        // `net.connect` passes its options and its listener on in one array.
        const given = args.flat();
        const isRedirected = only && isClientConnecting(connect);
        const listener = given.find((arg) => typeof arg === 'function');
        const result: unknown = original.apply(this, isRedirected ? [{ ...only }, listener] : args);
        if (isRedirected)
          wrap(
            this,
            'write',
            (write) =>
              (chunk, ...rest) =>
                write.call(this, asDefaultUser(chunk), ...rest),
          );
        inspectFirstWrite(this, only !== undefined && !isRedirected && !leadsTo(only, given));
        return result;
      },
  );
  if (!only) return;
  wrap(
    tls,
    'connect',
    (original) =>
      function connect(...args: unknown[]): unknown {
        if (!isClientConnecting(connect)) return original.apply(tls, args);
        const socket = net.connect({ ...only, noDelay: true }, () => socket.emit('secureConnect'));
        return socket;
      },
  );
}
