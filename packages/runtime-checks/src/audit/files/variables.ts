import { parseEnv } from 'node:util';
import { UNKNOWN_TEXT } from './conf-syntax.js';
import { readText } from './read.js';

export type Variables = Record<string, string | undefined>;

const REFERENCE = /\$(?:\$|([a-z_]\w*)|\{([a-z_]\w*)(?:(:?[-+?])((?:\$\{[^{}]*\}|[^{}])*))?\})/gi;

/** Fills in `$NAME`, `${NAME}` and `${NAME:-default}`, as Compose and a shell both do. */
export function interpolate(text: string, variables: Variables): string {
  return text.replace(REFERENCE, (_, bare?: string, braced?: string, operator = '', other = '') => {
    const name = bare ?? braced;
    if (name === undefined) return '$';
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
    const isSet = operator.startsWith(':') ? Boolean(value) : value !== undefined;
    if (operator.endsWith('+')) return isSet ? interpolate(other, variables) : '';
    if (!isSet && operator.endsWith('-')) return interpolate(other, variables);
    // Where the file is really used the variable will be set, to something that cannot be known here.
    return isSet ? (value as string) : UNKNOWN_TEXT;
  });
}

export function variablesIn(file: string): Variables | undefined {
  const text = readText(file);
  return text === undefined ? undefined : (parseEnv(text) as Variables);
}
