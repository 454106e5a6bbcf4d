import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { CONFIG_FILE, loadConfig } from '@redislint/eslint-plugin/internal';
import { KeyPatterns } from '../key-pattern.js';
import { startProjectRedis } from '../server/start.js';
import { traceCommand } from '../trace/run.js';
import { TraceError } from '../trace/trace-error.js';
import { ProjectCopy } from './project-copy.js';
import type { Version } from './rewrite.js';
import { type Data, storedKeys } from './stored-keys.js';
import { TrafficSorter } from './traffic.js';

export interface RunnerOptions {
  command: string[];
  cwd: string;
  /** The container image, as for `startRedis`. */
  image?: string;
  /** The key patterns in the project's source. */
  writtenKeys?: string[];
  /** Told of each run as it starts. */
  onRun?(what: string, server: string): void;
  /** Ends the work early. The command, its server and the copy are gone by the time that it rejects. */
  signal?: AbortSignal;
}

export interface Run extends Data {
  sorted: TrafficSorter;
  server: string;
  unrecorded: string[];
  /** How the command failed, if it did, and the end of what it printed. */
  failure?: { reason: string; output: string };
}

const OUTPUT_LINES = 40;
/** An interrupted command gets this long to clean up. */
const GRACE_MS = 2000;

/** Runs a command on versions of a project, each time in a new copy and against a new server. */
export class Runner {
  private readonly copy: ProjectCopy;

  constructor(private readonly options: RunnerOptions) {
    this.copy = new ProjectCopy(options.cwd);
  }

  /** `side` says whether to run the code as it is, or as the version has it. */
  async run(what: string, version: Version, side: 'before' | 'after', limitMs?: number): Promise<Run> {
    const { copy, options } = this;
    const { command, cwd, image, writtenKeys = [], signal } = options;
    signal?.throwIfAborted();
    copy.reset(side === 'after' ? version.files : []);
    const lines = version.rewrites.map(({ id, places }) => {
      return [id, places.map((place) => ({ file: copy.pathOf(place.path), lines: place[side] }))] as const;
    });
    const sorted = new TrafficSorter(new Map(lines));
    const server = await startProjectRedis(cwd, image);
    const log = fs.openSync(copy.logFile, 'w');
    const kill = new AbortController();
    const killSoon = (): void => void setTimeout(() => kill.abort(), GRACE_MS).unref();
    const timer = limitMs === undefined ? undefined : setTimeout(() => kill.abort(), limitMs);
    signal?.addEventListener('abort', killSoon);
    try {
      signal?.throwIfAborted();
      options.onRun?.(what, server.description);
      const start = performance.now();
      const {
        trace,
        unrecorded,
        status,
        signal: endedBy,
      } = await traceCommand(
        command.map((word) => copy.translate(word)),
        {
          cwd: copy.pathOf(cwd),
          env: copy.environment(process.env),
          stdio: ['ignore', log, log],
          redisUrl: server.url,
          writtenKeys,
          observe: sorted.accept,
          kill: kill.signal,
        },
      );
      signal?.throwIfAborted();
      const configured = Object.keys(loadConfig(path.join(cwd, CONFIG_FILE)).keys ?? {});
      const stored = await storedKeys(server, new KeyPatterns({ configured, written: writtenKeys })).catch(
        (error: Error) => {
          throw new TraceError(`cannot read the keys that the command left: ${error.message}`);
        },
      );
      const run = {
        trace,
        stored,
        milliseconds: performance.now() - start,
        sorted,
        server: server.description,
        unrecorded,
      };
      if (status === 0) return run;
      const ending = endedBy ? `was ended by ${endedBy}` : `failed with status ${status}`;
      const reason = kill.signal.aborted ? `had not ended after ${Math.round((limitMs ?? 0) / 1000)} s` : ending;
      return { ...run, failure: { reason: `the command ${reason}`, output: this.output() } };
    } finally {
      signal?.removeEventListener('abort', killSoon);
      clearTimeout(timer);
      fs.closeSync(log);
      await server.stop();
    }
  }

  close(): void {
    this.copy.remove();
  }

  /** With the project's own paths, since the copy will be gone. */
  private output(): string {
    const text = stripVTControlCharacters(fs.readFileSync(this.copy.logFile, 'utf8'));
    const lines = text.trimEnd().split(/\r?\n/).slice(-OUTPUT_LINES);
    return lines.join('\n').replaceAll(this.copy.pathOf(path.parse(this.options.cwd).root), '');
  }
}
