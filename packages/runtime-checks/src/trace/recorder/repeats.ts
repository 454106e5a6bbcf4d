import { BoundedMap } from '../bounded-map.js';
import type { Site, Stack } from '../site.js';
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
}

/** Commands that were each sent on the reply to an earlier one, before the event loop moved on. */
export interface Chain {
  runs: Map<Site, Run>;
}

interface Run {
  step: number;
  steps: number;
  unbroken: boolean;
  repeats?: BoundedMap<string, Repeat>;
}

/** A command's place in its chain. */
export interface Link {
  chain: Chain;
  step: number;
}

// A whole stack costs about as much as a round trip on loopback, so a line that repeats very often is sampled.
const READ_IN_FULL = 1000;
const SAMPLE_EVERY = 61;

const { nextTick } = process;
const settled = Promise.resolve();

/** Notices call stacks that send command after command, each awaiting the last. */
export class Repeats {
  private readonly stacksRead = new WeakMap<Site, number>();
  private next?: Link;
  private replies = 0;
  private hops = 0;

  /** A turn lasts until promises and ticks run out. Auto-pipelining hands replies on by one more tick. */
  private readonly hop = (): void => {
    if (--this.hops === 0) {
      this.next = undefined;
      this.replies = 0;
    } else if (this.hops % 2 === 0) void settled.then(this.hop);
    else nextTick(this.hop);
  };

  /** What follows a page of a scan or a job from a queue starts a new chain: pass no link. */
  replied(link: Link | undefined): void {
    this.next = link && { chain: link.chain, step: link.step + 1 };
    this.replies++;
    if (this.hops === 0) void settled.then(this.hop);
    if (this.hops === 0) this.hops = 4;
    else if (this.hops < 3) this.hops += 2;
  }

  link(): Link {
    return this.next ?? { chain: { runs: new Map() }, step: 0 };
  }

  called(site: Site, { chain, step }: Link, boundary: Boundary): Repeat | undefined {
    const run = chain.runs.get(site);
    if (!run) {
      chain.runs.set(site, { step, steps: 1, unbroken: true });
      return undefined;
    }
    run.unbroken &&= step === run.step + 1 && this.replies === 1;
    if (step <= run.step) return undefined;
    run.step = step;
    run.steps++;

    const read = this.stacksRead.get(site) ?? 0;
    const weight = read < READ_IN_FULL ? 1 : SAMPLE_EVERY;
    if (run.steps % weight !== 0) return undefined;
    this.stacksRead.set(site, read + 1);

    const stack = stackBelow(boundary);
    const id = stack.map((frame) => frame?.id).join();
    run.repeats ??= new BoundedMap(100);
    let repeat = run.repeats.get(id);
    if (repeat) repeat.length += weight;
    else run.repeats.set(id, (repeat = { stack, length: run.steps === 2 ? 2 : 1, unbroken: true }));
    repeat.unbroken = run.unbroken && run.repeats.size === 1;
    return repeat;
  }
}
