import { isSourceFile } from '@redislint/analysis';
import { PRESETS, type Preset } from '@redislint/eslint-plugin/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';

export interface SelectionOptions {
  preset?: Preset;
  changedSince?: string;
  staged?: boolean;
  stdinFilename?: string;
}

/** Adds the paths and options that choose files and findings, which `check` and `fix` share. */
export function withSelection(command: Command): Command {
  return command
    .argument('[paths...]', 'files and folders (default: the current folder)')
    .addOption(
      new Option('--preset <name>', 'the rules to run (default: as configured, else recommended)').choices(PRESETS),
    )
    .option('--changed-since <ref>', 'only findings from the work since this branch left <ref>')
    .addOption(new Option('--staged', 'only findings from the staged change').conflicts('changedSince'));
}

export function formatOption(formats = ['text', 'json']): Option {
  return new Option('--format <format>', 'the output format').choices(formats).default('text');
}

/** `--output a.ts b.ts` is a slip that would overwrite a.ts. */
export function outputFile(text: string): string {
  if (isSourceFile(text)) throw new InvalidArgumentError('It names a source file.');
  return text;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 0 or more.');
  return Number(text);
}
