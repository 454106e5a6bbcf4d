/** Commands that need at least one item: how many arguments come before the list, and their reply for no items. */
export const VARIADIC: [names: RegExp, leading: number, replyForNone?: string][] = [
  [/^(del|unlink|exists|touch|pfcount)$/, 0, '0'],
  [/^(mget|sinter|sunion|sdiff)$/, 0, '[]'],
  [/^(mset|msetnx|watch)$/, 0],
  [/^(sadd|srem|hdel|zrem|zadd|xdel|hset)$/, 1, '0'],
  [/^(hmget|smismember|zmscore)$/, 1, '[]'],
  [/^([lr]pushx?|hmset)$/, 1],
  [/^xack$/, 2, '0'],
];

/** Those whose items are single keys or members, and all of which a client takes in the same way. */
export const TAKES_PLAIN_ITEMS = /^(del|unlink|exists|touch|sadd|srem|hdel|zrem|[lr]pushx?)$/;
/** Those that store each of their items. */
export const STORES_ITEMS = /^([lr]pushx?|sadd|pfadd)$/;

/** The fewest arguments that a command's method takes in any library, where that is more than its key. */
export const FEWEST_ARGUMENTS: [names: RegExp, count: number][] = [
  [/^(p?setex|hsetnx|[hz]incrby|l(range|trim|rem|set)|z(rev)?range(byscore)?|zcount|zremrangeby(score|rank))$/, 3],
  [/^(set(nx)?|append|getset|(in|de)crby|p?expire(at)?|h(get|del|exists|m?set|mget)|s(add|rem|ismember))$/, 2],
  [/^([lr]push|lindex|z(add|rem|score|rank)|publish|rename)$/, 2],
  [/^(del|unlink|exists|m?get|(in|de)cr|p?ttl|keys|hgetall|hkeys|smembers|[hl]len|[sz]card|[lrs]pop)$/, 1],
];

/** Where a client that refuses other values than strings does not turn a number into one: from which argument to which. */
export const NEEDS_TEXT: [names: RegExp, first: number, last: number][] = [
  [/^(sadd|srem|sismember|[lr]push|zrem|zscore|zrank|hget|hdel|publish)$/, 0, 1],
  [/^p?setex$/, 2, 2],
  [/^(get|del|exists|incr|hgetall|smembers)$/, 0, 0],
];

/** Everyday commands that have a capital in a library whose methods are in camel case. */
export const HAS_TWO_WORDS =
  /^(h(get(all)?|m?set|mget|del|incrby|keys)|[lr](push|pop)|l(range|len|trim|rem)|s(add|rem|members|ismember|card)|z(add|rem|range|score|card|incrby)|m[gs]et|p?setex|setnx|(in|de)crby|pexpire|flush(all|db))$/;

/** Calls that give a record, a list of records, or either. */
export const GIVES_OBJECT =
  /^(findOne|findOneBy|findUnique|findFirst|findById|findByPk|toObject|lean|fromEntries|hgetall)$/i;
export const GIVES_ARRAY = /^(findMany|findAll|toArray)$/;
/** The parts of a request that are objects, and the start of what a client sent in its body. */
export const REQUEST_PART = /^(req|request|ctx\.request)\.(query|params|headers|user|session)$|^req\.body$/;
export const REQUEST_BODY = /^(req|request|ctx\.request|c\.req)\.(body|json)\b/;
export const RECORD_FIELD = /^(id|email|[a-z]+Id)$/;
/** The name of a list of keys or members. */
export const LIST_NAME = /(^(keys|ids|members)|[a-z](Keys|Ids|Members))$/;
