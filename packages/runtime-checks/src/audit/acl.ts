import type { Place } from './facts.js';

/** The commands that an application should not have, each with the ACL categories that it is in. */
const CATEGORIES = {
  keys: ['all', 'keyspace', 'read', 'slow', 'dangerous'],
  flushall: ['all', 'keyspace', 'write', 'slow', 'dangerous'],
  flushdb: ['all', 'keyspace', 'write', 'slow', 'dangerous'],
};
export const DANGEROUS_COMMANDS = Object.keys(CATEGORIES);

export interface User {
  name: string;
  enabled: boolean;
  needsPassword: boolean;
  /** Those of the dangerous commands that it may run. */
  mayRun: string[];
  place?: Place;
}

const ALIASES = new Map([
  ['allcommands', '+@all'],
  ['nocommands', '-@all'],
]);

/** The default user where no ACL rule names it. */
export function defaultUser(needsPassword: boolean, place?: Place): User {
  return { name: 'default', enabled: true, needsPassword, mayRun: DANGEROUS_COMMANDS, place };
}

function allowedBy(rules: string[]): string[] {
  return Object.entries(CATEGORIES).flatMap(([command, categories]) => {
    const names = [command, ...categories.map((category) => `@${category}`)];
    const last = rules.findLast((rule) => /^[+-]/.test(rule) && names.includes(rule.slice(1)));
    return last?.startsWith('+') ? [command] : [];
  });
}

/** A user from the words after `user`, in redis.conf, an ACL file or the reply to ACL LIST. */
export function parseUser([name = '', ...words]: string[], place?: Place): User {
  const lowered = words.map((word) => word.toLowerCase());
  const root: string[] = [];
  // A selector, in parentheses, is a further set of permissions. A command needs only one set to allow it.
  const selectors: string[][] = [];
  let rules = root;
  for (const word of lowered.slice(lowered.lastIndexOf('reset') + 1)) {
    if (word === 'clearselectors') selectors.length = 0;
    if (word.startsWith('(')) selectors.push((rules = []));
    for (const rule of rules === root ? [word] : word.replace(/^\(|\)$/g, '').split(' ')) {
      rules.push(ALIASES.get(rule) ?? rule);
    }
    if (word.endsWith(')')) rules = root;
  }
  const allowed = [root, ...selectors].flatMap(allowedBy);
  return {
    name,
    enabled: root.findLast((rule) => rule === 'on' || rule === 'off') === 'on',
    needsPassword: root.findLast((rule) => /^(nopass$|resetpass$|[>#])/.test(rule)) !== 'nopass',
    mayRun: DANGEROUS_COMMANDS.filter((command) => allowed.includes(command)),
    place,
  };
}

export function namesOfOpenUsers(users: User[]): string[] {
  return users.filter(({ enabled, needsPassword }) => enabled && !needsPassword).map(({ name }) => name);
}
