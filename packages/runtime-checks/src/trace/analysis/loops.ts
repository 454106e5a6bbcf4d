import { BoundedMap } from '../bounded-map.js';
import type { CommandEvent } from '../events/events.js';
import type { Report } from './checks.js';
import type { Sites } from './sites.js';
import type { Sources } from './source.js';

type Run = NonNullable<CommandEvent['repeat']> & { command: string; pattern?: string; sender: string };

/** Finds the loop behind each call stack that sent command after command. */
export class Loops {
  private readonly longest = new BoundedMap<string, Run>(10_000);

  constructor(private readonly sites: Sites) {}

  add({ repeat, name, keys, site }: CommandEvent): void {
    if (!repeat) return;
    const id = repeat.stack.join();
    const earlier = this.longest.get(id);
    this.longest.set(id, {
      stack: repeat.stack,
      length: Math.max(repeat.length, earlier?.length ?? 0),
      unbroken: repeat.unbroken || Boolean(earlier?.unbroken),
      sameKey: repeat.sameKey && earlier?.sameKey !== false,
      command: name,
      pattern: keys[0]?.pattern,
      sender: site,
    });
  }

  finish(sources: Sources, report: Report): void {
    for (const run of this.longest.values()) {
      const site = this.blame(run, sources);
      if (site === undefined) continue;
      const { command, pattern, length: amount, sender } = run;
      report({ check: 'loop', site, command, pattern, amount, otherSite: sender === site ? undefined : sender });
    }
  }

  private blame({ stack, sender, sameKey, unbroken }: Run, sources: Sources): string | undefined {
    for (const site of this.sites.stackOf(stack)) {
      // The commands of one pass went out together: the loop further out is over batches.
      if (!site) return undefined;
      // A test that calls the program ten times is no loop of the program's.
      if (this.sites.inTest(site.id) && !this.sites.inTest(sender)) return undefined;
      const loop = sources.loopAround(site);
      if (loop) return loop.awaits && (loop.overItems || !sameKey) ? site.id : undefined;
    }
    // With no loop in sight it is recursion or a chain of promises, provided that nothing else went on.
    return unbroken && !sameKey && stack.length > 0 && !this.sites.inTest(sender) ? sender : undefined;
  }
}
