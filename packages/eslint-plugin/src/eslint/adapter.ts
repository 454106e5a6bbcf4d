import path from 'node:path';
import {
  isTestFile,
  type Comment,
  memoize,
  SourceError,
  Tree,
  type TSESTree,
  withUnchangedFiles,
} from '@redislint/analysis';
import type { Config } from '../config/config.js';
import { loadConfig } from '../config/load.js';
import { validateConfig } from '../config/schema.js';
import { type InlineFix } from '../finding.js';
import { Model } from '../model/model.js';
import { mayUseRedis } from '../prefilter.js';
import type { Report, Rule } from '../rules/rule.js';
import { reportsOf } from '../run-rules.js';
import { findSuppressions, suppresses } from '../suppressions.js';

/** The part of a rule's context that ESLint 8.57 to 10 and oxlint have in common. */
interface Context {
  cwd: string;
  filename: string;
  settings: { redis?: object };
  sourceCode: {
    text: string;
    ast: TSESTree.Program;
    visitorKeys: Record<string, string[]>;
    getAllComments(): Comment[];
  };
  report(descriptor: object): void;
}

/** Loose enough to fit the rule type of every ESLint version. */
export interface EslintRule {
  meta: object;
  create(context: object): { 'Program:exit'?: () => void };
}

/** A file's unsuppressed reports by rule. */
type Linted = (rule: Rule) => Report[];

const validSettings = memoize((settings: object): Config => {
  // The presets name themselves here, which is no reason to load the validator.
  const isPresetOnly = Object.keys(settings).join() === 'preset';
  return isPresetOnly ? settings : validateConfig(settings, 'settings.redis');
});

function lint({ cwd, filename, settings, sourceCode }: Context): Linted {
  const file = path.resolve(cwd, filename);
  if (isTestFile(file, cwd, sourceCode.text)) return () => [];
  const overrides = settings.redis ? validSettings(settings.redis) : {};
  const config = {
    root: cwd,
    ...loadConfig(file),
    preset: undefined,
    ...overrides,
    ...(overrides.clients && { root: cwd }),
  };
  const { text, ast, visitorKeys } = sourceCode;
  const tree = new Tree(file, text, ast, visitorKeys, () => sourceCode.getAllComments());
  const model = new Model(tree, config);
  // ESLint applies its own comments, and must see the findings to know that they are used.
  const ignores = findSuppressions(tree).filter(({ kind }) => kind === 'redislint-ignore');
  return (rule) =>
    reportsOf(model, rule).filter(
      ({ subject }) => !ignores.some((ignore) => suppresses(ignore, rule.name, subject.node.range[0])),
    );
}

function tryToLint(context: Context): Linted {
  try {
    return lint(context);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    context.report({ loc: { line: 1, column: 0 }, message: `redislint did not check this file: ${error.message}.` });
    return () => [];
  }
}

// Linters take one file at a time, so only the latest is kept. oxlint gives every file the same `sourceCode` object:
// the tree is what tells them apart.
let lastText = { text: '', mayUseRedis: false };
let lastFile: { ast: object; linted: Linted; snapshot: object } | undefined;

function isWorthLinting({ text }: Context['sourceCode']): boolean {
  if (text !== lastText.text) lastText = { text, mayUseRedis: mayUseRedis(text, {}) };
  return lastText.mayUseRedis;
}

function report(context: Context, rule: Rule): void {
  const { ast } = context.sourceCode;
  const known = lastFile?.ast === ast ? lastFile : undefined;
  const snapshot = known?.snapshot ?? {};
  withUnchangedFiles(() => {
    lastFile = known ?? { ast, snapshot, linted: tryToLint(context) };
    for (const { subject, messageId, data, fix } of lastFile.linted(rule)) {
      context.report({ node: subject.node, messageId, data, ...offer(fix) });
    }
  }, snapshot);
}

function offer(fix: InlineFix | undefined): object {
  const edits = (): object[] => fix?.edits.map(({ range, text }) => ({ range: [...range], text })) ?? [];
  if (fix?.safety === 'safe') return { fix: edits };
  return fix ? { suggest: [{ messageId: 'suggestion', data: { description: fix.description }, fix: edits }] } : {};
}

export function toEslintRule(rule: Rule): EslintRule {
  const hasSuggestions = !!rule.fixes?.includes('unsafe');
  return {
    meta: {
      type: rule.preset === 'recommended' ? 'problem' : 'suggestion',
      docs: { description: rule.description, recommended: rule.preset === 'recommended' },
      messages: { ...rule.messages, ...(hasSuggestions && { suggestion: '{{description}}' }) },
      schema: [],
      hasSuggestions,
      ...(rule.fixes?.includes('safe') && { fixable: 'code' }),
    },
    create(given) {
      const context = given as Context;
      return isWorthLinting(context.sourceCode) ? { 'Program:exit': () => report(context, rule) } : {};
    },
  };
}
