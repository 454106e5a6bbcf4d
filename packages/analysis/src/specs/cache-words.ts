// What names say about a cache. `_WORD`s match one lowercase word, and the others a whole name.

/** The commands that look for an entry, and those that store one. */
export const LOOKS_UP = /^(get|getex|hget|hgetall|smembers|lrange|exists|hexists)$/;
export const STORES_ENTRY = /^(set|setex|psetex|setnx|hset|hmset|sadd|rpush|lpush)$/;

export const SINGLE_FLIGHT = /(in|single)_?flight|dedup|coalesc|memoi[sz]e/i;
export const PROMISE_MAP = /(in|single)_?flight|^_?pending|promises$|dedup|ongoing|in_?progress/i;
export const SERVES_STALE = /stale|revalidat|swr/i;
export const INVALIDATES = /invalidat|evict|purge|bust|(clear|delete|remove|reset|refresh|expire|update|sync)\w*cache/i;

/** The last word of an input that picks the data. A connection, a logger or a credential only helps to fetch it. */
export const SELECTING_WORD =
  /^(ids?|uuid|slug|url|uri|path|email|username|domain|host|hostname|user|tenant|team|workspace|org|organization|account|role|locale|lang|language|currency|country|region|timezone|page|limit|offset|cursor|skip|take|size|query|q|search|term|filters?|sort|order|category|status|type|from|to|date|period|range|version|symbol|city|address)$/;
/** An id that only says which call this is. */
export const TRACING_WORD = /^(request|req|trace|span|correlation|job|log|client)$/;
/** The last word of an object whose properties have nothing to do with each other, as a record's do. */
export const BAG_WORD =
  /^(req|request|ctx|context|c|event|params|query|body|input|args|options|opts|props|dto|filters?)$/;

export const GIVES_FALSY = /^(count|exists)|Count$|^(is|has|can)[A-Z]/;
export const DATE_FIELD = /[a-z](At|_at|Date|_date)$|^date$/;
export const DATE_METHOD =
  /^(get(Time|(UTC)?(FullYear|Month|Date|Day|Hours|Minutes))|to(ISO|UTC|Date|LocaleDate|LocaleTime)String)$/;
