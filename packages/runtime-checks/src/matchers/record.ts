import path from 'node:path';
import { CONFIG_FILE, loadConfig, policyFor } from '@redislint/eslint-plugin/internal';
import { Expiries } from '../trace/analysis/expiries.js';
import { Describer } from '../trace/events/describer.js';
import { type CommandEvent, isWrite } from '../trace/events/events.js';
import { installRecorder } from '../trace/recorder/install.js';
import type { Command, Listener } from '../trace/recorder/recorder.js';

/** A line of the program, after source maps. */
export interface SourceLine {
  file: string;
  line: number;
  column: number;
}

export interface RecordedCommand extends SourceLine {
  /** In lower case. */
  name: string;
  /** The patterns of its keys. */
  keys: string[];
  /** The round trip that carried it, counted from 1. */
  roundTrip: number;
}

/** What this thread sent to Redis while it was being recorded. It holds no keys or values. */
export interface Recording {
  commands: RecordedCommand[];
  roundTrips: number;
  /** The line that opened each new connection. */
  connections: SourceLine[];
  /** The last write of each key that has no expiry, unless the configuration gives it `"ttl": "never"`. */
  writesWithoutExpiry: RecordedCommand[];
}

/** Follows every key's expiry from the first use on, since a test sets keys up before it records. */
class Watcher {
  readonly config = loadConfig(path.resolve(CONFIG_FILE));
  readonly describer = new Describer({ configured: Object.keys(this.config.keys ?? {}), written: [] }, () => undefined);
  readonly expiries = new Expiries(
    () => undefined,
    () => false,
  );
  readonly recorder = installRecorder();
  /** The event of the command that has just settled, for the listeners after this one. */
  latest?: CommandEvent;

  constructor() {
    this.recorder.listeners.add({
      settled: (command, reply) => {
        const event = (this.latest = this.describer.command(command, reply));
        for (const use of event.keys) if (use.id !== undefined) this.expiries.apply(use.id, use, event);
        if (event.flushed) this.expiries.flush(event.flushed, event.site);
      },
    });
  }
}

let watcher: Watcher | undefined;

/** Starts to follow expiries now, rather than at the first recording. */
export function watchExpiries(): void {
  watcher ??= new Watcher();
}

const lineOf = ({ file, line, column }: SourceLine): SourceLine => ({ file, line, column });

/** Records until `stop` is called. */
export function startRecording(): { stop(): Recording } {
  const watching = (watcher ??= new Watcher());
  const { config, describer, expiries, recorder } = watching;
  const commands = new Map<Command, RecordedCommand>();
  const roundTrips = new Map<number, number>();
  const connections: SourceLine[] = [];
  const writes = new Map<string, RecordedCommand>();
  let failure: unknown;

  const listener: Listener = {
    opened: (_, { stack: [site] }) => site && connections.push(lineOf(site)),
    sent(command) {
      const roundTrip = roundTrips.get(command.roundTrip) ?? roundTrips.size + 1;
      roundTrips.set(command.roundTrip, roundTrip);
      commands.set(command, {
        name: command.name,
        keys: describer.patternsOf(command),
        roundTrip,
        ...lineOf(command.call.site),
      });
    },
    settled(command) {
      const recorded = commands.get(command);
      for (const { id, effect, pattern } of watching.latest?.keys ?? []) {
        if (recorded && id && isWrite(effect) && policyFor(config, pattern)?.ttl !== 'never') writes.set(id, recorded);
      }
    },
    failed: (error) => (failure ??= error),
  };
  recorder.listeners.add(listener);

  return {
    stop() {
      recorder.listeners.delete(listener);
      if (failure) throw new Error('redislint could not record every command', { cause: failure });
      const lasting = [...writes].filter(([id]) => expiries.lastingKey(id)).map(([, command]) => command);
      return {
        commands: [...commands.values()],
        roundTrips: roundTrips.size,
        connections,
        writesWithoutExpiry: [...new Set(lasting)],
      };
    },
  };
}

/** Records what is sent until `work` has finished, and adds its result. */
export async function record<Result>(work: () => Result): Promise<Recording & { result: Awaited<Result> }> {
  const recording = startRecording();
  let result;
  try {
    result = await work();
  } catch (error) {
    recording.stop();
    throw error;
  }
  return { ...recording.stop(), result };
}
