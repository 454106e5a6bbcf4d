import {
  type Call,
  comesFrom,
  DROPS_ITEMS,
  givesOnlyReply,
  isInTryPart,
  mayPrecede,
  type Model,
  nearestTo,
  type Node,
  type Operation,
  READS_ALL,
  rejectionOf,
  workOn,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';
import { wrongTrim } from './list-trims.js';
import { isCleanUp, onSameKey } from './race.js';

/** The operation whose reply has the items that a command removes: a pop itself, or the read before a DEL or LTRIM. */
function readOfRemoved(model: Model, remover: Operation): Operation | undefined {
  if (DROPS_ITEMS.test(remover.name)) return remover;
  if (remover.name !== 'ltrim' && !remover.traits.deletes) return undefined;
  if (remover.name === 'ltrim' && remover.args[1]?.number() === 0) return undefined;
  return onSameKey(model, remover).findLast((each) => READS_ALL.test(each.name) && mayPrecede(each, remover));
}

/** The writes near a read that store its items again. */
function copiesOf(model: Model, read: Operation): Operation[] {
  return nearestTo(read, model.siblingsOf(read)).filter(
    ({ traits, args }) => traits.creates && args.slice(1).some((each) => comesFrom(model.project, each, read)),
  );
}

/** A hash of which the work takes fields by name is one record, and no list of things to do. */
function takesFields({ project }: Model, read: Operation, work: Call): boolean {
  const taken = work.arguments.flatMap((each) => project.originsOf(each)).filter(({ operation }) => operation === read);
  return (
    read.name === 'hgetall' &&
    ((!!read.inner && !givesOnlyReply(read)) || taken.every(({ field }) => /^\D/.test(field ?? '')))
  );
}

/** For a pop only: putting a whole buffer back after an error still leaves all of it to a crash. */
function mitigationOf({ name, args }: Operation, copies: Operation[], work: Call): string | undefined {
  if (copies.some(({ call }) => isInTryPart(call, 'handler')))
    return 'the items are put back after an error, so only a crash loses them';
  return /^[lrs]pop$/.test(name) && args.length > 1 && rejectionOf(work).kind === 'ignored'
    ? 'the code already lets a whole batch go when the work on it fails'
    : undefined;
}

export default defineRule({
  name: 'no-lossy-pop',
  description: 'Disallow removing items before the work on them is done, or others than were read',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    beforeWork:
      'This {{command}} removes items from `{{key}}` before the work on line {{line}} is done, so a crash, a deploy or an error loses them. Move them to a list of work in progress (LMOVE), and remove them from there afterwards.',
    keepsRead:
      'This LTRIM keeps items of `{{key}}` that were just read, so they are handled again. LTRIM names the part to keep, and both ends count: after `LRANGE 0 n`, that is `n + 1` to `-1`.',
    dropsUnread:
      'This {{command}} removes more of `{{key}}` than the LRANGE read, and those items are lost. After `LRANGE 0 n`, keep `n + 1` to `-1` with LTRIM.',
    pushedAtHead:
      '`{{key}}` is filled with LPUSH, so an item that arrives after the LRANGE moves the others along, and this LTRIM drops it unread. Fill the list with RPUSH.',
    dropsNewest:
      'This LTRIM keeps the end of `{{key}}` that the {{other}} does not add to, so once the list is full each new item is dropped. Keep `0` to `n - 1` after LPUSH, and `-n` to `-1` after RPUSH.',
  },
  /** Related: the read or push, and the work. */
  *check(model) {
    for (const subject of model.operations) {
      const data = { key: subject.key, command: subject.name.toUpperCase() };
      const trim = wrongTrim(model, subject);
      if (trim) {
        const { messageId, other } = trim;
        yield { subject, messageId, data: { ...data, other: other.name.toUpperCase() }, related: [other] };
        continue;
      }
      const read = readOfRemoved(model, subject);
      const work =
        read && workOn(model, read).find((call) => mayPrecede(subject.call, call) && !takesFields(model, read, call));
      if (!work || isCleanUp(subject)) continue;
      const copies = copiesOf(model, read);
      const isFirst = (node: Node): boolean => node === subject.call || mayPrecede(node, work);
      if (copies.some(({ call }) => isFirst(call))) continue;
      yield {
        subject,
        messageId: 'beforeWork',
        data: { ...data, line: model.tree.lines.at(work.range[0]).line },
        related: read === subject ? [work.callee] : [read, work.callee],
        cause: subject.sent.node,
        mitigation: read === subject ? mitigationOf(subject, copies, work) : undefined,
      };
    }
  },
});
