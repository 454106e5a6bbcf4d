import fs from 'node:fs';
import path from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { now } from './events/clock.js';
import type { TraceEvent } from './events/events.js';

// Traced threads append their events to one file for each second, in a private folder. An append takes about a
// microsecond, keeps the order of events across processes, and has happened even if the process is killed next.

const SECOND = 1000;
/** A file is read, and removed, once no thread can still be about to append to it. */
const SETTLED_AFTER = 3;
const LOST = 'lost';

// A test may mock these later.
const { closeSync, openSync, writeSync } = fs;

export class SpoolWriter {
  private second = 0;
  private descriptor?: number;

  constructor(
    private readonly folder: string,
    private readonly readerPid: number,
  ) {}

  /** Throws when the disk is full, and when the reader has gone. */
  write(event: TraceEvent): void {
    const second = Math.floor(now() / SECOND);
    if (second > this.second || this.descriptor === undefined) {
      if (this.descriptor !== undefined) closeSync(this.descriptor);
      this.descriptor = undefined;
      process.kill(this.readerPid, 0);
      this.descriptor = openSync(path.join(this.folder, String(second)), 'a');
      this.second = second;
    }
    writeSync(this.descriptor, `${JSON.stringify(event)}\n`);
  }

  /** An empty file still fits on a full disk. */
  markLoss(): void {
    try {
      closeSync(openSync(path.join(this.folder, LOST), 'a'));
    } catch {
      // The trace is over, and this process has outlived it.
    }
  }
}

export class SpoolReader {
  private torn = false;

  constructor(
    private readonly folder: string,
    private readonly accept: (event: TraceEvent) => void,
  ) {}

  /** Whether any event is known to be missing. */
  get lost(): boolean {
    return this.torn || !fs.existsSync(this.folder) || fs.existsSync(path.join(this.folder, LOST));
  }

  readSettled(): void {
    this.readBefore(now() / SECOND - SETTLED_AFTER);
  }

  readAll(): void {
    this.readBefore(Infinity);
  }

  private readBefore(second: number): void {
    // The command may have emptied the temporary folder.
    if (!fs.existsSync(this.folder)) return;
    const names = fs.readdirSync(this.folder).filter((name) => Number(name) < second);
    for (const name of names.sort((a, b) => Number(a) - Number(b))) this.readFile(path.join(this.folder, name));
  }

  private readFile(file: string): void {
    const descriptor = fs.openSync(file, 'r');
    const chunk = Buffer.allocUnsafe(1 << 16);
    const decoder = new StringDecoder();
    let rest = '';
    for (let size; (size = fs.readSync(descriptor, chunk)) > 0;) {
      const lines = decoder.write(chunk.subarray(0, size)).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      for (const line of lines) this.readLine(line);
    }
    fs.closeSync(descriptor);
    fs.rmSync(file);
  }

  private readLine(line: string): void {
    let event;
    try {
      event = JSON.parse(line) as TraceEvent;
    } catch {
      this.torn = true;
      return;
    }
    this.accept(event);
  }
}
