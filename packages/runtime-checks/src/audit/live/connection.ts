import net from 'node:net';
import tls from 'node:tls';
import { Redis } from 'ioredis';
import { AuditError, type Fact } from '../facts.js';
import { type Address, addressText, type Target } from './address.js';

const TIME_LIMIT_MS = 4000;

const CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED/, 'the connection was refused'],
  [/ENOTFOUND|EAI_AGAIN/, 'the host name was not found'],
  [/EHOSTUNREACH|ENETUNREACH/, 'there is no route to it'],
  [/CERT_ALTNAME/, 'its TLS certificate is for another host name'],
  [/CERT_HAS_EXPIRED/, 'its TLS certificate has expired'],
  [/SELF_SIGNED|UNABLE_TO_(GET|VERIFY)/, 'its TLS certificate is not trusted; give its authority with --cacert'],
  [
    /CERTIFICATE_REQUIRED|ALERT_(BAD_CERT|UNKNOWN_CA|HANDSHAKE)/,
    'it wants a client certificate that it trusts; give --cert and --key',
  ],
  [/WRONG_VERSION|PACKET_LENGTH/, 'it does not speak TLS; try redis://'],
  [/RESP type/, 'it does not answer as Redis does'],
];

/** Errors that any command would get, so that there is nothing to audit. */
const FATAL_REPLIES: [RegExp, string][] = [
  [/^(ERR )?NOAUTH/, 'it needs a password, in the URL or in REDISCLI_AUTH'],
  [/^DENIED/, 'it is in protected mode: it has no password, and serves only its own machine'],
  [/^ERR max number of clients/, 'it has reached maxclients, and takes no more connections'],
  [/^(LOADING|BUSY) /, 'it is loading its data or running a script; try again later'],
];

const isReply = (error: unknown): error is Error => (error as Error).name === 'ReplyError';
const isFatal = (reply: Error): boolean => FATAL_REPLIES.some(([start]) => start.test(reply.message));

/** One connection to one address. It follows no redirection, never reconnects, and sends only what it is told to. */
export class Connection {
  readonly name: string;
  readonly #redis: Redis;
  #fault?: NodeJS.ErrnoException;

  constructor(
    address: Address,
    private readonly target: Target,
    certificates: tls.ConnectionOptions,
  ) {
    this.name = addressText(address);
    this.#redis = new Redis({
      host: address.host,
      port: address.port,
      // A Cluster's nodes announce bare addresses, so each must show a certificate for the name that the user gave.
      tls: target.tls
        ? {
            ...certificates,
            servername: net.isIP(target.host) ? undefined : target.host,
            checkServerIdentity: (_, certificate) => tls.checkServerIdentity(target.host, certificate),
          }
        : undefined,
      protocol: 2,
      lazyConnect: true,
      retryStrategy: null,
      enableReadyCheck: false,
      disableClientInfo: true,
      maintNotifications: 'disabled',
      connectTimeout: TIME_LIMIT_MS,
      commandTimeout: TIME_LIMIT_MS,
      disconnectTimeout: 0,
    }).on('error', (error) => (this.#fault ??= error));
  }

  async logIn(): Promise<void> {
    const { username = 'default', password } = this.target;
    await this.#connect();
    if (username === 'default' && password === undefined) return;
    // Before Redis 6, AUTH takes no user name.
    const refusal = await this.#refusalOf('AUTH', ...(username === 'default' ? [] : [username]), password ?? '');
    if (!refusal || /without any password|no password is set/.test(refusal.message)) return;
    if (isFatal(refusal)) throw this.#failure(refusal);
    // The server's own words may repeat what it was sent.
    throw new AuditError(`cannot audit ${this.name}: the user name or password is wrong, or the user is switched off`);
  }

  /** Whether the server serves a client that does not log in. Some turn it away by hanging up. */
  async servesAnyone(): Promise<boolean> {
    await this.#connect();
    const refusal = await this.#refusalOf('PING').catch((error: Error) => error);
    return !refusal || refusal.message.startsWith('NOPERM');
  }

  /** The reply with its text as buffers, or else that the server refuses the command. */
  async askBytes<T>(command: string, ...args: (string | number | Buffer)[]): Promise<Fact<T>> {
    return this.#settle(command, (name, ...rest) => this.#redis.callBuffer(name, [...rest, ...args]));
  }

  async ask<T>(command: string, ...args: (string | number | Buffer)[]): Promise<Fact<T>> {
    return this.#settle(command, (name, ...rest) => this.#redis.call(name, [...rest, ...args]));
  }

  close(): void {
    this.#redis.disconnect();
  }

  async #connect(): Promise<void> {
    await this.#redis.connect().catch((error: unknown) => Promise.reject(this.#failure(error)));
  }

  async #settle<T>(command: string, send: (...words: [string, ...string[]]) => Promise<unknown>): Promise<Fact<T>> {
    try {
      return { value: (await send(...(command.split(' ') as [string]))) as T };
    } catch (error) {
      if (!isReply(error) || isFatal(error)) throw this.#failure(error);
      return { unknown: `the server refuses ${command}` };
    }
  }

  async #refusalOf(command: string, ...args: string[]): Promise<Error | undefined> {
    try {
      await this.#redis.call(command, args);
      return undefined;
    } catch (error) {
      if (isReply(error)) return error;
      throw this.#failure(error);
    }
  }

  #failure(thrown: unknown): AuditError {
    const error: NodeJS.ErrnoException = isReply(thrown) ? thrown : (this.#fault ?? (thrown as Error));
    const text = `${error.message} ${error.code}`;
    const silence = /ETIMEDOUT|timed out/.test(text)
      ? `no answer in ${TIME_LIMIT_MS / 1000} s`
      : 'it closed the connection';
    const hint = this.target.tls ? 'does it use TLS, or want a client certificate?' : 'if it uses TLS, try rediss://';
    const known = [...FATAL_REPLIES, ...CAUSES].find(([pattern]) => pattern.test(text));
    return new AuditError(`cannot audit ${this.name}: ${known?.[1] ?? `${silence}; ${hint}`}`);
  }
}
