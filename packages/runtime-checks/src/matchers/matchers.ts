import path from 'node:path';
import { isCommandName } from '@redislint/analysis';
import type { RecordedCommand, Recording, SourceLine } from './record.js';

export interface RedisMatchers<Result = void> {
  /** Commands that are sent before a reply comes, as by a pipeline or `Promise.all`, share a round trip. */
  toUseAtMostRoundTrips(limit: number): Result;
  /** The name may be in any case. */
  toSendCommand(name: string): Result;
  /** Every key that was written has a TTL at the end of the recording, or is gone, or is declared `never`. */
  toExpireEveryKey(): Result;
  toOpenConnection(): Result;
}

interface Verdict {
  pass: boolean;
  message(): string;
}

const LISTED = 20;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Equal lines are shown once, with their count. */
function listing(entries: (SourceLine | RecordedCommand)[]): string {
  const counts = new Map<string, number>();
  for (const entry of entries) {
    const what = 'name' in entry ? [entry.name.toUpperCase(), ...entry.keys].join(' ') : 'connection';
    const line = `${what}  at ${path.relative(process.cwd(), entry.file)}:${entry.line}:${entry.column}`;
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  const lines = [...counts].map(([line, count]) => `\n  ${count} × ${line}`);
  return lines.slice(0, LISTED).join('') + (lines.length > LISTED ? `\n  and ${lines.length - LISTED} more lines` : '');
}

/** A recording with nothing in it would satisfy every negative claim, also when the client is a mock. */
function checked(received: unknown, mayBeEmpty = false): Recording {
  if (typeof received !== 'object' || received === null || !('writesWithoutExpiry' in received)) {
    throw new TypeError('Expected a recording, as in expect(await record(() => work())).');
  }
  const recording = received as Recording;
  if (!mayBeEmpty && recording.commands.length + recording.connections.length === 0) {
    throw new Error(
      'Nothing was recorded: no command went through ioredis, iovalkey or node-redis. If that is the point, use toUseAtMostRoundTrips(0).',
    );
  }
  return recording;
}

/** For `expect.extend`. */
export const redisMatchers = {
  toUseAtMostRoundTrips(received: unknown, limit: number): Verdict {
    if (!Number.isInteger(limit) || limit < 0) throw new TypeError('The limit must be a whole number, 0 or more.');
    const { roundTrips, commands } = checked(received, limit === 0);
    const pass = roundTrips <= limit;
    const expected = `${pass ? 'more than' : 'at most'} ${counted(limit, 'round trip')}`;
    return { pass, message: () => `Expected ${expected}, but counted ${roundTrips}:${listing(commands)}` };
  },

  toSendCommand(received: unknown, name: string): Verdict {
    // The commands of modules, such as JSON.SET, are not in the table.
    if (!isCommandName(name.toLowerCase()) && !name.includes('.'))
      throw new TypeError(`${name} is not a Redis command.`);
    const { commands } = checked(received);
    const sent = commands.filter((command) => command.name === name.toLowerCase());
    const pass = sent.length > 0;
    const expected = `Expected ${pass ? 'no ' : ''}${name.toUpperCase()}, but`;
    return {
      pass,
      message: () =>
        `${expected} ${pass ? `it was sent:${listing(sent)}` : `only these were sent:${listing(commands)}`}`,
    };
  },

  toExpireEveryKey(received: unknown): Verdict {
    const { writesWithoutExpiry, commands } = checked(received);
    const pass = writesWithoutExpiry.length === 0;
    const message = (): string =>
      pass
        ? `Expected a key with no expiry, but these left none:${listing(commands)}`
        : `Expected every written key to expire, but these left one with no TTL:${listing(writesWithoutExpiry)}`;
    return { pass, message };
  },

  toOpenConnection(received: unknown): Verdict {
    const { connections, commands } = checked(received);
    const pass = connections.length > 0;
    const message = (): string =>
      pass
        ? `Expected no new connection, but counted ${connections.length}:${listing(connections)}`
        : `Expected a new connection, but these used open ones:${listing(commands)}`;
    return { pass, message };
  },
};
