import { createRequire } from 'node:module';

/** For dependencies that most runs never need, where the caller cannot await an import. */
export const lazyRequire = createRequire(import.meta.url);
