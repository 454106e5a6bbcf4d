import { codemods } from '../codemods/index.js';
import { Draft } from './draft.js';
import { clash } from './edits.js';
import { isRewrite, type Plan, type Refusal, type Rewrite, type RewriteOptions } from './plan.js';

/** With the finding's place in the text that was given. The finding's own is in the text of its round. */
export type Located<T extends Plan> = T & { origin: { line: number; column: number } };

export interface RewriteResult {
  text: string;
  applied: Located<Rewrite>[];
  /** The findings that remain in `text`. */
  declined: Located<Refusal & { reason: string }>[];
}

/** Far more than real files take. Only rewrites that undo each other would get there. */
const MAX_ROUNDS = 200;

/** Rewrites of two rules may each rely on code that the other changes, so a round belongs to one rule. */
function nextRound(rewrites: Rewrite[]): Rewrite[] {
  const rules = rewrites.map(({ finding }) => finding.rule);
  const rule = Object.keys(codemods).find((name) => rules.includes(name)) ?? rules[0];
  const round: Rewrite[] = [];
  for (const candidate of rewrites.filter(({ finding }) => finding.rule === rule)) {
    const clashes = ({ edits }: Rewrite): boolean => edits.some((a) => candidate.edits.some((b) => clash(a, b)));
    if (!round.some(clashes)) round.push(candidate);
  }
  return round;
}

/** Takes a draft through rounds of rewrites until none is left. */
export function finish(draft: Draft): RewriteResult {
  const locate = <T extends Plan>(plan: T): Located<T> => ({ ...plan, origin: draft.originOf(plan.finding) });
  const applied: Located<Rewrite>[] = [];
  for (let count = 0; count < MAX_ROUNDS; count++) {
    const plans = draft.plan();
    const round = nextRound(plans.filter(isRewrite)).map(locate);
    const [first] = round;
    if (!first) {
      const declined = plans.flatMap((plan) => (isRewrite(plan) ? [] : { ...locate(plan), reason: plan.declined }));
      return { text: draft.text, applied, declined };
    }
    if (draft.apply(round)) applied.push(...round);
    else if (round.length > 1 && draft.apply([first])) applied.push(first);
    else draft.refuse(first, 'the result would not parse');
  }
  throw new Error(`the rewrites of ${draft.path} do not come to an end`);
}

/** Rewrites a text until nothing more changes. Throws a `SourceError` when it does not parse. */
export function rewrite(text: string, path: string, options: RewriteOptions = {}): RewriteResult {
  return finish(new Draft(text, path, options));
}
