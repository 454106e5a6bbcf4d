import type { Dialect } from './libraries.js';

/** What it takes to read and print a dialect's writes. A dialect with no row gets findings, but no fixes. */
export interface Spelling {
  /** What a message calls it, where that is not the library's name. */
  title?: string;
  hasCamelCase?: boolean;
  /** The versions whose SETNX answers a boolean. */
  booleanSetnxIn?: string;
  /** The versions that have a method for GETDEL. Those below 1 in ioredis's row are iovalkey's. */
  getDelIn?: string;
  /** It types the reply of SET with GET more widely than that of GETSET. */
  widensSetGet?: boolean;
  /** The arguments of a raw command must be strings. */
  takesRawText?: boolean;
  /** SET drops a TTL that is a string, in silence. */
  dropsTextTtl?: boolean;
  /** It sends `undefined` as an empty word. */
  sendsEmptyWords?: boolean;
  /** It stores any value as JSON by itself. */
  serializes?: boolean;
  /** The service behind it takes keys of any slots in one command. */
  hidesSlots?: boolean;
  /** The versions whose Cluster client sends DEL, MGET and their like to each slot by itself. */
  splitsBySlotIn?: string;
}

export const SPELLINGS: Partial<Record<Dialect, Spelling>> = {
  ioredis: { getDelIn: '>=5.0.0 || <1', sendsEmptyWords: true },
  'node-redis': {
    getDelIn: '>=4.0.0',
    hasCamelCase: true,
    booleanSetnxIn: '<5.0.0',
    takesRawText: true,
    splitsBySlotIn: '>=6.2.0',
  },
  upstash: {
    getDelIn: '>=1.22.0',
    title: 'Upstash',
    widensSetGet: true,
    dropsTextTtl: true,
    serializes: true,
    hidesSlots: true,
  },
};

export function spellingOf({ dialect }: { dialect?: Dialect }): Spelling {
  return (dialect && SPELLINGS[dialect]) ?? {};
}

export const SET_OPTIONS_EXAMPLE = {
  words: "'EX', 60, 'NX'",
  upper: '{ EX: 60, NX: true }',
  lower: '{ ex: 60, nx: true }',
  named: "{ expiry: { type: TimeUnit.Seconds, count: 60 }, conditionalSet: 'onlyIfDoesNotExist' }",
};
