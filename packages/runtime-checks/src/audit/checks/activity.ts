import { refusesOtherMachines, valueOf } from '../facts.js';
import { type Check, CONTENTS, counted, need, needRole, percent } from './check.js';

const MIN_HIT_RATE = 0.8;
/** Fewer say nothing about a rate. */
const MIN_LOOKUPS = 100;
const MAX_SHARE_OF_CLIENTS = 0.8;
/** The server's own default for its slow log. */
const SLOW_MILLISECONDS = 10;
/** Health checks also connect for one command, but less often than this. */
const CHURN = { connections: 1000, perSecond: 1, commandsEach: 10 };

export const ACTIVITY_CHECKS: Record<string, Check> = {
  *'hit-rate'({ live }, context) {
    if (!live || (context.role ?? 'cache') !== 'cache') return;
    const { hits, misses } = need(live.activity);
    const lookups = hits + misses;
    if (lookups < MIN_LOOKUPS || hits / lookups >= MIN_HIT_RATE) return;
    needRole(context);
    yield {
      severity: 'warn',
      messageId: 'low',
      message: `Only ${percent(hits / lookups)} of ${counted(lookups, 'lookup')} found their key, so the rest went on to what the cache should protect. Look for TTLs that are too short, keys that never repeat, and evictions.`,
    };
  },

  *evictions({ live, queueSign }, context) {
    if (!live || (context.role === 'cache' && !queueSign)) return;
    const { evictedKeys } = need(live.activity);
    if (evictedKeys === 0) return;
    const role = queueSign ? 'queue' : needRole(context);
    if (role === 'cache') return;
    yield {
      severity: 'error',
      messageId: 'evicted',
      message: `It has evicted ${counted(evictedKeys, 'key')}, so ${CONTENTS[role]} may be lost already. Raise maxmemory, or move what may be evicted to another server.`,
    };
  },

  *connections(server) {
    const { live } = server;
    if (!live) return;
    const { clients, maxClients, connectionsReceived, connectionsRejected, commands, uptimeSeconds } = need(
      live.activity,
    );
    const wayOut = 'Share one client in each process, look for clients that are never closed, or raise maxclients.';
    // The server has one count for both reasons to turn a connection away.
    const mayBeProtected = valueOf(refusesOtherMachines(server)) !== false;
    if (connectionsRejected > 0 && mayBeProtected) {
      const message = `It has turned away ${counted(connectionsRejected, 'connection')}, either in protected mode or at maxclients. If they came from your other machines, give the server a password.`;
      yield { severity: 'warn', messageId: 'refused', message };
    }
    if (connectionsRejected > 0 && !mayBeProtected) {
      const message = `It has turned away ${counted(connectionsRejected, 'connection')}, which happens at maxclients. ${wayOut}`;
      yield { severity: 'error', messageId: 'rejected', message };
    } else if (maxClients > 0 && clients > maxClients * MAX_SHARE_OF_CLIENTS) {
      const message = `${clients} of the ${maxClients} connections that it allows are open, and new ones will soon be turned away. ${wayOut}`;
      yield { severity: 'warn', messageId: 'nearLimit', message };
    }
    const closed = connectionsReceived - clients;
    if (
      closed >= Math.max(CHURN.connections, uptimeSeconds * CHURN.perSecond) &&
      commands < closed * CHURN.commandsEach
    ) {
      const message = `${counted(closed, 'connection')} came and went for only ${counted(commands, 'command')}, so something connects for each request and will run out of connections under load. Share one client in each process.`;
      yield { rule: 'no-connection-per-request', severity: 'warn', messageId: 'churn', message };
    }
  },

  *'slow-commands'({ live }) {
    if (!live) return;
    const slow = need(live.slowCommands).filter(
      (entry) => entry.command === 'keys' || entry.milliseconds >= SLOW_MILLISECONDS,
    );
    for (const command of new Set(slow.map((entry) => entry.command))) {
      const times = slow.filter((entry) => entry.command === command).map(({ milliseconds }) => milliseconds);
      const seen = `The slow log has ${command.toUpperCase()} ${counted(times.length, 'time')}, at up to ${Number(Math.max(...times).toPrecision(2))} ms, while every other client waited.`;
      const facts = { command };
      yield command === 'keys'
        ? {
            rule: 'no-keys',
            severity: 'error',
            messageId: 'inSlowLog',
            message: `${seen} It walks every key. Iterate with SCAN.`,
            facts,
          }
        : {
            severity: 'warn',
            messageId: 'inSlowLog',
            message: `${seen} Do less in one call; SLOWLOG GET shows the arguments.`,
            facts,
          };
    }
  },
};
