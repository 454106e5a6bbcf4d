import { styleText } from 'node:util';
import { CONFIG_FILE, loadConfig } from '@redislint/eslint-plugin/internal';
import { audit, AuditError, type AuditOptions, type AuditReport, sizeText } from '@redislint/runtime-checks';
import { UsageError } from '../errors.js';
import { writeResults } from '../files/write.js';
import {
  counted,
  exitStatusOf,
  findingsText,
  reportJson,
  type RuntimeFormat,
  tableText,
  verdictText,
} from '../runtime-report.js';
import { keysInSource } from '../source-keys.js';
import { printable } from '../terminal.js';

const PATTERNS_SHOWN = 20;

const size = (bytes?: number): string => (bytes === undefined ? '?' : sizeText(bytes));

function serversText({ servers }: AuditReport): string {
  const rows = servers
    .filter(({ version }) => version !== undefined)
    .map((server) => [
      server.name,
      server.version ?? '',
      `${size(server.usedMemory)}${server.maxmemory ? ` of ${size(server.maxmemory)}` : ''}`,
      server.keys ?? 0,
      server.hitRate === undefined ? '-' : `${Math.round(server.hitRate * 100)}%`,
      server.evictedKeys ?? 0,
      `${server.clients}${server.maxClients ? ` of ${server.maxClients}` : ''}`,
      server.slowLogEntries ?? '?',
    ]);
  const headings = ['Server', 'Version', 'Memory', 'Keys', 'Hit rate', 'Evicted', 'Connections', 'Slow log'];
  return rows.length > 0 ? `${tableText(headings, rows)}\n` : '';
}

function sampleText({ sample }: AuditReport): string {
  if (!sample?.keys) return '';
  const { keys, patterns, largest } = sample;
  const rows = patterns
    .slice(0, PATTERNS_SHOWN)
    .map((each) => [each.pattern, each.types.join(', '), each.keys, each.withoutTtl, size(each.bytes)]);
  const hidden = patterns.length - rows.length;
  const largestRows = largest.map(({ pattern, type, bytes }) => [pattern, type, size(bytes)]);
  return [
    tableText([`Patterns in ${counted(keys, 'sampled key')}`, 'Type', 'Keys', 'No TTL', 'Memory'], rows),
    hidden > 0 ? `and ${counted(hidden, 'smaller pattern')}, which --format json lists\n\n` : '\n',
    largest.length > 0 ? `${tableText(['Largest sampled keys', 'Type', 'Memory'], largestRows)}\n` : '',
  ].join('');
}

function notCheckedText({ notChecked, servers }: AuditReport): string {
  const lines = [...new Set(notChecked.map(({ reason }) => reason))].map((reason) => {
    const all = (field: 'check' | 'server'): string =>
      [...new Set(notChecked.filter((each) => each.reason === reason).map((each) => each[field]))].join(', ');
    return `  ${printable(`${all('check')}${servers.length > 1 ? ` (${all('server')})` : ''}: ${reason}`)}\n`;
  });
  return lines.length > 0 ? `${styleText('bold', 'Not checked')}\n${lines.join('')}\n` : '';
}

function reportText(report: AuditReport): string {
  const { findings, notChecked } = report;
  const gaps = notChecked.length > 0 ? ` ${counted(notChecked.length, 'check')} could not be made.` : '';
  const verdict = `${verdictText(findings).trimEnd()}${gaps}\n`;
  return findingsText(findings) + serversText(report) + sampleText(report) + notCheckedText(report) + verdict;
}

export async function auditCommand(target: string, options: AuditOptions & { format: RuntimeFormat }): Promise<number> {
  const fromEnvironment = { config: loadConfig(CONFIG_FILE), password: process.env.REDISCLI_AUTH || undefined };
  const writtenKeys = target.includes('://') ? await keysInSource() : [];
  const report = await audit(target, { ...options, ...fromEnvironment, writtenKeys }).catch((error: unknown) => {
    throw error instanceof AuditError ? new UsageError(error.message) : error;
  });
  const { findings, ...rest } = report;
  writeResults(options.format === 'json' ? reportJson(findings, rest) : reportText(report));
  return exitStatusOf(findings);
}
