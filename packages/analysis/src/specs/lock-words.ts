// What the words of a key or a function say about locks and races. Each matches one lowercase word.

export const LOCK_WORD = /^(locks?|locked|locker|locking|unlock|mutex|lease|leader|semaphore)$/;
/** Those of them that can hardly be a state, as `locked` and `leader` can. */
export const MUTEX_WORD = /^(lock|mutex)$/;
export const RELEASE_WORD = /^(release|unlock)$/;
/** Clearing locks that others hold is what an operator's tool is for. */
export const FORCE_WORD = /^(force|reset|purge|break|stale)$/;
export const EXCLUDING_WORD = /^(redlocks?|acquire|exclusive|exclusively|synchronized)$/;
/** A call with such a word does something with a lock other than take it. */
export const LOCK_USE_WORD = /^(release|unlock|is|has|key|name|extend|renew|refresh|exists?)$/;
export const BUSY_WORD = /^(running|busy)$/;
/** A lock that keeps a person out, and which nobody holds. */
export const LOCKOUT_WORD = /^(lockout|login|signin|account|attempts?|failed|ban(ned)?|block(ed)?|password|pin|otp)$/;
/** A counter or set of the work that is going on. */
export const SLOT_WORD = /^(concurren(t|cy)|semaphore|slots?|inflight|flight|running|processing|busy)$/;

/** Whole names. */
export const TAKES_LOCK = /^(try)?(acquire|obtain|take|claim)/i;
export const WAITS = /^(sleep|delay|wait|pause|setTimeout|setImmediate)$/;
/** Methods of a Map or a client that is merely named after locks. */
export const PLAIN_METHOD = /^(get|set|del|delete|exists|eval)$/;
