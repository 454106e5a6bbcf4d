import { type Analysis, analyzeFile, type Config, type Finding } from '@redislint/eslint-plugin/internal';
import { codemods } from '../codemods/index.js';
import { type Change, decline, Declined } from './codemod.js';
import { Context } from './context.js';

export interface RewriteOptions {
  /** By default, the redislint.config.json nearest to the file. */
  config?: Config;
  /** Also make the rewrites that change behaviour in a way that their description states. */
  unsafe?: boolean;
  /** Only these rules' findings. */
  rules?: readonly string[];
  /** Chooses among the findings of a text, which is the given one or a rewritten one. */
  filter?: (findings: Finding[], text: string) => Finding[];
}

/** A finding and the edits that remove it. */
export interface Rewrite extends Change {
  finding: Finding;
}

/** A finding that is left to a person. */
export interface Refusal {
  finding: Finding;
  /** Why. */
  declined: string;
  /** What to write instead. */
  snippet?: string;
  /** The option `unsafe` would rewrite it. */
  needsUnsafe?: boolean;
}

export type Plan = Rewrite | Refusal;

export function isRewrite(plan: Plan): plan is Rewrite {
  return 'edits' in plan;
}

function changeFor(finding: Finding, context: Context): Change {
  if (finding.fix) return finding.fix;
  const codemod = codemods[finding.rule] ?? decline('it has no automatic rewrite');
  return context.run(() => {
    if (!context.client.library) decline('only its name shows that this is a Redis client, so its library is unknown');
    if (context.client.mayDiffer) decline('the client may be a stand-in, or have other methods or replies');
    return codemod(context);
  }, finding);
}

function planOne(finding: Finding, context: Context): Plan {
  try {
    const change = changeFor(finding, context);
    if (change.safety === 'safe' || context.unsafe) return { finding, ...change };
    return { finding, declined: `it needs --unsafe: ${change.description}`, needsUnsafe: true };
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    return { finding, declined: error.message, ...(error.snippet && { snippet: error.snippet }) };
  }
}

export function planAnalysis({ findings, model }: Analysis, { unsafe = false, rules, filter }: RewriteOptions): Plan[] {
  const wanted = findings.filter(({ rule }) => rules?.includes(rule) ?? true);
  if (!model || wanted.length === 0) return [];
  const context = new Context(model, unsafe, findings);
  return (filter?.(wanted, model.tree.text) ?? wanted).map((finding) => planOne(finding, context));
}

/**
 * For each finding in source order, its rewrite or the reason why it has none. Each rewrite stands alone against the
 * given text. Throws a `SourceError` when that does not parse.
 */
export function planRewrites(text: string, path: string, options: RewriteOptions = {}): Plan[] {
  return planAnalysis(analyzeFile(text, path, options.config), options);
}
