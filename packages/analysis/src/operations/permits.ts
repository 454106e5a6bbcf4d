import { guardsOf } from '../flow/guards.js';
import { SLOT_WORD } from '../specs/lock-words.js';
import { FREES_SLOT } from '../specs/races.js';
import { contains, hasWord, lastName } from '../syntax/ast.js';
import { sameKey } from './keys.js';
import type { Lock } from './locks.js';
import type { Model } from './model.js';
import { nearestTo } from './nearby.js';
import { comesFrom } from './presence.js';

/** The places in a counter or set of running work that a function takes, and gives back itself or in a closure. */
export function permitsOf({ operations, project }: Model): Lock[] {
  return operations.flatMap((acquire) => {
    const { name, key, host, call } = acquire;
    if (!key || !FREES_SLOT[name] || !hasWord([key.pattern, lastName(key.node)], SLOT_WORD)) return [];
    const releases = nearestTo(acquire, operations).filter((each) => {
      if (each.name !== FREES_SLOT[name] || !sameKey(each.key, key) || each.call === call) return false;
      // Taking back a count that went over the limit is no release.
      const isRefusal = guardsOf(each.call).some(
        (test) => contains(test.parent, each.call) && comesFrom(project, test, acquire),
      );
      return contains(host, each.call) && !isRefusal;
    });
    return releases.length > 0 ? [{ acquire, releases }] : [];
  });
}
