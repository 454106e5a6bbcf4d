import type { Tree } from '@redislint/analysis';

const SCRIPT_FOLDER = /[\\/](scripts?|bin|cli|migrations?|seeds?)[\\/][^\\/]+$/;

/** Whether the file's folder shows that a person runs it, once, rather than a server for each request. */
export function isScript({ file }: Tree): boolean {
  return SCRIPT_FOLDER.test(file);
}
