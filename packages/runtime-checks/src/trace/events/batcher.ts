import { setTimeout } from 'node:timers';
import { commandTraits } from '@redislint/eslint-plugin';
import type { Command } from '../recorder/recorder.js';
import { now } from './clock.js';
import type { Describer } from './describer.js';
import type { CommandEvent } from './events.js';

/** A thread is busy from this many commands in a period. Until then it writes each at once, and a kill loses none. */
const BUSY = 100;
const PERIOD_MS = 50;
const BATCH = 256;
const SMALL_REPLY = 10_000;

/** A read of one key with a small reply, which shows no hazard and so can wait. */
function canWait({ name, args }: Command, reply: unknown): boolean {
  const { type, writes } = commandTraits(name);
  if (!type || writes || args.length > 2) return false;
  if (typeof reply === 'string' || Buffer.isBuffer(reply)) return reply.length < SMALL_REPLY;
  return reply === null || typeof reply === 'number';
}

function isAlike(a: CommandEvent, b: CommandEvent): boolean {
  const [useA, useB] = [a.keys[0], b.keys[0]];
  const sameUse = useA?.pattern === useB?.pattern && useA?.newTrip === useB?.newTrip && useA?.id === useB?.id;
  const sameLoop = !a.repeat || !b.repeat || String(a.repeat.stack) === String(b.repeat.stack);
  const isPlain = !useB?.newClient && !b.crossSlot && b.keys.length === 1;
  return a.site === b.site && a.name === b.name && a.newTrip === b.newTrip && sameUse && sameLoop && isPlain;
}

/**
 * Describes and writes commands in their order. A busy thread's small reads wait for a batch: the code that describes
 * them is several times faster once it is in the processor's cache, and a run of like ones makes one event.
 */
export class Batcher {
  private waiting: [Command, unknown][] = [];
  private periodEnd = 0;
  private commands = 0;
  private wasBusy = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly describer: Describer,
    private readonly write: (event: CommandEvent) => void,
    private readonly guarded: (work: () => void) => void,
  ) {}

  add(command: Command, reply: unknown): void {
    const time = now();
    if (time >= this.periodEnd) {
      this.wasBusy = this.commands > BUSY && time < this.periodEnd + PERIOD_MS;
      this.periodEnd = time + PERIOD_MS;
      this.commands = 0;
    }
    if ((++this.commands > BUSY || this.wasBusy) && canWait(command, reply)) {
      if (this.waiting.push([command, reply]) === BATCH) this.flush();
      this.timer ??= setTimeout(() => {
        this.timer = undefined;
        this.guarded(() => this.flush());
      }, PERIOD_MS).unref();
    } else {
      this.flush();
      this.write(this.describer.command(command, reply));
    }
  }

  flush(): void {
    const { waiting } = this;
    if (waiting.length === 0) return;
    this.waiting = [];
    let run: CommandEvent | undefined;
    for (const [command, reply] of waiting) {
      const event = this.describer.command(command, reply);
      if (run && isAlike(run, event)) {
        run.times = (run.times ?? 1) + 1;
        run.repeat = event.repeat ?? run.repeat;
      } else {
        if (run) this.write(run);
        run = event;
      }
    }
    if (run) this.write(run);
  }
}
