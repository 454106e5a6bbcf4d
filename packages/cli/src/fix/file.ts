import fs from 'node:fs';
import { Draft, isRewrite, type RewriteResult } from '@redislint/codemods';
import type { Baselines } from '@redislint/eslint-plugin/internal';
import { causeOf } from '../errors.js';
import { readSource } from '../files/source.js';
import { replaceFile } from '../files/write.js';
import type { Selection } from '../selection.js';
import type { Settings } from './settings.js';

/** A file as it was read, byte-order mark included, and its rewriting. */
export interface OpenFile {
  before: string;
  draft: Draft;
}

/** What became of a file that has findings. */
export interface FixedFile extends RewriteResult {
  path: string;
  before: string;
  /** How many Critical findings `check` would still report. */
  critical: number;
}

/** Throws SourceError for a file that cannot be read or parsed. */
export function open(file: string, settings: Settings): OpenFile {
  const { text, bom, validUtf8 } = readSource(file);
  const before = (bom ? '\ufeff' : '') + text;
  const draft = new Draft(before, file, settings.optionsFor(file));
  if (!validUtf8) refuseAll(draft, 'the file is not valid UTF-8, and writing it back would damage it');
  return { before, draft };
}

export function refuseAll(draft: Draft, reason: string): void {
  for (const plan of draft.plan().filter(isRewrite)) draft.refuse(plan, reason);
}

/** Makes the rewrites that are left, in memory. */
export function finish({ before, draft }: OpenFile, selection: Selection, baselines: Baselines): FixedFile {
  const result = draft.finish();
  const { findings, model } = draft.analysis;
  const file = draft.path;
  const fixed = { ...result, path: file, before, critical: 0 };
  if (!model || !findings.some(({ severity }) => severity === 'error')) return fixed;
  const chosen = selection.narrow(file, model.tree.text, findings, model);
  const critical = baselines
    .unknown(model.tree, findings)
    .filter((each) => each.level === 'critical' && chosen.includes(each));
  return { ...fixed, critical: critical.length };
}

/** Writes a file whole or not at all. Gives the cause when it is left as it was. */
export function save({ path: file, before, text }: FixedFile): string | undefined {
  if (text === before) return undefined;
  try {
    if (fs.realpathSync.native(file) !== file) return 'it is reached through a link';
    if (!fs.readFileSync(file).equals(Buffer.from(before))) return 'it changed while it was being rewritten';
    // Renaming over it would get round its being read-only.
    fs.accessSync(file, fs.constants.W_OK);
    replaceFile(file, text);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}
