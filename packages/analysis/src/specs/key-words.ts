// What the words of a key, or of the code around it, say that it is for. Each matches one lowercase word.

export const TTL_WORD = /^(ttl|expire|expires|expiry|expiration|touch)$/;
export const CACHE_WORD = /^(cache[ds]?|caching|memo|memoi[sz]ed?)$/;
/** One fixed key with such a word is meant to last. */
export const LASTING_WORD =
  /^(config|configuration|settings?|system|state|version|schema|flags?|features?|enabled|cursor|checkpoint|watermark|last|heartbeat|maintenance)$/;
/** An amount that is kept up to date for good. */
export const TOTAL_WORD = /^(balances?|wallets?|credits?|coins?|points|stock|inventory|totals?|scores?)$/;
export const MIGRATION_WORD = /^migrat(e|ed|ions?)$/;
/** Things that are made without end and are soon over. */
export const PASSING_WORD =
  /^(sessions?|sess|sockets?|requests?|req|tmp|temp|otp|nonce|captcha|ratelimit|throttle|attempts?|cooldown|imports?|uploads?|idempotency|dedupe?)$/;
/** A key that holds its user back for as long as it is there. */
export const BLOCKING_WORD = /^(block(ed|ing)?|lock(ed)?|busy|processing|running|progress|cooldown|mutex|inflight)$/;
/** "No TTL" alone may just as well describe the bug. */
export const LASTING_COMMENT =
  /\bpermanent\b|persists? (indefinitely|for ?ever)|meant to (last|stay|persist)|(must|should) (never|not) expire|^(?=[^]*\b(ttl|expir))[^]*(on purpose|by design|intentional|deliberate)/i;
export const DOUBT_COMMENT = /\b(todo|fixme|bug)\b/i;
export const STORING_WORD = /^(set|setex|put|write|save|store|cached?|add|remember)$/;

/** A run-time part of a key that may hold separators or a hash tag of its own. */
export const STRUCTURE_WORD = /^(prefix|namespace|ns|base|tag|hashtag|slot|root)$/;
/** The last word of a name for something that picks one record, and is no key by itself. */
export const IDENTIFIER_WORD = /^(id|email|username|ip|uuid|slug|token|sku|domain|phone)$/;
/** The first word of a name that has an opposite, as `fromId` has `toId`. */
export const ONE_OF_TWO_WORD = /^(from|to|source|target|dest|sender|recipient|receiver|old|new)$/;
export const PATTERN_WORD = /^(pattern|glob|wildcard)$/;
export const LEGACY_WORD = /^(legacy|old|deprecated|previous|prev|compat|fallback|migrat\w+|cleanup|obsolete)$/;
export const REPLICA_WORD = /^(read|reader|readonly|ro|replicas?|slave|source|target|dest|destination)$/;

export const QUEUE_WORD =
  /^(queues?|queued|enqueue|jobs?|tasks?|pending|outbox|buffer|staging|delayed|scheduled?|retry|work|todo)$/;
export const SURELY_QUEUE_WORD = /^(queue|buffer)$/;
export const LOG_WORD =
  /^(logs?|logger|history|audit|recent|latest|feed|timeline|activity|activities|trail|journal|dlq|dead|errors|metrics|samples|analytics|telemetry|readings|chat|transcript)$/;
/** One list of these for everyone is a queue, and one for each user or room is a log. */
export const OWN_LOG_WORD = /^(messages|notifications|events|comments|views|visits|clicks|searches|logins)$/;

/** A counter that is held against a limit, and a set of who is there now. */
export const LIMIT_WORD = /^(ratelimit\w*|limits?|limiter|throttle[dr]?|quota|rl|concurrency|concurrent|inflight)$/;
export const PRESENCE_WORD = /^(live|online|presence|present|visitors|viewers|typing)$/;
/** The same in a key's pattern, where nothing else shows it: `live` and `online` are also said of shops and payments. */
export const WHO_IS_ONLINE = /presence|typing|viewers|(^|:)online(:|$|.?(users|members|players))/i;
/** Counters that are meant to go on for as long as the trouble does. */
export const STREAK_WORD = /^(fail\w*|errors?|lockout|strikes?|violations?|consecutive|streak|retry|retries|backoff)$/;
/** A part of a key that moves on with the clock. */
export const PERIOD_WORD =
  /^(date|now|time|timestamp|ts|window|bucket|slot|period|epoch|second|minute|hour|day|today|week|month|year)s?$/;
/** By the whole name of a call. */
export const MAKES_SOMETHING_NEW =
  /^(create|insert|register|random|uuid|v4|nanoid|now|getTime|toISOString)(?![a-uw-z])/;
export const REPEATING_WORD = /^(heartbeat|keepalive|ping)$/;
