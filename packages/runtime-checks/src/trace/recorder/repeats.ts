import { commandTraits } from '@redislint/analysis';
import { BoundedMap } from '../bounded-map.js';
import type { Site, Stack } from '../site.js';
import type { Argument, Call, Command } from './recorder.js';
import { type Boundary, stackBelow } from './stack.js';

/** One call stack that comes back within a chain. */
export interface Repeat {
  stack: Stack;
  /** How many commands it has sent so far. */
  length: number;
  /** Whether nothing else was sent or answered between them, as in recursion. */
  unbroken: boolean;
  /** Its previous command's key, to tell a loop over items from one that polls. */
  lastKey?: string;
  lastClient?: number;
}

/** The commands that one line has sent in a chain. */
export interface Run {
  step: number;
  steps: number;
  /** How many of its last steps followed each other with nothing in between. */
  streak: number;
  repeats?: BoundedMap<string, Repeat>;
}

/** Commands that were each sent on the reply to an earlier one, before the event loop moved on. */
export type Chain = Map<Site, Run>;

// Reading a stack costs a good part of a round trip on loopback, so a long run is sampled.
const READ_IN_FULL = 200;
const SAMPLE_EVERY = 127;

const { nextTick } = process;
const settled = Promise.resolve();

function inOneNamespace(a: Argument | undefined, b: Argument | undefined): boolean {
  return typeof a === 'string' && typeof b === 'string' && b.startsWith(a.slice(0, a.indexOf(':') + 1));
}

/** Notices call stacks that send command after command, each awaiting the last. */
export class Repeats {
  /** Whether every call gets its whole stack, and none is sampled. */
  wholeStacks? = false;
  /** The command whose reply the program is acting on. */
  private cause?: Command;
  private replies = 0;
  private hops = 0;

  constructor(private readonly turnEnded: () => void) {}

  /** A turn lasts until promises and ticks run out. Auto-pipelining hands replies on by one more tick. */
  private readonly hop = (): void => {
    if (--this.hops === 0) {
      this.cause = undefined;
      this.replies = 0;
      this.turnEnded();
    } else if (this.hops % 2 === 0) void settled.then(this.hop);
    else nextTick(this.hop);
  };

  replied(command: Command): void {
    // What follows a page of a scan, or a job from a queue, starts a new chain.
    const { scans, blocks, pops } = commandTraits(command.name);
    this.cause = scans || blocks || pops ? undefined : command;
    this.replies++;
    if (this.hops === 0) {
      this.hops = 4;
      void settled.then(this.hop);
    } else if (this.hops < 3) this.hops += 2;
  }

  /** Whether one line has sent nothing but one read for so long that only a sample of its stacks is read. */
  get sampling(): boolean {
    const { run, step } = this.cause?.call ?? {};
    if (this.wholeStacks || !run || run.streak < READ_IN_FULL || run.step !== step || this.replies > 1) return false;
    return (run.steps + 1) % SAMPLE_EVERY !== 0;
  }

  /** Between samples, one more such read of the same kind of key is taken to come from that line. */
  assumed(name: string, args: readonly Argument[]): Call | undefined {
    const { cause } = this;
    if (cause?.name !== name || !this.sampling || !inOneNamespace(cause.args[0], args[0])) return undefined;
    const { site, chain, run } = cause.call;
    const { type, writes } = commandTraits(name);
    if (!run || !type || writes || args.length !== cause.args.length) return undefined;
    run.steps++;
    run.streak++;
    return { site, chain, step: ++run.step, run };
  }

  called(site: Site, boundary: Boundary, batched: boolean): Call {
    const call = this.inChain(site, boundary, batched);
    if (this.wholeStacks) call.stack = stackBelow(boundary);
    return call;
  }

  /** A command that is queued on a pipeline is part of the chain, but no repeat. */
  private inChain(site: Site, boundary: Boundary, batched: boolean): Call {
    const chain: Chain = this.cause?.call.chain ?? new Map();
    const step = this.cause ? this.cause.call.step + 1 : 0;
    if (batched) return { site, chain, step };
    let run = chain.get(site);
    if (!run) {
      chain.set(site, (run = { step, steps: 1, streak: 1 }));
      return { site, chain, step, run };
    }
    run.streak = step === run.step + 1 && this.replies === 1 ? run.streak + 1 : 0;
    if (step <= run.step) return { site, chain, step, run };
    run.step = step;
    run.steps++;
    return { site, chain, step, run, repeat: this.repeatOf(run, boundary) };
  }

  private repeatOf(run: Run, boundary: Boundary): Repeat | undefined {
    if (run.steps > READ_IN_FULL && run.steps % SAMPLE_EVERY !== 0) return undefined;
    const stack = stackBelow(boundary);
    const id = stack.map((frame) => frame?.id).join();
    run.repeats ??= new BoundedMap(100);
    let repeat = run.repeats.get(id);
    if (!repeat) run.repeats.set(id, (repeat = { stack, length: run.steps === 2 ? 1 : 0, unbroken: true }));
    const isOnly = run.repeats.size === 1;
    // A sample stands for the commands since the last one only if the stack has never been another.
    repeat.length = isOnly && repeat.length > 0 ? run.steps : repeat.length + 1;
    repeat.unbroken = isOnly && run.streak >= run.steps;
    return repeat;
  }
}
