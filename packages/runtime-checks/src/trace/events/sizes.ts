import { LARGE_BYTES } from './events.js';

/** The size of the largest argument, if that is past the limit. */
export function largeValue(args: readonly unknown[]): number | undefined {
  let largest = 0;
  for (const arg of args) {
    // node-redis queues whatever it is given, and rejects it later.
    if (typeof arg !== 'string' && !Buffer.isBuffer(arg)) continue;
    // A character takes at most three bytes for each of its UTF-16 units.
    if (arg.length * 3 > LARGE_BYTES) largest = Math.max(largest, Buffer.byteLength(arg));
  }
  return largest > LARGE_BYTES ? largest : undefined;
}

/** The bytes and the items in a reply, whichever way its client decoded it. */
export function measure(reply: unknown, size = { bytes: 0, items: 0 }): { bytes: number; items: number } {
  if (typeof reply !== 'object' || reply === null || ArrayBuffer.isView(reply)) {
    size.items++;
    if (typeof reply === 'string') size.bytes += Buffer.byteLength(reply);
    else if (ArrayBuffer.isView(reply)) size.bytes += reply.byteLength;
  } else {
    for (const item of Symbol.iterator in reply ? (reply as unknown[]) : Object.entries(reply)) measure(item, size);
  }
  return size;
}
