import { TraceError } from '../trace/trace-error.js';
import { ownCommands, verdictOn } from './hazards.js';
import type { RewriteVerdict, Version } from './rewrite.js';
import { type Run, Runner, type RunnerOptions } from './runner.js';
import { dataDifferences } from './stored-keys.js';

export interface VerifyRewritesOptions extends RunnerOptions {
  /** The project with every rewrite. */
  all: Version;
  /** The project with only some of them. */
  versionWith(ids: string[]): Version;
  /** A rewritten program hangs if it takes five times as long as the original, and this much more. */
  spareSeconds?: number;
}

export interface Verification {
  server: string;
  /** In the order of the rewrites. */
  verdicts: RewriteVerdict[];
  /** A clause for each part of the runs that was not recorded. */
  unrecorded: string[];
}

/** The command fails on the code as it is, so it can show nothing about the rewrites. */
export class BaselineError extends TraceError {
  constructor(
    message: string,
    /** The end of what the command printed. */
    readonly output: string,
  ) {
    super(message);
  }
}

/** The rules whose rewrites are meant to change a TTL. */
const CHANGES_TTL = ['require-ttl', 'valid-ttl', 'valid-set-options'];

interface Trial {
  version: Version;
  run: Run;
  fault?: { reason: string; output?: string };
}

/** Tries sets of rewrites against the code as it is. */
class Trials {
  private again?: Run;

  constructor(
    private readonly runner: Runner,
    private readonly options: VerifyRewritesOptions,
    private readonly before: Run,
  ) {}

  async of(ids: string[]): Promise<Trial> {
    const { all, versionWith, spareSeconds = 30 } = this.options;
    const isAll = ids.length === all.rewrites.length;
    const version = isAll ? all : versionWith(ids);
    const what = isAll ? 'as fix would leave it' : `with ${ids.length} of the ${all.rewrites.length} rewrites`;
    const run = await this.runner.run(what, version, 'after', 5 * this.before.milliseconds + 1000 * spareSeconds);
    if (!this.faultIn(version, run)) return { version, run };
    // Coming after the rewritten code's run, this one also shows whether the minute or the day has changed since the first.
    this.again ??= await runOriginal(
      this.runner,
      all,
      'as it is again, to see what varies by itself',
      'on a second run of',
    );
    return { version, run, fault: this.faultIn(version, run) };
  }

  private faultIn({ rewrites }: Version, run: Run): Trial['fault'] {
    if (run.failure) return run.failure;
    const { before, again = before } = this;
    const gainTtl = rewrites
      .filter(({ rule }) => CHANGES_TTL.includes(rule))
      .flatMap(({ id }) => ownCommands(before.sorted.traffic.get(id), run.sorted.traffic.get(id)).flat())
      .flatMap(({ keys }) => keys.map(({ pattern }) => pattern));
    const [reason] = dataDifferences(before, again, run, [...new Set(gainTtl)]);
    return reason === undefined ? undefined : { reason };
  }
}

async function runOriginal(runner: Runner, all: Version, what: string, when: string): Promise<Run> {
  const run = await runner.run(what, all, 'before');
  if (!run.failure) return run;
  const { reason, output } = run.failure;
  throw new BaselineError(
    `${reason} ${when} the code as it is (in a copy, with an empty Redis), so it can prove no rewrite`,
    output,
  );
}

/** Finds the rewrites at fault by halving, and gives them with the last trial of all the others. */
async function narrowDown(trials: Trials, ids: string[]): Promise<{ failed: RewriteVerdict[]; passing?: Trial }> {
  const failed: RewriteVerdict[] = [];
  let [kept, sound] = [ids, 0];
  let passing: Trial | undefined;
  // The first `sound` of the rewrites that are kept have passed together.
  while (sound < kept.length) {
    let trial = await trials.of(kept);
    let broken = kept.length;
    if (!trial.fault) return { failed, passing: trial };
    while (broken - sound > 1) {
      const middle = Math.ceil((sound + broken) / 2);
      const half = await trials.of(kept.slice(0, middle));
      if (half.fault) broken = middle;
      else [sound, passing] = [middle, half];
    }
    // A flaky test must not be blamed on whichever rewrite came last.
    trial = await trials.of(kept.slice(0, broken));
    if (trial.fault) failed.push({ id: kept[sound] ?? '', verdict: 'failed', ...trial.fault });
    else [sound, passing] = [broken, trial];
    kept = kept.filter((id) => id !== failed.at(-1)?.id);
  }
  return { failed, passing };
}

/** Runs a command on a project as it is and as it would be rewritten, and gives a verdict on each rewrite. */
export async function verifyRewrites(options: VerifyRewritesOptions): Promise<Verification> {
  const { all } = options;
  const runner = new Runner(options);
  try {
    const before = await runOriginal(runner, all, 'as it is', 'on');
    const ids = all.rewrites.map(({ id }) => id);
    const { failed, passing } = await narrowDown(new Trials(runner, options, before), ids);
    const verdicts = all.rewrites.map((rewrite): RewriteVerdict => {
      const { id } = rewrite;
      const fault = failed.find((each) => each.id === id);
      if (fault) return fault;
      if (passing?.version.rewrites.some((each) => each.id === id))
        return { id, ...verdictOn(rewrite, before.sorted, passing.run.sorted) };
      return { id, verdict: 'not exercised', reason: 'it builds on a rewrite that failed' };
    });
    return {
      server: before.server,
      verdicts,
      unrecorded: [...new Set([...before.unrecorded, ...(passing?.run.unrecorded ?? [])])],
    };
  } finally {
    runner.close();
  }
}
