// What names say about a cache. `_WORD`s match one lowercase word, and the others a whole name.

/** The commands that look for an entry, and those that store one. */
export const LOOKS_UP = /^(get|getex|hget|hgetall|smembers|lrange|exists|hexists)$/;
export const STORES_ENTRY = /^(set|setex|psetex|setnx|hset|hmset|sadd|rpush|lpush)$/;

export const SINGLE_FLIGHT = /(in|single)_?flight|dedup|coalesc|memoi[sz]e/i;
export const PROMISE_MAP = /(in|single)_?flight|^_?pending|promises$|dedup|ongoing|in_?progress/i;
export const SERVES_STALE = /stale|revalidat|swr/i;
export const INVALIDATES = /invalidat|evict|purge|bust|(clear|delete|remove|reset|refresh|expire|update|sync)\w*cache/i;

/** A column that only keeps track of use, which nobody needs to see at once. */
export const BOOKKEEPING_COLUMN = /^last(?!_?[nN]ame)[A-Z_]|(At|_at|[cC]ount|[vV]iews|[cC]licks|[uU]sage)$/;
/** Reads that give a number or a yes or no, and those that give one row. */
export const SUMS_UP = /count|exists?|aggregate|groupBy|^(sum|av|min|max)/i;
export const READS_ONE_ROW = /Unique|First|One|ById|^first$/;
/** The method whose callback is one transaction of a database. */
export const TRANSACTION = /^(\$?transaction|withTransaction)$/;

/** In the text of a query. */
export const OLDER_THAN = /[a-z](At|_at)\b\W{1,8}(lte?|LessThan\w*)\b|[a-z](At|_at)', '<|\blte?\(\w+\.\w+At\b/;
/** In a shell command. */
export const RUNS_CLI = /\b(redis|valkey)-cli\b/;

/** The last word of an input that picks the data. A connection, a logger or a credential only helps to fetch it. */
export const SELECTING_WORD =
  /^(ids?|uuid|slug|url|uri|path|email|username|domain|host|hostname|user|tenant|team|workspace|org|organization|account|role|locale|lang|language|currency|country|region|timezone|page|limit|offset|cursor|skip|take|size|query|q|search|term|filters?|sort|order|category|status|type|from|to|date|period|range|version|symbol|city|address)$/;
/** The last two words of an id that only says which call this is, and of the address of a service. */
export const PICKS_NOTHING = /\b((request|req|trace|span|correlation|job|log|client) id|(base|api|app|server) url)$/;
/** The last two words of the address at which a tenant's records are served. */
export const OWNERS_ADDRESS = /\b(team|tenant|org|organization|workspace) (url|domain|host)$/;
/** Something to load with, whose properties are tables or settings. */
export const HANDLE_WORD =
  /^(prisma|db|database|tx|trx|client|sdk|api|models|repos?|repositories|services?|config|env|schema|tables|sequelize)$/;
/** A path to the address of a request, which has its parameters and its query. */
export const WHOLE_REQUEST = /\b(req|request|ctx)\.(url|originalUrl|href|nextUrl)(\.(href|search|searchParams))?$/;
/** A path to a request's query however it is read, or to the parameter of it that the group names. */
export const REQUEST_QUERY =
  /\b(?:req|request|ctx)\.(?:\w+\.)?(?<!body\.)(?:query|querystring|searchParams|(?<=[uU]rl\.)search)(?:\.([^.]+)|$)/;
/** An option for a callback that runs once the work beside it is done. */
export const FOLLOWS_WORK = /^(on(Success|Settled|Completed?|Done|Finish(ed)?|Commit)|after[A-Z]\w*|finally)$/;
/** A path to the part of a request's address that has the route's parameters, and one to such a parameter. */
export const REQUEST_PATH = /\.(path|pathname)$/;
export const ROUTE_PARAMETER = /\.params?\./;
/** A word for what a query compares with that is the same for all callers: the time, or a table of operators. */
export const SHARED_FILTER_WORD = /^(now|today|op)$/;
/** The last word of an object whose properties have nothing to do with each other, as a record's do. */
export const BAG_WORD =
  /^(req|request|ctx|context|c|event|params?|query|body|input|args|options|opts|props|dto|filters?)$/;

export const GIVES_FALSY = /^(count|exists)|Count$|^(is|has|can)[A-Z]/;
/** In a file whose client may give replies as bytes. */
export const ASKS_FOR_BYTES = /typeMapping|return_?buffers|detect_buffers/i;
export const DATE_METHOD =
  /^(get(Time|(UTC)?(FullYear|Month|Date|Day|Hours|Minutes))|to(ISO|UTC|Date|LocaleDate|LocaleTime)String)$/;
/** A variable that holds who is asking. */
export const CALLER_WORD = /^(session|user|auth|viewer|actor|tenant)$/;
