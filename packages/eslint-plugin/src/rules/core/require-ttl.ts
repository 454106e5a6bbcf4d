import {
  droppedTtl,
  endingsNear,
  familyOf,
  givesTtl,
  goesToTtlHelper,
  hasLiteralText,
  isSaidToLast,
  isWatched,
  type Key,
  leavesToCaller,
  lifeOf,
  looksLasting,
  mayPrecede,
  type Model,
  nearbyOn,
  type Operation,
  type Project,
} from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import { isStrict, policyOf } from '../../config/policy.js';
import { defineRule, type Part } from '../rule.js';
import { expiringTwinOf, isAbandoned, isRunningState, repliesTestedBy } from './ttl-habits.js';
import { ttlFix } from './ttl-fix.js';

const STAYS = 'so it stays in memory until something deletes it. Give it a TTL, or declare it `"ttl": "never"`.';
const WIPES = 'which removes the TTL that other code gives it. Pass that TTL here too, or keep it with KEEPTTL.';
const SKIPS =
  'although its other writes give it one. If this write makes the key, it stays for ever. Expire it here too.';

/** Whether anything in the function gives the key a TTL, on this path or beside it, or takes it away again. */
function isLookedAfter(model: Model, write: Operation, key: Key): boolean {
  // A branch for a key that is there already is no choice to let it last. One that has looked at the TTL may be.
  let names: string[] | undefined;
  const isUpdate = (): boolean => {
    names ??= repliesTestedBy(model, write, key).map(({ name }) => name);
    return names.length > 0 && !names.some((name) => name.endsWith('ttl'));
  };
  // An EXPIRE in an inner function is for that function's write, if it has one.
  const followsOwnWrite = (other: Operation): boolean =>
    nearbyOn(model, other, key).some((each) => each.traits.creates && mayPrecede(each, other));
  const ends = (other: Operation): boolean =>
    write.traits.overwrites
      ? mayPrecede(write, other) || (!mayPrecede(other, write) && !isUpdate())
      : other.host === write.host || (mayPrecede(write, other) && !followsOwnWrite(other));
  return endingsNear(model, write, key).some(ends) || goesToTtlHelper(model, write, key);
}

function isTimedByCallers(project: Project, write: Operation): boolean {
  const outers = project.outersOf(write);
  const isTimed = (outer: Operation): boolean => {
    const model = project.modelOf(outer.call);
    const endings = model && outer.key ? endingsNear(model, outer, outer.key) : [];
    return endings.some((other) => givesTtl(other) && mayPrecede(outer, other));
  };
  return outers.length > 0 && outers.every(isTimed);
}

function faultOf(model: Model, config: Config, write: Operation, key: Key): [string, ...Part[]] | undefined {
  const { project } = model;
  const ttl = policyOf(config, write, key)?.ttl;
  if (ttl === 'never' || isLookedAfter(model, write, key) || (!ttl && isSaidToLast(write))) return undefined;
  const dropped = droppedTtl(model, write);
  if (dropped) return [`and the parameter \`${dropped.name}\` is never used. Pass it on to Redis.`, dropped];
  if (leavesToCaller(model, write, key)) return undefined;
  if (isTimedByCallers(project, write)) return undefined;
  const twin = expiringTwinOf(model, write, key);
  // A twin that has its EXPIRE sent apart goes by its place alone, since that command shows no TTL.
  if (twin && write.traits.overwrites) return [WIPES, givesTtl(twin) || twin.batch || twin.inScript ? twin : twin.node];
  if (twin) return [SKIPS, twin.node];
  if (!ttl && looksLasting(model, write, key)) return undefined;
  // Nobody guards the update of data that may as well expire.
  if (!ttl && isWatched(model, write) && isRunningState(model, write, key)) return undefined;
  if (write.traits.overwrites || /^m?setnx$/.test(write.name)) return [STAYS];
  // A collection is often made in one function and given its TTL in another.
  if (lifeOf(project, key).timings.length > 0) return undefined;
  return ttl || isStrict(config) || isAbandoned(model, write, key) ? [STAYS] : undefined;
}

/** A wrapper's call is at fault only for what the wrapper left to it. */
function isCallersFault({ project }: Model, { inner, keys, traits }: Operation): boolean {
  const [model, key] = [inner && project.modelOf(inner.call), inner?.key];
  if (!inner || !model || !key || inner.expiry.kind !== 'none' || key.pattern !== keys[0]?.pattern) return true;
  if (!traits.overwrites && hasLiteralText(key.pattern)) return false;
  return leavesToCaller(model, inner, key) || endingsNear(model, inner, key).length > 0;
}

export default defineRule({
  name: 'require-ttl',
  description: 'Require an expiry on keys that are not meant to last',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['safe', 'unsafe'],
  yieldsTo: ['valid-set-options', 'atomic-expire', 'require-lock-ttl', 'no-unbounded-collection'],
  messages: { noExpiry: '{{command}} leaves `{{key}}` with no expiry, {{consequence}}' },
  *check(model, config) {
    for (const write of model.operations) {
      if (!write.traits.creates || write.expiry.kind !== 'none' || !isCallersFault(model, write)) continue;
      for (const key of write.keys) {
        const [consequence, ...related] = faultOf(model, config, write, key) ?? [];
        if (!consequence) continue;
        yield {
          subject: write,
          messageId: 'noExpiry',
          data: { command: write.name.toUpperCase(), key, consequence },
          related,
          // A script is mended once, whatever keys it is given.
          cause: write.inScript ? write.sent.node : familyOf(key),
          fix: ttlFix(config, write, key),
        };
        break;
      }
    }
  },
});
