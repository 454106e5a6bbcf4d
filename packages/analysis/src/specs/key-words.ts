// What the words of a key, or of the code around it, say that it is for. Each matches one lowercase word.

export const TTL_WORD = /^(ttl|expire|expires|expiry|expiration|touch)$/;
export const CACHE_WORD = /^(cache[ds]?|caching|memo|memoi[sz]ed?)$/;
/** One fixed key with such a word is meant to last. */
export const LASTING_WORD =
  /^(config|configuration|settings?|system|state|version|schema|flags?|features?|enabled|cursor|checkpoint|watermark|last|heartbeat|maintenance)$/;
export const MIGRATION_WORD = /^migrat(e|ed|ions?)$/;
/** Things that are made without end and are soon over. */
export const PASSING_WORD =
  /^(sessions?|sess|sockets?|requests?|req|tmp|temp|otp|nonce|captcha|ratelimit|throttle|attempts?|cooldown|imports?|uploads?|idempotency|dedupe?)$/;
/** A key that holds its user back for as long as it is there. */
export const BLOCKING_WORD = /^(block(ed|ing)?|lock(ed)?|busy|processing|running|progress|cooldown|mutex|inflight)$/;
/** "No TTL" alone may just as well describe the bug. */
export const LASTING_COMMENT =
  /\bpermanent\b|meant to (last|stay|persist)|(must|should) (never|not) expire|^(?=[^]*\b(ttl|expir))[^]*(on purpose|by design|intentional|deliberate)/i;
export const DOUBT_COMMENT = /\b(todo|fixme|bug)\b/i;
export const STORING_WORD = /^(set|setex|put|write|save|store|cached?|add|remember)$/;
