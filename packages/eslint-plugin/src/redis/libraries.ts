export const LIBRARY_NAMES = ['ioredis', 'iovalkey', 'node-redis', 'upstash'] as const;
export type LibraryName = (typeof LIBRARY_NAMES)[number];
