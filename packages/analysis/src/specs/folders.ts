export type HandRun = 'a hand-run script' | 'a seed' | 'a migration' | 'an example' | 'a test helper';

/** What a file's path within its project says of who runs it. */
export const HAND_RUN_PATHS: [RegExp, HandRun][] = [
  [/(^|\/)(test-?(kit|utils?|helpers?|support)|testing|fixtures)(\/|\.\w+$)/i, 'a test helper'],
  [/(^|\/)(examples?|samples?|playground)\//, 'an example'],
  [/(^|\/)(seeds?|seeders?)(\/|\.\w+$)|\.seed\.\w+$/, 'a seed'],
  [/(^|\/)(migrations?|migrate)(\/|\.\w+$)/, 'a migration'],
  [/(^|\/)(scripts?|cli|bench|benchmarks?)\//, 'a hand-run script'],
];
