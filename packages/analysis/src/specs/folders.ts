export type HandRun =
  'a hand-run script' | 'a seed' | 'a migration' | 'an example' | 'a test helper' | 'an old copy of a file';

/** Marks `index-old.ts` as a copy, if `index.ts` is next to it. */
export const OLD_COPY_SUFFIX = /[-_. ](old|bak|orig|copy)(?=\.\w+$)/i;

/** What a file's path within its project says of who runs it. */
export const HAND_RUN_PATHS: [RegExp, HandRun][] = [
  [/(^|\/)(test-?(kit|utils?|helpers?|support)|testing|fixtures)(\/|\.\w+$)/i, 'a test helper'],
  [/(^|\/)(examples?|samples?|playground)\//, 'an example'],
  [/(^|\/)(seeds?|seeders?)(\/|\.\w+$)|\.seed\.\w+$/, 'a seed'],
  [/(^|\/)(migrations?|migrate)(\/|\.\w+$)/, 'a migration'],
  [/(^|\/)(scripts?|cli|bench|benchmarks?)\//, 'a hand-run script'],
];
