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
    msetnx pfadd pfcount psetex set setbit setex setnx setrange strlen`),
  hash: words(`hdel hexists hexpire hget hgetall hincrby hincrbyfloat hkeys hlen hmget hmset hrandfield hscan hset
    hsetnx hstrlen hvals`),
  list: words(`blmove blpop brpop brpoplpush lindex linsert llen lmove lpop lpos lpush lpushx lrange lrem lset ltrim
    rpop rpoplpush rpush rpushx`),
  set: words('sadd scard sdiff sinter sismember smembers smismember smove spop srandmember srem sscan sunion'),
  zset: words(`bzpopmax bzpopmin geoadd geosearch zadd zcard zcount zincrby zlexcount zmscore zpopmax zpopmin zrandmember
    zrange zrangebylex zrangebyscore zrank zrem zremrangebylex zremrangebyrank zremrangebyscore zrevrange
    zrevrangebyscore zrevrank zscan zscore`),
  stream: words('xack xadd xautoclaim xclaim xdel xlen xpending xrange xread xreadgroup xrevrange xtrim'),
};

const OVERWRITES = words('getset mset psetex set setex');
const CREATES = words(`append decr decrby geoadd hincrby hincrbyfloat hmset hset hsetnx incr incrby incrbyfloat lpush
  msetnx pfadd rpush sadd setbit setnx setrange xadd zadd zincrby`);
const POPS = words(`blmove blmpop blpop brpop brpoplpush bzmpop bzpopmax bzpopmin getdel lmove lmpop lpop rpop rpoplpush
  spop zmpop zpopmax zpopmin`);

const traitsByName = new Map<string, CommandTraits>();

/** Names are lowercase, as the server's own table has them. */
export function isCommandName(name: string): boolean {
  // The table is a plain object, so it also "has" what every object inherits.
  return !(name in Object.prototype) && exists(name);
}

export function commandTraits(name: string): CommandTraits {
  let traits = traitsByName.get(name);
  if (!traits) {
    const known = isCommandName(name);
    traits = {
      type: (Object.keys(BY_TYPE) as KeyType[]).find((type) => BY_TYPE[type].has(name)),
      writes: known && hasFlag(name, 'write'),
      creates: CREATES.has(name) || OVERWRITES.has(name),
      overwrites: OVERWRITES.has(name),
      pops: POPS.has(name),
      deletes: name === 'del' || name === 'unlink',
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
  return isCommandName(name) ? getKeyIndexes(name, args).filter((index) => index < args.length) : [];
}
