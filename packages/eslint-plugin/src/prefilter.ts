import { MENTION } from '@redislint/analysis';
import type { Config } from './config/config.js';
import { commandNameOf, EVERYDAY_METHOD } from './model/commands.js';

const METHOD_CALL = /\.([A-Za-z_]+)!?\s*(?:\?\.)?[(<]/g;

/** Methods that give a client away although they are not commands. */
const CLIENT_METHOD = /^(pipeline|multi|duplicate|quit|sendCommand|defineCommand)$/;
const RAW_CALL = /\.(call|callBuffer|send_command|exec)\(\s*\[?\s*['"`][A-Za-z]+['"`]|\[['"`](keys|set|del)['"`]\]\(/;

const EVERYDAY_RECEIVER = /^(Object|Reflect|console|searchParams|headers|cookies|formData)$/;
const COLLECTION = /^\s*(new\s+)?((Readonly|Weak)?Map|URLSearchParams|Headers|FormData)\s*[<(,;)=\n]/;

const commandShaped = new Map<string, boolean>();

function isCommandShaped(method: string): boolean {
  let shaped = commandShaped.get(method);
  if (shaped === undefined) commandShaped.set(method, (shaped = CLIENT_METHOD.test(method) || !!commandNameOf(method)));
  return shaped;
}

/** Whether every place that gives a name a type or a value makes it a built-in collection. */
function isCollection(text: string, name: string): boolean {
  const escaped = name.replaceAll('$', '\\$');
  if (new RegExp(`\\bimport\\b[^'"\`;]{0,2000}\\b${escaped}\\b`).test(text)) return false;
  const definitions = [
    ...text.matchAll(new RegExp(`(?<![\\w$])${escaped}\\??\\s*(?::|=(?![=>{]))(?=([^]{0,40}))`, 'g')),
  ];
  return definitions.length > 0 && definitions.every(([, rest = '']) => COLLECTION.test(rest));
}

/**
 * Whether a file can have a finding, judged from its text alone. Most cannot, and are never parsed.
 * A file that does not mention Redis needs an import to bring it a client, and a call that could be a command.
 */
export function mayUseRedis(text: string, config: Config): boolean {
  if (MENTION.test(text) || config.clients?.some(({ module }) => text.includes(module))) return true;
  if (!/\b(import|require)\b/.test(text)) return false;
  const collections = new Set<string>();
  for (const { 0: call, 1: method = '', index } of text.matchAll(METHOD_CALL)) {
    if (!isCommandShaped(method)) continue;
    const before = text.slice(Math.max(0, index - 80), index);
    if ((EVERYDAY_METHOD.test(method) || /^(select|watch)$/.test(method)) && !/\bawait\s+[\w$.!?]+$/.test(before))
      continue;
    if (/^(keys|get|watch)$/.test(method) && text[index + call.length] === ')') continue;
    const receiver = /(?<![\w$])[\w$]+(?=[!?]?\s*$)/.exec(before)?.[0];
    if (!receiver) return true;
    if (EVERYDAY_RECEIVER.test(receiver) || collections.has(receiver)) continue;
    // Each look at a name reads the whole text, and parsing is quicker than many of those.
    if (collections.size > 20 || !isCollection(text, receiver)) return true;
    collections.add(receiver);
  }
  return RAW_CALL.test(text);
}
