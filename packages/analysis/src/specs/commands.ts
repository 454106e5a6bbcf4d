import { exists, getKeyIndexes, hasFlag } from '@ioredis/commands';

export type KeyType = 'string' | 'hash' | 'list' | 'set' | 'zset' | 'stream';

/** What the server does with a command, whichever library sends it. */
export interface CommandTraits {
  /** The type that its first key must have. */
  type?: KeyType;
  writes: boolean;
  /** Makes its first key when that is missing. */
  creates: boolean;
  /** Replaces the value, and with it any TTL. */
  overwrites: boolean;
  /** Removes the data that it returns. */
  pops: boolean;
  deletes: boolean;
  /** Gives an existing key a TTL. */
  expires: boolean;
  /** Can hold the connection. XREAD and XREADGROUP do so only with BLOCK. */
  blocks: boolean;
  subscribes: boolean;
  scans: boolean;
  runsScript: boolean;
}

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const BY_TYPE: Record<KeyType, ReadonlySet<string>> = {
  string: words(`append bitcount decr decrby get getbit getdel getex getrange getset incr incrby incrbyfloat mget mset
    msetex msetnx pfadd pfcount psetex set setbit setex setnx setrange strlen`),
  hash: words(`hdel hexists hexpire hget hgetall hincrby hincrbyfloat hkeys hlen hmget hmset hrandfield hscan hset
    hsetnx hstrlen hvals hsetex hgetex hgetdel hpexpire hexpireat hpexpireat httl hpersist`),
  list: words(`blmove blpop brpop brpoplpush lindex linsert llen lmove lpop lpos lpush lpushx lrange lrem lset ltrim
    rpop rpoplpush rpush rpushx`),
  set: words('sadd scard sdiff sinter sismember smembers smismember smove spop srandmember srem sscan sunion'),
  zset: words(`bzpopmax bzpopmin geoadd geosearch zadd zcard zcount zincrby zlexcount zmscore zpopmax zpopmin zrandmember
    zrange zrangebylex zrangebyscore zrank zrem zremrangebylex zremrangebyrank zremrangebyscore zrevrange
    zrevrangebyscore zrevrank zscan zscore`),
  stream: words('xack xadd xautoclaim xclaim xdel xlen xpending xrange xread xreadgroup xrevrange xtrim'),
};

const OVERWRITES = words('getset mset msetex psetex set setex');
const CREATES =
  words(`append decr decrby geoadd hincrby hincrbyfloat hmset hset hsetex hsetnx incr incrby incrbyfloat lpush
  msetnx pfadd rpush sadd setbit setnx setrange xadd zadd zincrby`);
const POPS = words(`blmove blmpop blpop brpop brpoplpush bzmpop bzpopmax bzpopmin getdel lmove lmpop lpop rpop rpoplpush
  spop zmpop zpopmax zpopmin`);

/** Valkey's own, so the table of Redis's commands lacks it. */
const VALKEY_DELETE = 'delifeq';

const traitsByName = new Map<string, CommandTraits>();

/** Names are lowercase, as the server's own table has them. */
export function isCommandName(name: string): boolean {
  // The table is a plain object, so it also "has" what every object inherits.
  return (!(name in Object.prototype) && exists(name)) || name === VALKEY_DELETE;
}

/** These manage a connection or a batch, so they are client calls and no more. */
const NOT_COMMANDS = /^(multi|exec|discard|quit|monitor|client|cluster|command)$/;

/** The command that a method of any library sends: `hGetAll`, `hgetallBuffer` and `HGETALL` are all `hgetall`. */
export function commandNameOf(method: string): string | undefined {
  const name = method
    // Bluebird's `promisifyAll` adds this to each name.
    .replace(/Async$/, '')
    .replace(/(Buffer|WithScores?|Count)$/, (suffix) => (/^(pf|z|bit)Count$/.test(method) ? suffix : ''))
    .replace(/(?<=scan)(Stream|Iterator)$/i, '')
    .replace(/Ro$/, '_ro')
    .replace(/^script_?load$/i, 'script')
    .toLowerCase();
  return isCommandName(name) && !NOT_COMMANDS.test(name) ? name : undefined;
}

export type ExpiryUnit = 'EX' | 'PX' | 'EXAT' | 'PXAT';

/** Commands whose name gives the unit of their TTL, which is their second argument. */
export const UNIT_BY_COMMAND: Record<string, ExpiryUnit | undefined> = {
  setex: 'EX',
  psetex: 'PX',
  expire: 'EX',
  pexpire: 'PX',
  expireat: 'EXAT',
  pexpireat: 'PXAT',
  hexpire: 'EX',
  hpexpire: 'PX',
  hexpireat: 'EXAT',
  hpexpireat: 'PXAT',
};

/** Which argument is the string that a command stores. */
export const VALUE_POSITION: Record<string, number | undefined> = { set: 1, setnx: 1, getset: 1, setex: 2, psetex: 2 };

/** Commands whose arguments are all keys, and so may be given as one list. */
export const ALL_KEYS = words('del unlink exists touch mget watch sinter sunion sdiff pfcount');
/** Commands that store or combine keys which node-redis gives as a list, where the server takes a count. */
export const COMBINES_KEYS = /^(z(union|inter|diff)(store)?|s(union|inter|diff)store|pfmerge)$/;
export const NEEDS_NO_ARGUMENT = words('flushall flushdb ping unsubscribe punsubscribe unwatch dbsize scan shutdown');

export function commandTraits(name: string): CommandTraits {
  let traits = traitsByName.get(name);
  if (!traits) {
    const known = isCommandName(name) && name !== VALKEY_DELETE;
    traits = {
      type: (Object.keys(BY_TYPE) as KeyType[]).find((type) => BY_TYPE[type].has(name)),
      writes: known ? hasFlag(name, 'write') : name === VALKEY_DELETE,
      creates: CREATES.has(name) || OVERWRITES.has(name),
      overwrites: OVERWRITES.has(name),
      pops: POPS.has(name),
      deletes: /^(del|unlink|delex|delifeq)$/.test(name),
      expires: /^p?expire(at)?$/.test(name),
      blocks: known && hasFlag(name, 'blocking'),
      subscribes: /^[ps]?subscribe$/.test(name),
      scans: /^[hsz]?scan$/.test(name),
      runsScript: /^(eval|evalsha|fcall)(_ro)?$/.test(name),
    };
    if (known) traitsByName.set(name, traits);
  }
  return traits;
}

/** Which of a command's arguments, as they go over the wire and without its name, are keys. */
export function keyPositions(name: string, args: (string | number | Buffer)[]): number[] {
  if (name === VALKEY_DELETE) return args.length > 0 ? [0] : [];
  return isCommandName(name) ? getKeyIndexes(name, args).filter((index) => index < args.length) : [];
}

/** Commands that people give SET's options to, by how many arguments they really take. */
export const ARITY_WITHOUT_OPTIONS: Record<string, number | undefined> = {
  setnx: 2,
  getset: 2,
  setex: 3,
  psetex: 3,
  incr: 1,
  incrby: 2,
  hset: 2,
  hmset: 2,
  sadd: 2,
  lpush: 2,
  rpush: 2,
};
/** Commands that take something out of a collection, or move it away, and do not give it back. */
export const SHRINKS = /^(ltrim|lrem|xtrim|xdel\w*|xackdel|zrem\w*|srem|smove|hdel|rename(nx)?)$/;
/** Commands that a client can send to each slot by itself. */
export const SPLITS_BY_SLOT = words('del unlink exists touch mget mset');
