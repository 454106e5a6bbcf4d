import { promiseMember, textMember } from './builtins.js';
import { clientMember } from './clients.js';
import type { Expression } from './expression.js';
import { isResolved, type Lazy, NOTHING, OTHER, UNKNOWN, type Value } from './values.js';

export function memberOf(value: Value, name: string): Value {
  const promised = promiseMember(value, name);
  if (promised) return promised;
  if (value.kind === 'client') return clientMember(value, name);
  if (value.kind === 'shape') return value.member ? (value.member(name) ?? NOTHING) : UNKNOWN;
  if (value.kind === 'text' || value.kind === 'constant') return textMember(value, name);
  return value;
}

export function invoke(callee: Value, how: 'call' | 'construct', args: Lazy[], site?: Expression): Value {
  // Of a guessed or configured name, nothing says whether it is the client, its getter or its class.
  if (callee.kind === 'client') return how === 'construct' && site && !isResolved(callee) ? OTHER : callee;
  if (callee.kind === 'shape') return callee[how]?.(args, site) ?? UNKNOWN;
  return callee.kind === 'nothing' || callee.kind === 'other' ? callee : UNKNOWN;
}
