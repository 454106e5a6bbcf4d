import {
  type Expression,
  type Identity,
  lifeOf,
  mayPrecede,
  type Model,
  type Operation,
  workOn,
} from '@redislint/analysis';
import { onSameKey } from './race.js';

export interface WrongTrim {
  messageId: 'keepsRead' | 'dropsUnread' | 'dropsNewest' | 'pushedAtHead';
  /** The read or the push that shows which part was to be kept. */
  other: Operation;
}

/** An index as an amount that is known only at run time, if it has one, plus a number. */
function indexOf(given: Expression | undefined): { base?: Identity; offset: number } | undefined {
  if (!given) return undefined;
  const [index, known] = [given.definition(), Number(given.constant())];
  const { node } = index;
  if (!Number.isNaN(known)) return { offset: known };
  const step = node.type === 'BinaryExpression' && /^[+-]$/.test(node.operator) && index.at(node.right).number();
  return step
    ? { base: index.at(node.left).id(), offset: node.operator === '+' ? step : -step }
    : { base: given.id(), offset: 0 };
}

/** How far one index lies past another, where the source shows it. */
function distance(from: Expression | undefined, to: Expression | undefined): number | undefined {
  const [start, end] = [indexOf(from), indexOf(to)];
  return start && end && start.base === end.base ? end.offset - start.offset : undefined;
}

const isAt = (index: Expression | undefined, value: number): boolean => Number(index?.constant()) === value;
const isFromEnd = (index: Expression | undefined): boolean =>
  Number(index?.constant()) < 0 || !!index?.definition().source.startsWith('-');

/** An LTRIM or DEL after an LRANGE of a list's first items, which removes others than those. */
function afterRead(model: Model, remover: Operation, read: Operation): WrongTrim['messageId'] | undefined {
  const [[, first, last], [, start, stop]] = [read.args, remover.args];
  if (!isAt(first, 0) || isFromEnd(last) || !remover.key) return undefined;
  const { writes } = lifeOf(model.project, remover.key);
  if (remover.name !== 'ltrim' || isAt(start, 0)) {
    // A list that is kept short where it is written is a history, and reading it uses nothing up.
    const isHistory = writes.some(({ host }) => host === remover.host);
    if (isHistory || workOn(model, read).length === 0) return undefined;
    if (remover.name === 'ltrim') return isAt(stop, -1) ? undefined : 'keepsRead';
    return last?.number() === undefined || isAt(last, 0) ? undefined : 'dropsUnread';
  }
  if (!isAt(stop, -1) || isFromEnd(start)) return undefined;
  const gap = distance(last, start) ?? 1;
  if (gap !== 1) return gap < 1 ? 'keepsRead' : 'dropsUnread';
  const isAtomic = !!read.atomicIn && read.atomicIn === remover.atomicIn;
  return !isAtomic && writes.length > 0 && writes.every(({ name }) => name === 'lpush') ? 'pushedAtHead' : undefined;
}

/** Why an LTRIM, or a DEL in its place, leaves the wrong part of a list. */
export function wrongTrim(model: Model, remover: Operation): WrongTrim | undefined {
  const { name, traits, args } = remover;
  if (name !== 'ltrim' && !traits.deletes) return undefined;
  const other = onSameKey(model, remover).findLast(
    (each) => /^(lrange|[lr]push)$/.test(each.name) && mayPrecede(each, remover),
  );
  if (other?.name === 'lrange') {
    const messageId = afterRead(model, remover, other);
    return messageId && { messageId, other };
  }
  const [, start, stop] = name === 'ltrim' ? args : [];
  const keepsOldest = other?.name === 'rpush' ? isAt(start, 0) && !isFromEnd(stop) : isFromEnd(start) && isAt(stop, -1);
  return other && keepsOldest ? { messageId: 'dropsNewest', other } : undefined;
}
