import { styleText } from 'node:util';
import { type Measurement, type ProofResult, RedisStartError, TraceError, verify } from '@redislint/runtime-checks';
import { UsageError } from '../errors.js';
import { writeResults } from '../files/write.js';
import { interruptible } from '../interrupt.js';
import { counted, tableText } from '../runtime-report.js';
import { notify, printable, printableJson } from '../terminal.js';
import type { VerifyOptions } from './verify-rewrites.js';

const SECTIONS: Record<ProofResult['kind'], string> = {
  rewrite: 'Before → rewritten',
  example: 'Bad → good example',
  fix: 'Bad → fixed example',
};

function shown(measurement: Measurement | undefined): string {
  if (typeof measurement === 'boolean') return measurement ? 'yes' : 'no';
  return measurement?.toLocaleString('en') ?? '?';
}

function resultsText(server: string, results: ProofResult[]): string {
  const tables = Object.entries(SECTIONS).flatMap(([section, heading]) => {
    const rows = results
      .filter(({ kind }) => kind === section)
      .map(({ rule, library, shows, before, after, failure }) => {
        return [failure ? '✗' : '✓', rule, library, shows, `${shown(before)} → ${shown(after)}`];
      });
    return rows.length > 0 ? [tableText(['', 'Rule', 'Client', 'Measured', heading], rows)] : [];
  });
  const failures = results.flatMap(({ rule, kind, library, failure }) =>
    failure ? [`${styleText('red', 'Failed')}  ${rule} (${kind}, ${library})\n  ${printable(failure)}\n`] : [],
  );
  const verdict = `${results.length - failures.length} of ${counted(results.length, 'proof')} passed on ${server}.\n`;
  return [...tables, ...failures, verdict].join('\n');
}

/** Runs redislint's own proofs. Gives the exit status. */
async function runProofs(operands: string[], { image, rule, format, ...others }: VerifyOptions): Promise<number> {
  // Here `--rule` takes several names.
  if ((operands.length > 0 && !rule) || format === 'markdown' || Object.keys(others).length > 0) {
    throw new UsageError('to prove your own rewrites, give a command after --, as in: redislint verify -- npm test');
  }
  const { server, results } = await interruptible((signal) =>
    verify({
      image,
      rules:
        rule && [...rule, ...operands].flatMap((list) => list.split(',')).map((name) => name.replace(/^redis\//, '')),
      onStart: (description) => notify(`running the proofs on ${description}`),
      signal,
    }),
  );
  writeResults(format === 'json' ? printableJson({ server, results }) : resultsText(server, results));
  return results.some(({ failure }) => failure) ? 1 : 0;
}

/** `operands` are the paths, and then the words of `command`. */
export async function verifyCommand(operands: string[], command: string[], options: VerifyOptions): Promise<number> {
  try {
    if (command.length === 0) return await runProofs(operands, options);
    const { verifyOwnRewrites } = await import('./verify-rewrites.js');
    return await verifyOwnRewrites(operands.slice(0, -command.length), command, options);
  } catch (error) {
    throw error instanceof RedisStartError || error instanceof TraceError ? new UsageError(error.message) : error;
  }
}
