import { SourceError } from '@redislint/analysis';
import { ProjectDraft, type ProjectResult, type Source } from '@redislint/codemods';
import { ConfigError } from '@redislint/eslint-plugin/internal';
import { UsageError } from '../errors.js';
import type { Unchecked } from '../files/discover.js';
import { readSource, type Source as Text } from '../files/source.js';
import type { Selection } from '../selection.js';
import { withProgress } from '../terminal.js';
import type { Settings } from './settings.js';

/** What `fix` would do. */
export interface FixPlan extends ProjectResult {
  /** The paths that could not be read. */
  failures: Unchecked[];
}

export function sourceOf(path: string, { text, bom, validUtf8 }: Text): Source {
  const locked = validUtf8 ? undefined : 'the file is not valid UTF-8, and writing it back would damage it';
  return { path, text: (bom ? '\ufeff' : '') + text, locked };
}

/** A file that a rewrite of another needs to change, unless it cannot be read. */
export function otherSource(path: string): Source | undefined {
  try {
    return sourceOf(path, readSource(path));
  } catch {
    return undefined;
  }
}

/** Reads the selected files. */
export function openDraft(
  selection: Selection,
  settings: Settings,
  only?: ReadonlySet<string>,
): { draft: ProjectDraft; failures: Unchecked[] } {
  const failures = [...selection.unchecked];
  const selected = new Set(selection.files);
  const open = (path: string): Source | undefined => (selected.has(path) ? otherSource(path) : undefined);
  const draft = new ProjectDraft({
    optionsFor: (path) => settings.optionsFor(path),
    open,
    only,
    declinesOnFault: true,
  });
  for (const file of withProgress('Reading file', selection.files)) {
    try {
      draft.add(sourceOf(file, readSource(file)));
    } catch (error) {
      if (error instanceof ConfigError || error instanceof UsageError) throw error;
      const { message, line, column } =
        error instanceof SourceError ? error : new SourceError(`a fault in redislint: ${String(error)}`);
      failures.push({ file, message, line, column });
    }
  }
  return { draft, failures };
}

/** Plans `fix`, or only the rewrites with some ids of an earlier plan. It writes nothing, and runs no formatter. */
export function planFix(selection: Selection, settings: Settings, only?: ReadonlySet<string>): FixPlan {
  const { draft, failures } = openDraft(selection, settings, only);
  return { ...draft.finish(), failures };
}
