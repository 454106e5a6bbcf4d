// Importing this adds the matchers to Vitest's `expect`, and their types to its own.
import { expect } from 'vitest';
import { type RedisMatchers, redisMatchers } from './matchers.js';
import { watchExpiries } from './record.js';

export { startRedis } from '../server/start.js';
export { record, type Recording, startRecording } from './record.js';

declare module 'vitest' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-explicit-any -- it must repeat Vitest's declaration
  interface Matchers<T = any> extends RedisMatchers<T> {}
}

expect.extend(redisMatchers);
watchExpiries();
