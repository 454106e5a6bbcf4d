import type { Context } from '../engine/context.js';

export function fits({ style }: Context, line: string): boolean {
  return !line.includes('\n') && line.length <= style.width;
}
