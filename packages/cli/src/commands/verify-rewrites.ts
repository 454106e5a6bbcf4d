import { patternCovers } from '@redislint/analysis';
import { parseDuration } from '@redislint/eslint-plugin/internal';
import { BaselineError, type PlannedRewrite, verifyRewrites, type Version } from '@redislint/runtime-checks';
import { relativePath } from '../files/paths.js';
import { writeResults } from '../files/write.js';
import { type FixPlan, planFix } from '../fix/plan.js';
import { Settings } from '../fix/settings.js';
import { interruptible } from '../interrupt.js';
import type { SelectionOptions } from '../options.js';
import { MaskedText } from '../review/masked.js';
import { select } from '../selection.js';
import { keysInSource } from '../source-keys.js';
import { notify, printable } from '../terminal.js';
import { type RewriteRow, VERDICT_FORMATS } from '../verify-report.js';

export interface VerifyOptions extends SelectionOptions {
  image?: string;
  rule?: string[];
  ttl?: string[];
  unsafe?: boolean;
  format: keyof typeof VERDICT_FORMATS;
}

function versionOf({ files, applied }: FixPlan, settings: Settings): Version {
  const rewrites = applied.map(({ id, path, finding: { rule, facts }, places }): PlannedRewrite => {
    const { key = '' } = facts;
    // A configured pattern may start with the client's prefix.
    const fitting = Object.entries(settings.configFor(path).keys ?? {}).filter(
      ([pattern]) => patternCovers(pattern, key) || patternCovers(`*${key}`, pattern),
    );
    const ttls = fitting.flatMap(([, { ttl }]) =>
      ttl === undefined || ttl === 'never' ? [] : 1000 * parseDuration(ttl),
    );
    return { id, rule, places, ttls };
  });
  return { files, rewrites };
}

/** The command's output goes to the terminal only, never into a report that is pasted elsewhere. */
function showOutput(output = ''): void {
  for (const line of output.split('\n')) if (line) process.stderr.write(`  | ${printable(line)}\n`);
}

/** Proves the rewrites that `fix` would make on the user's own command. Gives the exit status. */
export async function verifyOwnRewrites(paths: string[], command: string[], options: VerifyOptions): Promise<number> {
  const selection = await select(paths, options);
  const settings = new Settings(selection, options);
  const plan = planFix(selection, settings);
  for (const { file, message } of plan.failures) notify(`not read: ${relativePath(file)}: ${message}`);
  const report = { declined: plan.declined.length, unread: plan.failures.length };
  if (plan.applied.length === 0) {
    writeResults(VERDICT_FORMATS[options.format]({ ...report, rewrites: [], unrecorded: [] }));
    return report.unread > 0 ? 1 : 0;
  }

  const rewritten = {
    ...selection,
    files: selection.files.filter((file) => plan.applied.some(({ path }) => path === file)),
  };
  const writtenKeys = await keysInSource();
  const { server, verdicts, unrecorded } = await interruptible((signal) =>
    verifyRewrites({
      command,
      cwd: process.cwd(),
      image: options.image,
      writtenKeys,
      signal,
      all: versionOf(plan, settings),
      versionWith: (ids) => versionOf(planFix(rewritten, settings, new Set(ids)), settings),
      onRun: (what) => notify(`running the command on the code ${what}`),
    }),
  ).catch((error: unknown) => {
    if (error instanceof BaselineError) showOutput(error.output);
    throw error;
  });

  const rewrites = plan.applied.flatMap(({ id, path, origin, finding, description, safety }): RewriteRow[] => {
    const text = plan.files.find((file) => file.path === path)?.before ?? selection.read(path).text;
    const facts = {
      file: path,
      ...origin,
      rule: finding.rule,
      safety,
      description: MaskedText.of({ path, text }).hide(description),
    };
    return verdicts.filter((each) => each.id === id).map((verdict) => ({ ...facts, ...verdict }));
  });
  rewrites.sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
  for (const { file, line, output } of rewrites.filter((each) => each.output)) {
    notify(`with the rewrite at ${relativePath(file)}:${line}, the command's output ended:`);
    showOutput(output);
  }
  writeResults(VERDICT_FORMATS[options.format]({ ...report, server, rewrites, unrecorded }));
  return report.unread > 0 || rewrites.some(({ verdict }) => verdict === 'failed') ? 1 : 0;
}
