import { type Operation, setWithExpiry, type TextEdit } from '@redislint/analysis';
import { Context } from '../../engine/context.js';
import { secondsOf } from './pairing.js';

/** The edits to a write, and the way in which they send it. */
export interface Joined {
  edits: TextEdit[];
  how: string;
  risk?: string;
}

/** An unconditional EXPIRE also renews the key of a SET NX that lost, so only a SET that always writes can take it. */
export function isPlainSet({ name, condition }: Operation): boolean {
  return (name === 'set' || name === 'getset') && !condition;
}

/** SET itself takes the TTL only if that cannot be zero or less: EXPIRE would delete the key, and SET fails. */
export function asOneSet(
  { model }: Context,
  write: Operation,
  expire: Operation,
  takesAnyTtl = false,
): Joined | undefined {
  const { expiry, condition } = expire;
  if (expiry.kind !== 'set' || !expiry.amount || (condition && condition !== 'NX')) return undefined;
  if (!takesAnyTtl && !secondsOf(model, expire)) return undefined;
  const edits = setWithExpiry(write, expiry.unit, expiry.amount.source);
  return edits && { edits, how: 'one SET' };
}
