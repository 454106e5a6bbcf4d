// Words in names that the analysis goes by. Each is matched against the lowercase words of a name, one at a time.

/** A parameter that leaves the key, the TTL, the script or the client to the caller. */
export const PASSED_ON_WORD =
  /^(k|keys?|prefix|pattern|name|channel|stream|ttl|expire|expires|expiry|expiration|seconds|ms|duration|script|lua|redis|pipeline|multi)$/;

/** A whole name: a function that keeps its callback for later. */
export const DEFERS_ITS_CALLBACK =
  /^(on|once|addListener|addEventListener|setTimeout|setInterval|setImmediate|p?subscribe|pSubscribe)$/;

/** Whole names of calls that give back what they are given, in another form or in other groups. */
export const KEEPS_VALUE =
  /^(Number|String|Boolean|BigInt|Set|from|all|resolve|structuredClone|toString|catch|flat)$|parse|serialize|stringify|(de|en)(code|crypt)/i;
export const REGROUPS = /^(filter|concat|sort|toSorted|reverse|splice|values|entries|chunk|uniq)$/i;
export const CONVERTS_PROMISE = /^(then|catch|all|resolve)$/;

/** Whole names: methods of lists, text, dates, promises and loggers that no client has, and hardly any wrapper. */
export const BUILT_IN_METHOD =
  /^(map|flatMap|flat|filter|forEach|reduce|some|every|findIndex|indexOf|includes|join|slice|splice|concat|split|replace|replaceAll|trim|startsWith|endsWith|to(String|Fixed|JSON|ISOString|LowerCase|UpperCase)|getTime|then|catch|finally|json|status|log|warn|error)$/;

/** Part of the name of a function whose result is worth looking up, even in a file that has nothing to do with Redis. */
export const MAY_GIVE_CLIENT = /redis|valkey|client|connect|singleton|once|memo|lazy/i;
