import type { Rule } from '../rules/rule.js';
import type { Reach } from './reach.js';

/** Rules about data that is stored wrong, which a script does as much harm with as a server. */
export const HARMS_WHEREVER_RUN: ReadonlySet<string> = new Set(['require-ttl', 'no-key-mismatch', 'no-mixed-key-type']);

/** From the greatest harm down. A rule that is not here costs time or memory, and comes last. */
const BY_HARM = [
  // Secrets, other people's data, and data that is lost.
  ['no-hardcoded-credentials', 'complete-cache-key', 'no-flush', 'no-lossy-pop'],
  // Exclusion that does not hold.
  ['require-lock-owner', 'require-lock-ttl', 'lock-release-in-finally'],
  // Code that is wrong each time it runs.
  [
    'no-misread-reply',
    'valid-arguments',
    'valid-set-options',
    'valid-ttl',
    'valid-client-options',
    'valid-queue-options',
  ],
  ['no-key-mismatch', 'no-mixed-key-type', 'no-object-value', 'no-double-prefix', 'no-glob-in-key', 'no-cross-slot'],
  // Outages.
  ['dedicated-connection', 'require-error-handler', 'no-connection-per-request', 'no-keys', 'no-scan-per-request'],
  // Code that is wrong now and then.
  [
    'require-reconnect',
    'require-ready-client',
    'no-check-then-act',
    'no-floating-command',
    'require-invalidation',
    'consistent-cache-value',
    'no-endless-window',
    'complete-scan',
  ],
];

const BY_TRIGGER: Record<string, number | undefined> = { request: 30, 'health check': 20, job: 20 };

/** What a request reaches comes first, and then what does the greater harm. */
export function harmOf({ name }: Rule, { entry, handRun }: Reach): number {
  const rank = BY_HARM.findIndex((names) => names.includes(name));
  return (handRun ? 0 : (BY_TRIGGER[entry?.trigger ?? ''] ?? 10)) + (rank === -1 ? 0 : BY_HARM.length - rank);
}
