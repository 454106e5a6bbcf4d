import { styleText } from 'node:util';
import { type Measurement, type ProofResult, RedisStartError, verify } from '@redislint/runtime-checks';
import { UsageError } from '../errors.js';
import { writeResults } from '../files/write.js';
import { counted, type RuntimeFormat, tableText } from '../runtime-report.js';
import { notify, printable, printableJson } from '../terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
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

export async function verifyCommand(options: {
  image?: string;
  rule?: string[];
  format: RuntimeFormat;
}): Promise<void> {
  const interrupt = new AbortController();
  const die = (signal: NodeJS.Signals): void => {
    for (const each of SIGNALS) process.off(each, onSignal);
    process.kill(process.pid, signal);
  };
  // The first signal waits for the servers to go.
  const onSignal = (signal: NodeJS.Signals): void => (interrupt.signal.aborted ? die(signal) : interrupt.abort(signal));
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    const { server, results } = await verify({
      image: options.image,
      rules: options.rule?.map((rule) => rule.replace(/^redis\//, '')),
      onStart: (description) => notify(`running the proofs on ${description}`),
      signal: interrupt.signal,
    });
    writeResults(options.format === 'json' ? printableJson({ server, results }) : resultsText(server, results));
    process.exitCode = results.some(({ failure }) => failure) ? 1 : 0;
  } catch (error) {
    if (interrupt.signal.aborted) die(interrupt.signal.reason);
    else throw error instanceof RedisStartError ? new UsageError(error.message) : error;
  }
}
