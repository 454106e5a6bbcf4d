import type { Severity } from '@redislint/eslint-plugin/internal';

/** What a message may say of the worst case seen at one line. */
export interface Evidence {
  /** In capitals. */
  command: string;
  /** The key patterns, listed for a sentence. */
  keys: string;
  /** A size, a count or a time, as the check defines it. */
  amount: number;
  /** A limit that goes with the amount, such as the lock's TTL. */
  limit: number;
  /** Another line that took part, as `file:line`. */
  other: string;
}

interface Check {
  rule: string;
  severity: Severity;
  message(evidence: Evidence): string;
}

const number = (value: number): string => value.toLocaleString('en');
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** By message id. */
export const CHECKS = {
  keys: {
    rule: 'no-keys',
    severity: 'error',
    message: () => 'KEYS holds up every other client while the server walks all its keys. Iterate with SCAN.',
  },
  flush: {
    rule: 'no-flush',
    severity: 'error',
    message: ({ command }) =>
      `${command} also deletes the sessions, locks and queues that share the server. Scan for this code's own keys and UNLINK those.`,
  },
  noExpiry: {
    rule: 'require-ttl',
    severity: 'warn',
    message: ({ command, keys }) =>
      `${command} left ${keys} with no expiry, so such keys pile up and go stale. Give them a TTL, or declare "ttl": "never" for them.`,
  },
  ttlWiped: {
    rule: 'trace/ttl-wiped',
    severity: 'warn',
    message: ({ command, keys, other }) =>
      `${command} wiped the TTL that ${other} gave ${keys}, so the key now lasts for ever. Pass the TTL again, or KEEPTTL.`,
  },
  loop: {
    rule: 'no-command-in-loop',
    severity: 'warn',
    message: ({ command, keys, amount, other }) =>
      `This line sent ${command}${keys && ` on ${keys}`} ${number(amount)} times in a row${other && ` through ${other}`}, each waiting for the last, so its time grows with the items. Send them as one batch.`,
  },
  connections: {
    rule: 'no-connection-per-request',
    severity: 'error',
    message: ({ amount, other }) =>
      `This line opened ${number(amount)} connections in one process${other && ` for ${other}`}. Each costs a handshake, and under load they use up the server's limit. Share one client.`,
  },
  lockStolen: {
    rule: 'require-lock-owner',
    severity: 'error',
    message: ({ command, keys, other }) =>
      `${command} deleted the lock ${keys} while another holder had it (taken at ${other}), so two can run at once. Store a unique token, and release with a script that compares it.`,
  },
  lockOutlived: {
    rule: 'require-lock-owner',
    severity: 'error',
    message: ({ command, keys, amount, limit }) =>
      `The lock ${keys} was released after ${number(amount)} ms, but its TTL of ${number(limit)} ms had run out and another holder had taken it. ${command} deletes whoever's lock is there. Store a unique token, and release with a script that compares it.`,
  },
  lockExpired: {
    rule: 'trace/lock-expired',
    severity: 'error',
    message: ({ keys, amount, limit, other }) =>
      `The lock ${keys} (taken at ${other}) was released after ${number(amount)} ms, but ran out after ${number(limit)} ms, so the rest of the work was not protected. Give it a longer TTL, or renew it.`,
  },
  lockNearlyExpired: {
    rule: 'trace/lock-nearly-expired',
    severity: 'warn',
    message: ({ keys, amount, limit, other }) =>
      `The lock ${keys} (taken at ${other}) was held for ${number(amount)} of its ${number(limit)} ms. A slightly slower run loses it. Give it a longer TTL, or renew it.`,
  },
  crossSlot: {
    rule: 'no-cross-slot',
    severity: 'error',
    message: ({ command, keys }) =>
      `${command === 'EXEC' ? 'This transaction' : command} used keys${keys && ` (${keys})`} in different slots, which Redis Cluster refuses. Give them a common {hash tag}, or send one command for each key.`,
  },
  largeValue: {
    rule: 'trace/large-value',
    severity: 'warn',
    message: ({ command, keys, amount }) =>
      `${command} sent a value of ${megabytes(amount)}${keys && ` for ${keys}`}. Other commands wait while it is moved. Split or compress it, or keep it in a blob store.`,
  },
  largeReply: {
    rule: 'trace/large-reply',
    severity: 'warn',
    message: ({ command, keys, amount }) =>
      `${command}${keys && ` on ${keys}`} returned ${megabytes(amount)}. Other commands wait while it is moved. Read only the part that is needed.`,
  },
  longReply: {
    rule: 'trace/large-reply',
    severity: 'warn',
    message: ({ command, keys, amount }) =>
      `${command}${keys && ` on ${keys}`} returned ${number(amount)} items. Other commands wait while the server collects them. Read them in pages, with a range or a scan.`,
  },
  wrongType: {
    rule: 'trace/wrong-type',
    severity: 'error',
    message: ({ command, keys }) =>
      `${command} failed with WRONGTYPE${keys && ` on ${keys}`}: the key holds another type. Give each type its own key pattern.`,
  },
} satisfies Record<string, Check>;

export type CheckName = keyof typeof CHECKS;

/** One sighting of a hazard. Sites are ids. */
export interface Sighting {
  check: CheckName;
  site: string;
  command?: string;
  pattern?: string;
  amount?: number;
  limit?: number;
  otherSite?: string;
  /** The server itself refused the command. */
  refused?: boolean;
}

export type Report = (sighting: Sighting) => void;

/** Whether a site lies in a test file. */
export type InTest = (site: string) => boolean;
