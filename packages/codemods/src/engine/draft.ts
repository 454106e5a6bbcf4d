import { groupBy, type Range, replace, unsavedTexts } from '@redislint/analysis';
import type { Analysis } from '@redislint/eslint-plugin/internal';
import type { FileEdits } from './codemod.js';
import { editsByFile, isRewrite, type Plan, Planner, type Refusal, type Rewrite, type RewriteOptions } from './plan.js';
import { blame, rangesByFile, roundOf } from './round.js';
import { type SharedModule, shareHelpers } from './sharing.js';
import { State, Step } from './step.js';
import { typeFaults } from './type-faults.js';
import { type LineRange, type Source, Version } from './version.js';

export interface Workspace {
  optionsFor(path: string): RewriteOptions;
  /** Another file that a rewrite needs to change, unless it is out of bounds. Without this, no helper is shared either. */
  open?(path: string): Source | undefined;
  /** Only the rewrites with these ids. */
  only?: ReadonlySet<string>;
  /** Saves the seconds that it takes to learn whether a rewrite adds a type error. */
  skipsTypeCheck?: boolean;
  /** Declines a finding whose codemod throws, so that a fault of ours does not cost all the other rewrites. */
  declinesOnFault?: boolean;
}

export interface Applied extends Rewrite {
  /** The lines of its finding, its causes and its edits, in the texts that were given and in the final ones. */
  places: { path: string; before: LineRange; after: LineRange }[];
  /** The commands that are no longer sent as they were, in lowercase. */
  commands: string[];
}

export interface ChangedFile {
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  text: string;
}

export interface ProjectResult {
  files: ChangedFile[];
  applied: Applied[];
  /** The findings that remain. */
  declined: (Refusal & { reason: string })[];
  shared: SharedModule[];
}

/** Files that are being rewritten step by step, in memory, and are analysed again after each step. */
export class ProjectDraft {
  #state = new State([], unsavedTexts());
  #plans?: Plan[];
  #shared: SharedModule[] = [];
  #checksTypes: boolean;
  #applied: { rewrite: Rewrite; commands: string[]; steps: Map<string, number> }[] = [];
  /** By id. With a `text`, the rewrite was tried on that and failed. */
  #refused = new Map<string, { reason: string; path: string; text?: string }>();

  constructor(private readonly workspace: Workspace) {
    this.#checksTypes = !workspace.skipsTypeCheck;
  }

