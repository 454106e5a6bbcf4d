import type { RuntimeFinding } from '../../finding.js';
import type { Fact, Place, Role, Server } from '../facts.js';

export interface Context {
  role?: Role;
  /** The application's ACL user. */
  user?: string;
}

export interface Problem extends Pick<RuntimeFinding, 'severity' | 'messageId' | 'message'> {
  /** Where `check` has a rule for the same thing, that rule. */
  rule?: string;
  place?: Place;
  facts?: RuntimeFinding['facts'];
}

/** Yields what is wrong with a server. A fact that it needs and cannot have ends it as not checked. */
export type Check = (server: Server, context: Context) => Iterable<Problem>;

export class NotChecked extends Error {}

export function need<T>(fact: Fact<T>): T {
  if ('unknown' in fact) throw new NotChecked(fact.unknown);
  return fact.value;
}

export function needRole({ role }: Context): Role {
  if (!role) throw new NotChecked('it depends on what the server is for: give --role');
  return role;
}

export function placeOf(fact: Fact<unknown>): Place | undefined {
  return 'value' in fact ? fact.place : undefined;
}

/** What is lost with a key, where that matters. */
export const CONTENTS = { queue: 'jobs', session: 'logins', mixed: 'jobs or logins' };

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
