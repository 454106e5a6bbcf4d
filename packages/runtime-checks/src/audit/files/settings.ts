import { unknownName } from '@redislint/eslint-plugin/internal';
import { defaultUser, namesOfOpenUsers, parseUser, type User } from '../acl.js';
import { exposureOf, type Fact, mapFact, type Place, type Server, valueOf } from '../facts.js';
import { redisBytes } from '../sizes.js';
import { type Directive, faultAt, type Settings, UNKNOWN_TEXT } from './conf-syntax.js';

const POLICIES = [
  'noeviction',
  ...['lru', 'lfu', 'lrm', 'random'].flatMap((order) => [`allkeys-${order}`, `volatile-${order}`]),
  'volatile-ttl',
];
const UNSET_VARIABLE = 'comes from a variable that is not set here';

function directives(settings: Settings, name: string): Directive[] {
  return settings.filter((entry): entry is Directive => 'name' in entry && entry.name === name);
}

/** The last directive of a name wins, unless files that could not be read come after it. */
function lastOf(settings: Settings, name: string): Settings[number] | undefined {
  return settings.findLast((entry) => 'unknown' in entry || entry.name === name);
}

export function setting<T>(settings: Settings, name: string, byDefault: T, read: (found: Directive) => T): Fact<T> {
  const found = lastOf(settings, name);
  if (!found) return { value: byDefault };
  if ('unknown' in found) return found;
  if (found.args.some((arg) => arg.includes(UNKNOWN_TEXT))) return { unknown: `${name} ${UNSET_VARIABLE}` };
  return { value: read(found), place: found.place };
}

export function onlyValue({ name, args, place }: Directive): string {
  if (args.length === 1) return args[0] as string;
  const hint = args.some((arg) => arg.startsWith('#')) ? ', and a comment needs a line of its own' : '';
  throw faultAt(place, `Redis would not start: ${name} takes one value${hint}`);
}

function readSize(found: Directive): number {
  const bytes = redisBytes(onlyValue(found));
  if (bytes !== undefined) return bytes;
  throw faultAt(found.place, `Redis would not start: ${found.name} takes a whole number and a unit, such as 1500mb`);
}

function readYesNo(found: Directive): boolean {
  const value = onlyValue(found).toLowerCase();
  if (value === 'yes' || value === 'no') return value === 'yes';
  throw faultAt(found.place, `Redis would not start: ${found.name} takes yes or no`);
}

function readPolicy(found: Directive): string {
  const policy = onlyValue(found).toLowerCase();
  if (POLICIES.includes(policy)) return policy;
  throw faultAt(found.place, `Redis would not start: ${unknownName('policy', policy, POLICIES)}`);
}

function usersOf(settings: Settings): Fact<User[]> {
  const aclFile = directives(settings, 'aclfile').at(-1);
  if (aclFile?.args[0]) return { unknown: `${aclFile.args[0]} was not found` };
  const gap = settings.find((entry) => 'unknown' in entry);
  if (gap) return gap;
  const users = directives(settings, 'user').map(({ args, place }) => parseUser(args, place));
  if (users.some(({ name }) => name === 'default')) return { value: users };
  // With an ACL file, the server pays no heed to requirepass.
  const password = aclFile?.args.length === 0 ? undefined : directives(settings, 'requirepass').at(-1);
  return { value: [...users, defaultUser(password !== undefined && onlyValue(password) !== '', password?.place)] };
}

/** What the directives of one server come to, over the defaults of Redis 6.2 and later. */
export function serverFrom(settings: Settings, name: string, place: Place): Server {
  const users = usersOf(settings);
  const openUsers = mapFact(users, namesOfOpenUsers);
  const firstOpen = valueOf(users)?.find((user) => valueOf(openUsers)?.includes(user.name));
  const primary = [...directives(settings, 'slaveof'), ...directives(settings, 'replicaof')].at(-1);
  const hasPort = (port: string, byDefault: boolean): boolean =>
    valueOf(setting(settings, port, byDefault, (found) => onlyValue(found) !== '0')) ?? true;
  const listens = hasPort('port', true) || hasPort('tls-port', false);
  return {
    name,
    place,
    maxmemory: setting(settings, 'maxmemory', 0, readSize),
    machineMemory: { unknown: "the machine's memory is not in the file: give --memory" },
    policy: setting(settings, 'maxmemory-policy', 'noeviction', readPolicy),
    appendOnly: setting(settings, 'appendonly', false, readYesNo),
    // Each `save` adds a point, and an empty one removes those before it.
    snapshots: setting(settings, 'save', true, ({ args }) => /^\s*\d/.test(args.join(' '))),
    isReplica: primary !== undefined && primary.args.join(' ').toLowerCase() !== 'no one',
    exposure: listens
      ? setting(settings, 'bind', 'everywhere', ({ args }) => exposureOf(args.flatMap((arg) => arg.split(' '))))
      : { value: 'private' },
    protectedMode: setting(settings, 'protected-mode', true, readYesNo),
    openUsers: 'value' in openUsers ? { ...openUsers, place: firstOpen?.place } : openUsers,
    users,
    renamed: directives(settings, 'rename-command').map(({ args: [command = ''] }) => command.toLowerCase()),
  };
}
