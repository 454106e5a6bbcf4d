import type { Dialect } from './libraries.js';

/** What a dialect makes of arguments and replies. A version range holds where the client is surely in it. */
export interface ReplyStyle {
  /** `exec` resolves with an `[error, value]` pair for each command, also when they fail. */
  execGivesPairs?: boolean;
  /** It parses stored JSON, unless this option of the client is false. */
  parsesUnless?: string;
  /** With this option of the client, integers come as text. */
  textNumbersOption?: string;
  /** What HGETALL gives for a missing key. */
  missingHash?: 'empty' | 'null';
  /** A stream's entries come as an object, by id. */
  entriesById?: boolean;
  /** The versions that answer SISMEMBER and the like with a boolean, and those that answer with 0 or 1. */
  booleansIn?: string;
  flagsAsNumbersIn?: string;
  /** The versions whose scan cursor is a string or a number, and those that throw when given a number. */
  textCursorIn?: string;
  numberCursorIn?: string;
  refusesNumberCursorIn?: string;
  /** How an object of scan options spells the pattern. */
  matchOption?: string;
  /** The versions whose scan iterators give single keys, and those that give pages. */
  iteratesKeysIn?: string;
  iteratesPagesIn?: string;
  /** What becomes of an argument that is not a string: `String(value)`, a TypeError, or JSON. */
  nonStrings?: 'stringified' | 'refused' | 'serialised';
  /** A method's arguments are the server's own, with arrays flattened. */
  takesWords?: boolean;
  /** How DEL, SADD and the like take several items, where only one way works. */
  takesItemsAs?: 'array' | 'spread';
  /** How EVAL takes its keys: after a count, in an object, or as a list. */
  scriptKeys?: 'counted' | 'object' | 'list';
  /** The property that holds the member, where ZADD takes objects with a `score`. */
  memberProperty?: string;
  /** How its methods are spelled. */
  methodCase?: 'lower' | 'camel';
  /** The versions that take callbacks and flat arguments, and give no promises. The rest of the row is not about them. */
  callbacksIn?: string;
}

export const REPLY_STYLES: Partial<Record<Dialect, ReplyStyle>> = {
  ioredis: {
    execGivesPairs: true,
    textNumbersOption: 'stringNumbers',
    missingHash: 'empty',
    flagsAsNumbersIn: '*',
    textCursorIn: '*',
    matchOption: 'match',
    iteratesPagesIn: '*',
    nonStrings: 'stringified',
    takesWords: true,
    scriptKeys: 'counted',
    methodCase: 'lower',
  },
  'node-redis': {
    missingHash: 'empty',
    booleansIn: '4.x',
    flagsAsNumbersIn: '>=5.0.0',
    textCursorIn: '>=5.0.0',
    numberCursorIn: '4.x',
    refusesNumberCursorIn: '>=5.0.0',
    matchOption: 'MATCH',
    iteratesKeysIn: '<5.0.0',
    iteratesPagesIn: '>=5.0.0',
    nonStrings: 'refused',
    takesItemsAs: 'array',
    scriptKeys: 'object',
    memberProperty: 'value',
    methodCase: 'camel',
    callbacksIn: '<4.0.0',
  },
  upstash: {
    parsesUnless: 'automaticDeserialization',
    missingHash: 'null',
    entriesById: true,
    flagsAsNumbersIn: '*',
    // Early versions parsed the cursor like any other reply.
    textCursorIn: '>=1.32.0',
    matchOption: 'match',
    nonStrings: 'serialised',
    takesItemsAs: 'spread',
    scriptKeys: 'list',
    memberProperty: 'member',
    methodCase: 'lower',
  },
};

/** Commands by what they reply with. */
export const REPLIES = {
  /** One stored value, and several. */
  value: /^(get|getdel|getex|getset|hget|lindex|[lrs]pop|lmove|srandmember)$/,
  values: /^(mget|lrange|smembers|hvals|zrange|hgetall|hmget)$/,
  text: /^(get|hget|getdel)$/,
  /** A list that is empty when nothing is there. */
  list: /^(keys|smembers|hkeys|hvals|lrange|z(rev)?range(byscore|bylex)?|x(rev)?range|sinter|sunion|sdiff)$/,
  flag: /^(h?setnx|sismember|hexists|p?expire)$/,
  count: /^(exists|del|unlink|h?incr(by)?|decr(by)?|sadd|srem|[hlx]len|[sz]card|zcount|p?ttl)$/,
  /** From 0, or null for a missing member. */
  position: /^(lpos|z(rev)?rank)$/,
};

/** The commands whose reply tells an empty collection from one with members. */
export const TELLS_SIZE = /^(exists|[hl]len|[sz]card)$/;

/** The commands that no type of their key makes fail. */
export const TAKES_ANY_TYPE = /^(set|p?setex|del|unlink|p?expire|publish)$/;

/** The names that a scan's page goes by in its reply. */
export const PAGE_FIELDS = ['1', 'keys', 'members', 'entries', 'tuples', 'fields'];

/** What of a collection a use can need. */
export type Need = 'size' | 'member' | 'rank' | 'field' | 'element' | 'slice';

/** For each command that can fetch a whole collection, those that give only what is needed. */
export const NARROWER: Record<string, Partial<Record<Need, string>> | undefined> = {
  smembers: { size: 'sCard', member: 'sIsMember', element: 'sRandMember' },
  hgetall: { size: 'hLen', member: 'hExists', field: 'hGet' },
  hkeys: { size: 'hLen', member: 'hExists' },
  hvals: { size: 'hLen' },
  lrange: { size: 'lLen', member: 'lPos', element: 'lIndex', slice: 'lRange with that range' },
  zrange: {
    size: 'zCard',
    member: 'zScore',
    rank: 'zRank or zRevRank',
    element: 'zRange with that range',
    slice: 'zRange with that range',
  },
  zrevrange: {
    size: 'zCard',
    member: 'zScore',
    rank: 'zRevRank',
    element: 'zRevRange with that range',
    slice: 'zRevRange with that range',
  },
  zrangebyscore: { size: 'zCount' },
  xrange: { size: 'xLen', element: 'xRange or xRevRange with COUNT' },
  xrevrange: { size: 'xLen', element: 'xRange or xRevRange with COUNT' },
};

/** The whole name of a logger, or of a function that reports to one. */
export const LOGGER =
  /^(console|debug|_*log|\w*[lL]ogger|log[A-Z]\w*|Sentry|(capture|trace|report)(Exception|Error|Failure))$/;

/** The whole name of a flag that says that something was there before. */
export const WAS_THERE = /^(is|was|has)?(already\w*|(de)?dup(licated?|e)?|exists|existed|seen)$/i;
/** Words for a secret that is made of digits. */
export const DIGITS_WORD = /^(otp|totp|pin|passcode|2fa|mfa)$/;
export const SAMPLE_WORD = /^(samples?|sampled|peek|probe|preview|random)$/;
/** A command that acknowledges a stream's entries, or a word in the name of a function that does. */
export const ACKNOWLEDGES = /^(x?ack|xackdel|acknowledge)$/;
