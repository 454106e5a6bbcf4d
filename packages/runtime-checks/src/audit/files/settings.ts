import { unknownName } from '@redislint/eslint-plugin/internal';
import { defaultUser, namesOfOpenUsers, parseUser, type User } from '../acl.js';
import { exposureOf, type Fact, type Place, type Server, valueOf } from '../facts.js';
import { redisBytes } from '../sizes.js';
import { type Directive, faultAt, type Settings } from './conf-syntax.js';
import { BYTE_ORDER_MARK } from './read.js';
import { spelledOut, UNKNOWN_TEXT, unsetIn } from './variables.js';

const POLICIES = [
  'noeviction',
  ...['lru', 'lfu', 'lrm', 'random'].flatMap((order) => [`allkeys-${order}`, `volatile-${order}`]),
  'volatile-ttl',
];
/** An older server would not start with one of these. */
const SINCE_REDIS_7 =
  /^(appenddirname|aof-timestamp-enabled|bind-source-addr|enable-[\w-]+|maxmemory-clients|.*-listpack-.*)$/;

const isKnown = ({ args }: Directive): boolean => !args.some((arg) => arg.includes(UNKNOWN_TEXT));

function directives(settings: Settings, name: string): Directive[] {
  return settings.filter((entry): entry is Directive => 'name' in entry && entry.name === name);
}

/** The last directive of a name wins, unless files that could not be read come after it. */
function lastOf(settings: Settings, name: string): Settings[number] | undefined {
  return settings.findLast((entry) => 'unknown' in entry || entry.name === name);
}

export function setting<T>(settings: Settings, name: string, byDefault: T, read: (found: Directive) => T): Fact<T> {
  // The server reads those that a later one replaces too, and stops at a fault in any.
  directives(settings, name).filter(isKnown).forEach(read);
  const found = lastOf(settings, name);
  if (!found) return { value: byDefault };
  if ('unknown' in found) return found;
  if (!isKnown(found)) return { unknown: `${name} comes from a variable that is not set here` };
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

/** Each `save` adds points, and an empty one removes those before it. */
function readSave({ args, place }: Directive): boolean {
  const points = args.join(' ');
  if (/^(\s*[1-9]\d*\s+\d+(\s+[1-9]\d*\s+\d+)*\s*)?$/.test(points)) return points !== '';
  throw faultAt(place, 'Redis would not start: save takes pairs of seconds and changes, such as 900 1');
}

function readPort(found: Directive): number {
  const port = onlyValue(found);
  if (/^\d+$/.test(port) && Number(port) < 2 ** 16) return Number(port);
  throw faultAt(found.place, `Redis would not start: ${found.name} takes a number up to 65535`);
}

function readRenamed({ args, place }: Directive): string {
  if (args.length === 2) return String(args[0]).toLowerCase();
  throw faultAt(place, 'Redis would not start: rename-command takes a command and its new name, or ""');
}

/** Before 7.0, any `bind` turns protected mode off. A server of unknown version may be that old. */
function protectionOf(settings: Settings, version = '6'): Pick<Server, 'protectedMode' | 'bindEndsProtection'> {
  const protectedMode = setting(settings, 'protected-mode', true, readYesNo);
  const isOld = parseInt(version) < 7 && !settings.some((entry) => 'name' in entry && SINCE_REDIS_7.test(entry.name));
  return { protectedMode, bindEndsProtection: isOld && directives(settings, 'bind').length > 0 };
}

function accessOf(settings: Settings): Pick<Server, 'users' | 'openUsers' | 'emptyPasswordVariable'> {
  const users = usersOf(settings);
  if ('unknown' in users) return { users, openUsers: users };
  const password = directives(settings, 'requirepass').at(-1);
  const isInForce = users.value.some(({ place }) => place === password?.place);
  const unset = isInForce ? unsetIn(password?.args[0] ?? '') : undefined;
  const names = [...namesOfOpenUsers(users.value), ...(unset?.isEmpty ? ['default'] : [])];
  if (unset && names.length === 0) {
    return { users, openUsers: { unknown: `the password comes from ${unset.name}, which is not set here` } };
  }
  const place = users.value.find(({ name }) => names.includes(name))?.place;
  return { users, openUsers: { value: names, place }, emptyPasswordVariable: unset?.isEmpty ? unset.name : undefined };
}

function usersOf(settings: Settings): Fact<User[]> {
  const aclFile = directives(settings, 'aclfile').at(-1);
  if (aclFile?.args[0]) return { unknown: `${spelledOut(aclFile.args[0])} was not found` };
  const gap = settings.find((entry) => 'unknown' in entry);
  if (gap) return gap;
  const users = directives(settings, 'user').map(({ args, place }) => parseUser(args, place));
  if (users.some(({ name }) => name === 'default')) return { value: users };
  // With an ACL file, the server pays no heed to requirepass.
  const password = aclFile?.args.length === 0 ? undefined : directives(settings, 'requirepass').at(-1);
  return { value: [...users, defaultUser(password !== undefined && onlyValue(password) !== '', password?.place)] };
}

/** What the directives of one server come to, over the defaults of Redis 6.2 and later. */
export function serverFrom(settings: Settings, name: string, place: Place, version?: string): Server {
  const primary = [...directives(settings, 'slaveof'), ...directives(settings, 'replicaof')].at(-1);
  const hasPort = (port: string, byDefault: boolean): boolean =>
    valueOf(setting(settings, port, byDefault, (found) => readPort(found) > 0)) ?? true;
  const listens = hasPort('port', true) || hasPort('tls-port', false);
  return {
    name,
    place,
    maxmemory: setting(settings, 'maxmemory', 0, readSize),
    machineMemory: { unknown: "the machine's memory is not in the file: give --memory" },
    policy: setting(settings, 'maxmemory-policy', 'noeviction', readPolicy),
    appendOnly: setting(settings, 'appendonly', false, readYesNo),
    snapshots: setting(settings, 'save', true, readSave),
    isReplica: primary !== undefined && primary.args.join(' ').toLowerCase() !== 'no one',
    exposure: listens
      ? setting(settings, 'bind', 'everywhere', ({ args }) => exposureOf(args.flatMap((arg) => arg.split(' '))))
      : { value: 'private' },
    ...protectionOf(settings, version),
    ...accessOf(settings),
    renamed: directives(settings, 'rename-command').map(readRenamed),
    byteOrderMarks: directives(settings, BYTE_ORDER_MARK).map((mark) => mark.place),
  };
}
