import { type ClientCall, groupBy, memoize, type Node, type Project, treeOf } from '@redislint/analysis';
import type { Config } from './config/config.js';
import { rules } from './rules/index.js';
import type { Part, Report, Rule } from './rules/rule.js';

export const isCall = (part: Part): part is ClientCall => 'call' in part;
/** What a finding underlines. */
export const nodeOf = (part: Part): Node => ('type' in part ? part : part.node);

export const innerCallsOf = ({ inner }: ClientCall): ClientCall[] => (inner ? [inner, ...innerCallsOf(inner)] : []);

/** A call, and the same call inside each wrapper that it goes through. */
function levelsOf(part: Part): Node[] {
  if (!isCall(part)) return [nodeOf(part)];
  return [part.call, ...(part.inner ? levelsOf(part.inner) : [])];
}

const partsOf = ({ subject, related = [] }: Report): Part[] => [subject, ...related.filter(isCall)];

/** The rules' reports on a whole project. A file's findings depend on those of its wrappers and of their causes. */
export class Run {
  /** The faults of our own that kept a rule from finishing a file. */
  readonly failures = new Map<string, unknown>();
  readonly #all = memoize((rule: Rule) => this.#check(rule));
  readonly #byFile = memoize((rule: Rule) => groupBy(this.#all(rule), ({ subject }) => treeOf(nodeOf(subject)).file));
  readonly #byCause = memoize((rule: Rule) => groupBy(this.#all(rule), ({ cause }) => cause));

  constructor(
    readonly project: Project,
    readonly config: Config,
  ) {}

  reportsIn(file: string, rule: Rule): Report[] {
    return this.#byFile(rule).get(file) ?? [];
  }

  /** The offsets in a file of the wrappers' calls that a rule's reports go through. */
  passagesIn(file: string, rule: Rule): number[] {
    return this.#all(rule)
      .flatMap(({ subject }) => (isCall(subject) ? innerCallsOf(subject) : []))
      .flatMap(({ node }) => (treeOf(node).file === file ? node.range[0] : []));
  }

  /** The reports with the same cause as one, itself among them. */
  twinsOf(rule: Rule, report: Report): Report[] {
    return report.cause === undefined ? [report] : (this.#byCause(rule).get(report.cause) ?? []);
  }

  #check(rule: Rule): Report[] {
    const all = [...this.project.models].flatMap(([file, model]) => {
      try {
        return [...rule.check(model, this.config)];
      } catch (error) {
        this.failures.set(file, error);
        return [];
      }
    });
    const winners = all.length > 0 ? rules.filter(({ name }) => rule.yieldsTo?.includes(name)) : [];
    const taken = new Set(
      winners
        .flatMap((winner) => this.#all(winner))
        .flatMap(partsOf)
        .map((part) => levelsOf(part)[0]),
    );
    const subjects = new Set(all.map(({ subject }) => levelsOf(subject)[0]));
    const places = new Set<Node>();
    return all.filter((report) => {
      const isMendedInside = levelsOf(report.subject).some((node, level) => level > 0 && subjects.has(node));
      if (isMendedInside || levelsOf(report.subject).some((node) => taken.has(node))) return false;
      // A wrapper's call may send several commands with one fault.
      return places.size < places.add(nodeOf(report.subject)).size;
    });
  }
}

const runsOf = memoize<Project, Map<string, Run>>(() => new Map());

/** Files whose settings differ only in which rules are on share a run. */
export function runOf(project: Project, config: Config): Run {
  const key = JSON.stringify({ ...config, rules: undefined, ignore: undefined });
  const runs = runsOf(project);
  const run = runs.get(key) ?? new Run(project, config);
  runs.set(key, run);
  return run;
}
