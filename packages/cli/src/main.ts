#!/usr/bin/env node
import { ConfigError } from '@redislint/eslint-plugin';
import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { causeOf, UsageError } from './errors.js';
import { notify } from './terminal.js';

const program = new Command('redislint')
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: (text) => notify(text.trim().replace('error: ', '').replaceAll('\n', ' ')) });

// Each command imports its implementation when it runs, and sets `process.exitCode`.

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  process.exitCode = 2;
  if (error instanceof UsageError || error instanceof ConfigError) notify(error.message);
  else console.error('redislint: internal error:', error);
}

// A reader that stops early, such as `head`, has what it wanted. Any other failure means that results were lost.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  notify(`cannot write the results: ${causeOf(error)}`);
  process.once('exit', () => (process.exitCode = 2));
});
process.stderr.on('error', () => undefined);

await program.parseAsync().catch(fail);
