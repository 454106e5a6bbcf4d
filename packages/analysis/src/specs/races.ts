// Commands by the part that they play in a race, and the words that tell a race which matters from one that does not.

export const REPLACES = /^(set|setex|psetex|getset|hset|hmset|zadd|lset)$/;
export const ADDS = /^(h?incr\w*|decr\w*|zincrby|zadd|sadd|[lr]push|hset|xadd)$/;
export const COUNTS =
  /^(get|mget|hget|hmget|hgetall|zscore|zcard|zcount|scard|llen|hlen|xlen|zrange\w*|lrange|smembers)$/;
export const ASKS_IF_PRESENT = /^(get|exists|p?ttl|hget|hexists|sismember|zscore)$/;
export const READS_ALL = /^(lrange|smembers|hgetall|hvals|zrange)$/;
export const READS_ONE_PART = /^(hget|hexists|sismember|zscore)$/;
/** Their reply is what is left in a counter or a collection. */
export const TELLS_REMAINDER = /^(decr(by)?|incrby|scard|zcard|llen|hlen)$/;
/** Their reply says whether it was this caller that changed something. */
export const TELLS_WINNER = /^(del|unlink|hdel|[slz]rem|sadd|getset)$/;
/** They remove what they return, and put it nowhere else. */
export const DROPS_ITEMS = /^(b?[lr]pop|b?lmpop|spop|b?zpop(min|max)|b?zmpop)$/;

/** The read of a field or member, by the command that removes it. */
export const READ_OF_PART: Record<string, string | undefined> = { hdel: 'hget', srem: 'sismember' };
/** The reads that look at a queue's next items, by the command that then removes them. */
export const PEEKS: Record<string, RegExp | undefined> = {
  zrem: /^z(rev)?range(byscore)?$/,
  zremrangebyscore: /^zrange(byscore)?$/,
  srem: /^srandmember$/,
  lrem: /^lindex$/,
};
/** The form of a write that also checks that nothing was there. */
export const CLAIMS: Record<string, string | undefined> = {
  sadd: 'SADD',
  zadd: 'ZADD with NX',
  hset: 'HSETNX',
  hmset: 'HSETNX',
};
/** What gives a slot back, by the command that takes it. */
export const FREES_SLOT: Record<string, string | undefined> = {
  incr: 'decr',
  incrby: 'decrby',
  sadd: 'srem',
  zadd: 'zrem',
};

export const FILL_WORD = /^(cached?|caching|memo\w*|warm\w*|prime|preload|prefetch)$/;
export const CLEAN_UP_WORD =
  /^(del|delete|remove|revoke|logout|signout|clear|clean|cleanup|invalidate|destroy|purge|evict|cancel|expire|expired|prune|disconnect|unregister|close|end|stop|bust|forget|drop|health|probe)$/;
export const UNIQUE_WORD = /^(random|uuid\w*|nanoid|ulid|cuid|v4)$/;
export const STEP_WORD = /^(cleanup|migrations?|migrated|backfill(ed)?|seed(ed)?)$/;
export const ADMIN_WORD = /^(admin|superadmin|backoffice)$/;
export const DISCARD_WORD = /^(expire[sd]?|expiry|stale|invalid|corrupt\w*|attempts?|version|now|error|err)$/;
/** Counts that a success resets. */
export const RESET_WORD = /^(fail|fails|failures|attempts|retries)$/;
export const ONE_TIME_WORD =
  /^(token|otp|code|nonce|state|challenge|ticket|invite|secret|once|consume|redeem|take|pop|claim|flush|drain)$/;
/** A key with one of these and a word of the next kind is a proof that is good for one sign-in. */
export const PROOF_WORD = /^(state|nonce|otp|challenge|verifier|pkce|magic)$/;
export const SIGN_IN_WORD = /^(o?auth|oidc|sso|saml|login|signin|callback|exchange|verify|webauthn|passkey)$/;
export const WORK_QUEUE_WORD =
  /^(\w*queues?|jobs?|tasks?|delayed|scheduled?|due|retry|retries|reminders?|timers?|outbox|waiting|pool)$/;
/** Work that only renews a copy, and so can be done twice or once less. */
export const RENEWAL_WORD =
  /^(cached?|warm\w*|rebuild|recompute|recalc\w*|reindex|revalidate|refresh|fetch|rank(ing)?s?|leaderboard|stampede)$/;
/** Renewing one of these can use up the old one. */
export const CREDENTIAL_WORD = /^(tokens?|o?auth|credentials?|sessions?)$/;
export const NOTICE_WORD = /^(notify|notifications?|notice|alert|warn|warning|log)$/;
export const CHANCE_WORD = /^(random|chance|probability)$/;
export const THROTTLE_WORD = /^(cd|cooldown|throttle|rate|ratelimit|limit|debounce)$/;
/** Work that must not be done twice. */
export const VALUE_WORD =
  /^(rewards?|pay|payments?|payouts?|balance|credits?|charge|grant|inventory|coins?|refund|transfer|withdraw|bonus|claim|sms|otp)$/;
