import type { Config } from './config/config.js';
import { commandNameOf } from './model/commands.js';

const MENTION = /redis|valkey|@vercel\/kv/i;
const METHOD_CALL = /\.([A-Za-z_]+)\s*[(<]/g;

/** Whether a file can have a finding, judged from its text alone. Most files cannot, and are never parsed. */
export function mayUseRedis(text: string, config: Config): boolean {
  if (MENTION.test(text) || config.clients?.some(({ module }) => text.includes(module))) return true;
  for (const [, method = ''] of text.matchAll(METHOD_CALL)) if (commandNameOf(method)) return true;
  return false;
}
