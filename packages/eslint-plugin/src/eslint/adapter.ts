import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { foldersUp } from '@redislint/analysis';
import { RuleCreator } from '@typescript-eslint/utils/eslint-utils';
import type { RuleContext, RuleFix } from '@typescript-eslint/utils/ts-eslint';
import type { Finding } from '../finding.js';
import type { Rule } from '../rules/rule.js';
import { isWorthLinting, lint, type Linted, type Result } from './lint.js';
import { joinRun } from './snapshot.js';

type Context = Readonly<RuleContext<string, []>>;

/** Loose enough to fit the rule type of every ESLint version. */
export interface EslintRule {
  meta: object;
  create(context: object): { 'Program:exit'?: () => void };
}

// The pages ship with the rules, so they are of the same version and need no network.
const pages = [...foldersUp(fileURLToPath(import.meta.url))]
  .map((folder) => path.join(folder, 'docs/rules'))
  .find((folder) => fs.existsSync(folder));
const createRule = RuleCreator<{ recommended: boolean }>((name) => pathToFileURL(`${pages}/${name}.md`).href);

// Linters take one file at a time, so only the latest is kept. oxlint gives every file the same `sourceCode` object:
// the tree is what tells them apart.
let latest:
  { ast: object; linted: Linted; isWorthIt: boolean; inRun: ReturnType<typeof joinRun>; result?: Result } | undefined;

function stateOf({ cwd, filename, settings, sourceCode: { ast, text } }: Context): NonNullable<typeof latest> {
  if (latest?.ast === ast && !latest.result) return latest;
  const linted = {
    file: path.resolve(cwd, filename),
    text,
    cwd,
    settings: settings.redis as object,
    enabled: new Set<string>(),
  };
  const inRun = joinRun(linted.file);
  return (latest = { ast, linted, inRun, isWorthIt: inRun(() => isWorthLinting(linted)) });
}

/** A codemod needs the whole command line to decide, so of those it is only promised that `fix` answers. */
function rewriteNote({ fix, facts }: Finding, rule: Rule): string {
  if (fix) return `\`redislint fix${fix.safety === 'safe' ? '' : ' --unsafe'}\` can rewrite this.`;
  return rule.group === 'Core' && facts.library
    ? '`redislint fix` rewrites this where it safely can, or says why not.'
    : '';
}

function report(context: Context, rule: Rule, finding: Finding): void {
  const { line, column, endLine, endColumn, messageId, fix, level, reason, related } = finding;
  const edits = (): RuleFix[] => fix?.edits.map(({ range, text }) => ({ range: [...range], text })) ?? [];
  const others = related.filter(({ role }) => role === 'same');
  const shown = others.slice(0, 3).map((place) => `${path.relative(context.cwd, place.file)}:${place.line}`);
  const parts = [
    finding.message,
    level === 'minor' && `Minor, because ${reason}.`,
    others.length > 0 && `Also at ${shown.join(', ')}${others.length > 3 ? ` and ${others.length - 3} more` : ''}.`,
    rewriteNote(finding, rule),
  ];
  context.report({
    loc: { start: { line, column: column - 1 }, end: { line: endLine, column: endColumn - 1 } },
    messageId,
    data: { message: parts.filter(Boolean).join(' ') },
    ...(fix?.safety === 'safe' && { fix: edits }),
    ...(fix?.safety === 'unsafe' && {
      suggest: [{ messageId: 'suggestion', data: { message: fix.description }, fix: edits }],
    }),
  });
}

export function toEslintRule(rule: Rule): EslintRule {
  const recommended = rule.preset === 'recommended';
  const messageIds = [...Object.keys(rule.messages), 'suggestion', 'notChecked'];
  return createRule<[], string>({
    name: rule.name,
    meta: {
      type: recommended ? 'problem' : 'suggestion',
      docs: { description: rule.description, recommended },
      // A finding comes with its message written.
      messages: Object.fromEntries(messageIds.map((id) => [id, '{{message}}'])),
      schema: [],
      hasSuggestions: !!rule.fixes?.includes('unsafe'),
      ...(rule.fixes?.includes('safe') && { fixable: 'code' }),
    },
    create(context) {
      const state = stateOf(context);
      if (!state.isWorthIt) return {};
      state.linted.enabled.add(rule.name);
      return {
        'Program:exit'() {
          // The first rule to get here runs all that are enabled.
          const isFirst = !state.result;
          const { findings, failure, needed } = (state.result ??= state.inRun(() => lint(state.linted)));
          const note = (offset: number, message: string): void =>
            context.report({
              loc: context.sourceCode.getLocFromIndex(offset),
              messageId: 'notChecked',
              data: { message },
            });
          if (failure && isFirst) note(0, `redislint did not check this file: ${failure}`);
          for (const finding of findings) if (finding.rule === rule.name) report(context, rule, finding);
          for (const {
            rules,
            covers: [start, end],
          } of needed) {
            if (rules.includes(rule.name) && start < end) note(start, 'The comment that hides this is still needed.');
          }
        },
      };
    },
  }) as EslintRule;
}
