import { AuditError } from '../facts.js';

export interface Address {
  host: string;
  port: number;
}

export interface Target extends Address {
  tls: boolean;
  username?: string;
  password?: string;
}

export function addressText({ host, port }: Address): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export const URL_START = 'a URL must start with redis://, or rediss:// for TLS';
/** `URL` takes almost any text for the host, `host,password=…` too. */
const HOST = /^([\w.-]+|\[[\da-f:.]+\])$/i;

/** No error shows any of the URL: when it is malformed, any part of it may be the password. */
export function parseTarget(text: string): Target {
  if (!/^(redis|valkey)s?:\/\//i.test(text)) throw new AuditError(URL_START);
  try {
    const url = new URL(text);
    if (HOST.test(url.hostname) && !`${url.pathname}${url.search}${url.hash}`.includes('@')) {
      return {
        host: url.hostname.replace(/^\[|\]$/g, ''),
        port: Number(url.port || 6379),
        tls: /^(redis|valkey)s:$/.test(url.protocol),
        username: decodeURIComponent(url.username) || undefined,
        password: decodeURIComponent(url.password) || undefined,
      };
    }
  } catch {
    // Node's own error holds the URL.
  }
  throw new AuditError(
    'the URL is not of the form redis://user:password@host:port; in a password, write / # ? % as %2F %23 %3F %25',
  );
}
