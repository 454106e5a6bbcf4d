import { valueOf } from '../facts.js';
import { type Check, CONTENTS, need, needRole, placeOf } from './check.js';

export const PERSISTENCE_CHECKS: Record<string, Check> = {
  *'no-persistence'({ appendOnly, snapshots, container, isReplica, queueSign }, context) {
    if (isReplica || (valueOf(appendOnly) && (!container || valueOf(container.hasVolume)))) return;
    const role = queueSign && (context.role ?? 'cache') === 'cache' ? 'queue' : needRole(context);
    if (role === 'cache') return;
    if (!need(appendOnly) && !need(snapshots)) {
      yield {
        severity: 'error',
        messageId: 'nothingSaved',
        message: `Snapshots and the append-only file are both off, so a restart loses all ${CONTENTS[role]}. Set appendonly yes.`,
        place: placeOf(snapshots),
      };
    } else if (container && !need(container.hasVolume)) {
      yield {
        severity: 'error',
        messageId: 'noVolume',
        message: `The data folder is on no named volume or host folder, so all ${CONTENTS[role]} are lost when the container is removed. Mount a volume there.`,
      };
    }
  },
};
