import { type Operation, usesOf } from '@redislint/analysis';
import { Declined } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { attempt } from '../change.js';
import type { Joined } from './one-set.js';
import { transactionRisk } from './queueing.js';
import { type Expiring, sendInScript } from './script.js';
import { type Link, sendInTransaction } from './transaction.js';

/** Sends a write with its EXPIRE in a MULTI. Where that would change something, a script does it if one can. */
export function sendTogether(
  context: Context,
  write: Operation,
  expiring: Expiring | undefined,
  links: Link[],
): Joined {
  const risk = transactionRisk(context.model, write);
  const isUsed = usesOf(context.tree, write.call).length > 0;
  const script = risk && expiring && attempt(() => sendInScript(context, write, expiring, undefined, isUsed));
  if (script && !(script instanceof Declined)) return { edits: [script], how: 'one script' };
  return { edits: sendInTransaction(context, write, links), how: 'one MULTI', risk };
}
