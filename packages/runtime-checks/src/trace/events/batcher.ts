import { setTimeout } from 'node:timers';
import { commandTraits } from '@redislint/analysis';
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
    let run: { event: CommandEvent; last: Command } | undefined;
    for (const [command, reply] of waiting) {
      if (run && this.continues(run.event, run.last, command)) {
        run.event.times = (run.event.times ?? 1) + 1;
        run.last = command;
      } else {
        if (run) this.write(run.event);
        run = { event: this.describer.command(command, reply), last: command };
      }
    }
    if (run) this.write(run.event);
  }

  /** Whether a command's event would say nothing that the event of the run before it does not. */
  private continues({ keys: [use], newTrip = false }: CommandEvent, last: Command, command: Command): boolean {
    const { call, name, client, args, roundTrip } = command;
    if (call.site !== last.call.site || name !== last.name || client !== last.client || call.repeat || call.stack)
      return false;
    if (args.length !== 1 || last.args.length !== 1 || commandTraits(name).type !== 'string') return false;
    const isNewTrip = roundTrip !== last.roundTrip;
    return (
      isNewTrip === newTrip &&
      isNewTrip === Boolean(use?.newTrip) &&
      this.describer.pattern(String(args[0]), command) === use?.pattern
    );
  }
}
