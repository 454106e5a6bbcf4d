import { type Server, valueOf } from '../facts.js';
import { sizeText } from '../sizes.js';
import {
  type Check,
  CONTENTS,
  type Context,
  counted,
  need,
  needRole,
  NotChecked,
  percent,
  placeOf,
  type Problem,
} from './check.js';

const MAX_SHARE_OF_MACHINE = 0.8;

function sharesQueue({ queueSign }: Server, { role }: Context): boolean {
  return role === 'mixed' || (queueSign !== undefined && (role === undefined || role === 'cache'));
}

/** Without a limit the policy never applies, so its harm waits for the day that one is set. */
function onceFull(server: Server): { severity: Problem['severity']; when: string } {
  return valueOf(server.maxmemory) === 0
    ? { severity: 'warn', when: 'Once a maxmemory is set and reached' }
    : { severity: 'error', when: 'When memory is full' };
}

export const MEMORY_CHECKS: Record<string, Check> = {
  *'no-maxmemory'({ maxmemory, isReplica }) {
    if (isReplica || need(maxmemory) > 0) return;
    yield {
      severity: 'error',
      messageId: 'unlimited',
      message: `No maxmemory is set, so Redis grows until the system kills it. Set maxmemory to at most ${percent(MAX_SHARE_OF_MACHINE)} of the machine's memory.`,
      place: placeOf(maxmemory),
    };
  },

  *'maxmemory-too-high'({ maxmemory, machineMemory }) {
    const limit = need(maxmemory);
    if (limit === 0) return;
    const machine = need(machineMemory);
    if (limit <= machine * MAX_SHARE_OF_MACHINE) return;
    yield {
      severity: limit >= machine ? 'error' : 'warn',
      messageId: 'noHeadroom',
      message: `maxmemory is ${sizeText(limit)}, ${percent(limit / machine)} of the ${sizeText(machine)} that there is. Buffers, fragmentation and snapshots come on top, so the system may kill Redis before it reaches its limit. Lower it to ${Math.floor((machine * MAX_SHARE_OF_MACHINE) / 2 ** 20)}mb or less.`,
      place: placeOf(maxmemory),
    };
  },

  *'eviction-policy'(server, context) {
    const policy = need(server.policy);
    const place = placeOf(server.policy);
    const { severity, when } = onceFull(server);
    const needsTtls = policy.startsWith('volatile-') && context.role !== 'queue';
    const activity = needsTtls && server.live ? need(server.live.activity) : undefined;
    if (activity && activity.keys > 0 && activity.keysWithTtl === 0) {
      const message = `${policy} evicts only keys with a TTL, and of ${counted(activity.keys, 'key')} none has one. ${when}, nothing is evicted and every write fails. Give the keys a TTL, or for a cache use allkeys-lru.`;
      return yield { severity, messageId: 'nothingToEvict', message, place };
    }
    if (sharesQueue(server, context)) return;
    const role = needRole(context);
    if (role === 'cache' && needsTtls && !server.live) {
      throw new NotChecked(`only the running server shows whether its keys have the TTLs that ${policy} needs`);
    }
    if (role === 'cache' && policy === 'noeviction') {
      const message = `${when}, noeviction makes every write fail, and the cache stops. Set maxmemory-policy to allkeys-lru or allkeys-lfu.`;
      yield { severity, messageId: 'stopsCache', message, place };
    } else if (role !== 'cache' && policy.startsWith('allkeys-')) {
      const message = `${when}, ${policy} deletes ${CONTENTS[role]} with no error to anyone. Set maxmemory-policy to noeviction.`;
      yield { severity, messageId: 'losesData', message, place };
    } else if (role === 'queue' && policy !== 'noeviction') {
      const message = `${when}, ${policy} deletes keys with a TTL, such as the lock on a running job, which then runs twice. Set maxmemory-policy to noeviction.`;
      yield { severity: 'warn', messageId: 'losesLocks', message, place };
    }
  },

  *'queue-with-cache'(server, context) {
    if (context.role === 'queue' || context.role === 'session') return;
    const policy = need(server.policy);
    if (policy === 'noeviction') return;
    if (!sharesQueue(server, context)) return void needRole(context);
    const { severity, when } = onceFull(server);
    const evictsAll = policy.startsWith('allkeys-');
    yield {
      severity: evictsAll ? severity : 'warn',
      messageId: 'sharedEviction',
      message: `A queue is on a server that evicts${server.queueSign ? ` (${server.queueSign})` : ''}. ${when}, ${policy} deletes ${evictsAll ? 'jobs' : 'the locks on running jobs'} to make room for the cache. Separate database numbers do not help, as they share one limit. Move the queue to a server of its own, with noeviction.`,
      place: placeOf(server.policy),
    };
  },
};
