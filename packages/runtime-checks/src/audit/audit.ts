import fs from 'node:fs';
import path from 'node:path';
import { unknownName } from '@redislint/eslint-plugin/internal';
import type { Context } from './checks/check.js';
import { AuditError, ROLES, type Server } from './facts.js';
import { readText } from './files/read.js';
import { URL_START } from './live/address.js';
import type { LiveOptions } from './live/servers.js';
import { type AuditReport, reportOn } from './report.js';
import { memoryBytes } from './sizes.js';

export interface AuditOptions extends Context, LiveOptions {
  /** The memory of the server's machine or container, such as `4gb`, in place of what the target says. */
  memory?: string;
  /** In a Compose file, only this service. */
  service?: string;
}

/** What is no file may be an address in some other form, with a password in it. Only a plain path is repeated. */
function notFound(name: string): AuditError {
  const isPath = /^[\p{L}\p{N}_./\\ -]*\.(conf|ya?ml|json)$/iu.test(name) || fs.existsSync(name);
  return new AuditError(isPath ? `${name} is not a file` : `there is no such file, and ${URL_START}`);
}

async function serversInFile(name: string, { service, config }: AuditOptions): Promise<Server[]> {
  const file = path.resolve(name);
  const text = readText(file);
  if (text === undefined) throw notFound(name);
  const version = config?.server?.version;
  if (/\.(ya?ml|json)$/i.test(file) || /^\ufeff?services\s*:/m.test(text)) {
    return (await import('./files/compose.js')).serversInCompose(text, file, service, version);
  }
  return [(await import('./files/redis-conf.js')).serverInConf(text, file, version)];
}

/** Checks the server at a URL, a redis.conf, or the Redis services of a Compose file. It changes nothing. */
export async function audit(target: string, options: AuditOptions = {}): Promise<AuditReport> {
  const { role, memory } = options;
  if (role !== undefined && !ROLES.includes(role)) throw new AuditError(unknownName('role', role, [...ROLES]));
  const machine = memory === undefined ? undefined : memoryBytes(memory);
  if (memory !== undefined && !machine) throw new AuditError(`"${memory}" is not a size, such as 512mb or 4gb`);
  if (target.trim() === '') throw new AuditError('give a URL or a file to audit: there is no default');

  const { servers, leftOut } = target.includes('://')
    ? await (await import('./live/servers.js')).liveServers(target.trim(), options)
    : { servers: await serversInFile(target, options), leftOut: [] };
  const report = reportOn(
    machine ? servers.map((server) => ({ ...server, machineMemory: { value: machine } })) : servers,
    options,
  );
  const server = servers[0]?.name ?? '';
  report.notChecked.push(...leftOut.map((reason) => ({ server, check: 'other-nodes', reason })));
  return report;
}