  /** Takes in a file, before any step, and keeps it if it has findings. Throws a `SourceError` when it does not parse. */
  add(source: Source): void {
    const version = this.#state.read(() => new Version(source, this.workspace.optionsFor(source.path)));
    this.#state.assume(version);
    if (this.#state.read(() => version.analysis).findings.length > 0) this.#state.versions.set(source.path, version);
  }

  textOf(path: string): string | undefined {
    return this.#state.versions.get(path)?.text;
  }

  /** Reads each file's analysis as it is now, with the findings of every rule. */
  mapAnalyses<T>(read: (path: string, analysis: Analysis) => T): T[] {
    return this.#state.read(() => [...this.#state.versions].map(([path, { analysis }]) => read(path, analysis)));
  }

  /** What can be done with the files as they are now. */
  plan(): Plan[] {
    const state = this.#state;
    const files = { types: () => state.types, versionOf: (path: string) => this.#open(path) };
    const planner = new Planner(files, this.workspace.declinesOnFault);
    return (this.#plans ??= state.read(() =>
      [...state.versions.values()].flatMap((each) => this.#plan(each, planner)),
    ));
  }

  /** The rewrites to make next. */
  nextRound(): Rewrite[] {
    return roundOf(this.plan().filter(isRewrite));
  }

  /** Makes some rewrites of the next round. One whose result is faulty is refused, and those near it wait a round. */
  apply(rewrites: Rewrite[]): void {
    if (rewrites.length === 0) return;
    const step = new Step(this.#state, rewrites.flatMap(editsByFile), new Set(rewrites.map(({ finding }) => finding)));
    let faults = blame(step.faults, rewrites);
    if (faults.length === 0 && this.#checksTypes) faults = blame(typeFaults(step.before, step.after), rewrites);
    if (faults.length === 0) return this.#commit(step, rewrites);

    const [waiting, toPlanAgain] = [new Set<Rewrite>(), new Set<string>()];
    for (const { reason, suspects } of faults) {
      const [{ id, path }] = suspects as [Rewrite];
      // Half of several suspects go on, until one is left.
      for (const each of suspects.slice(suspects.length >> 1)) waiting.add(each);
      if (suspects.length > 1 || this.#refused.has(id)) continue;
      this.#refused.set(id, { reason, path, text: this.textOf(path) });
      this.#plans = undefined;
      toPlanAgain.add(path);
    }
    this.apply(rewrites.filter((each) => !waiting.has(each) && !toPlanAgain.has(each.path)));
  }

  /** Has every later plan decline a finding. */
  refuse({ id, path }: Plan, reason: string): void {
    this.#refused.set(id, { reason, path });
    this.#plans = undefined;
  }

  /** Goes on with the workspace's options as they are now, such as a configuration that has gained a TTL. */
  reconfigure(): void {
    for (const each of this.#state.versions.values()) each.options = this.workspace.optionsFor(each.path);
    this.#commit(new Step(this.#state, []));
  }

  /** Takes a formatter's texts, which have no byte-order mark, so that the findings that remain have their places. */
  reformat(texts: ReadonlyMap<string, string>): void {
    const whole = (path: string): Range => [0, this.#open(path)?.source.length ?? 0];
    const edits = [...texts].map(([path, text]) => ({ path, edits: [replace({ range: whole(path) }, text)] }));
    if (edits.length > 0) this.#commit(new Step(this.#state, edits));
  }

  /** Makes every rewrite that is left, round by round, and moves the helpers that several files need. */
  finish(): ProjectResult {
    // A type error is rare and a check takes seconds, so the rounds are checked one by one only if their result fails.
    const [state, applied, refused] = [this.#state, [...this.#applied], new Map(this.#refused)];
    this.#checksTypes = false;
    this.#rewriteAll();
    this.#checksTypes = !this.workspace.skipsTypeCheck;
    if (this.#checksTypes && typeFaults(state, this.#state).length > 0) {
      [this.#state, this.#applied, this.#refused, this.#shared, this.#plans] = [state, applied, refused, [], undefined];
      this.#rewriteAll();
    }
    return this.result();
  }

  result(): ProjectResult {
    const { versions } = this.#state;
    const applied = this.#applied.map(({ rewrite, commands, steps }) => {
      const places = rangesByFile(rewrite).flatMap(({ path, ranges }) =>
        ranges.map((range) => ({ path, ...(versions.get(path) as Version).linesOf(range, steps.get(path) ?? 0) })),
      );
      return { ...rewrite, commands, places };
    });
    return {
      files: [...versions.values()].flatMap(({ path, original, text, isChanged }) =>
        isChanged ? { path, before: original.text, text } : [],
      ),
      applied,
      declined: this.plan().flatMap((plan) => (isRewrite(plan) ? [] : { ...plan, reason: plan.declined })),
      shared: this.#shared,
    };
  }

  #rewriteAll(): void {
    // Each round removes or refuses a finding, though it may bring another to light.
    const limit = 10 * (this.plan().length + 1);
    for (let count = 0, round; (round = this.nextRound()).length > 0 || this.#retry(); count++) {
      if (count > limit) throw new Error(`the rewrites of ${round[0]?.finding.rule} do not come to an end`);
      this.apply(round);
    }
    if (this.workspace.open) this.#share();
  }

  #plan(version: Version, planner: Planner): Plan[] {
    const { findings, model } = version.analysis;
    const { rules, filter } = version.options;
    const wanted = findings.filter(({ rule }) => rules?.includes(rule) ?? true);
    if (!model || wanted.length === 0) return [];
    return (filter?.(wanted, version.source, model) ?? wanted).flatMap((finding) => {
      const located = version.locate(finding);
      const declined = this.#refused.get(located.id)?.reason;
      if (this.workspace.only?.has(located.id) === false) return [];
      return declined ? { ...located, declined } : planner.plan(located);
    });
  }

  #open(path: string, given?: Source): Version | undefined {
    const { versions } = this.#state;
    const source = versions.has(path) ? undefined : (given ?? this.workspace.open?.(path));
    if (source) versions.set(path, new Version(source, this.workspace.optionsFor(path)));
    return versions.get(path);
  }

  #commit({ before, after }: Step, rewrites: Rewrite[] = []): void {
    const steps = new Map([...before.versions].map(([path, each]) => [path, each.steps.length]));
    for (const rewrite of rewrites) {
      const inEdits = rangesByFile(rewrite).flatMap(
        ({ path, ranges }) => before.versions.get(path)?.commandsIn(ranges) ?? [],
      );
      this.#applied.push({
        rewrite,
        steps,
        commands: [...new Set([rewrite.finding.facts.command ?? [], inEdits].flat())],
      });
    }
    this.#state = after;
    this.#plans = undefined;
  }

  /** Gives another chance to what failed in a file that has changed since, so that a second run has nothing to do. */
  #retry(): boolean {
    const stale = [...this.#refused].filter(([, { path, text }]) => text !== undefined && text !== this.textOf(path));
    for (const [id] of stale) this.#refused.delete(id);
    if (stale.length > 0) this.#plans = undefined;
    return stale.length > 0;
  }

  /** A module that would not compile is given up, and its helpers stay in each file. */
  #share(): void {
    const rewrites = this.#applied.map(({ rewrite }) => rewrite);
    let modules = this.#state.read(() => shareHelpers(rewrites, (path, source) => this.#open(path, source)));
    while (modules.length > 0) {
      const step = new Step(
        this.#state,
        modules.flatMap((each): FileEdits[] => [each, ...each.users]),
      );
      const broken = step.faults.filter(({ rule }) => !rule);
      const faults = groupBy(
        broken.length > 0 || !this.#checksTypes ? broken : typeFaults(step.before, step.after),
        ({ path }) => path,
      );
      if (faults.size === 0) {
        this.#shared = modules;
        return this.#commit(step);
      }
      const sound = modules.filter((each) => ![each, ...each.users].some(({ path }) => faults.has(path)));
      modules = sound.length < modules.length ? sound : [];
    }
  }
}
