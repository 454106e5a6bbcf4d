import { parseEnv } from 'node:util';
import { readText, withoutMark } from './read.js';

export type Variables = Record<string, string | undefined>;

/** Stands in an argument for text that is decided when the server starts. */
export const UNKNOWN_TEXT = '\uFFFC';
/** For a variable that is not set, its name follows, and then whether the server gets an empty argument for it. */
const [EMPTY, UNSURE] = ['\uFFFA', '\uFFFB'];
const UNSET = /\uFFFC(\w+)[\uFFFA\uFFFB]/g;

const REFERENCE = /\$(?:\$|([a-z_]\w*)|\{([a-z_]\w*)(?:(:?[-+?])((?:\$\{[^{}]*\}|[^{}])*))?\})/gi;

export const unsetVariable = (name: string): string => UNKNOWN_TEXT + name + EMPTY;

/** For where a variable that is not set leads to something other than an empty argument. */
export const notAsEmpty = (text: string): string => text.replaceAll(EMPTY, UNSURE);

export const isWhollyUnknown = (text: string): boolean => /^\uFFFC+$/.test(text.replace(UNSET, UNKNOWN_TEXT));

/** The variable that a text consists of, if that is not set. */
export function unsetIn(text: string): { name: string; isEmpty: boolean } | undefined {
  const [match] = text.replace(UNSET, '') === '' ? text.matchAll(UNSET) : [];
  return match && { name: match[1] ?? '', isEmpty: !text.includes(UNSURE) };
}

/** Text as a message shows it. */
export const spelledOut = (text: string): string => text.replace(UNSET, '$${$1}').replaceAll(UNKNOWN_TEXT, '…');

/**
 * Fills in `$NAME`, `${NAME}` and `${NAME:-default}`, as Compose and a shell both do. Where the file is really used, a
 * variable that is not set here may be, to something that cannot be known.
 */
export function interpolate(text: string, variables: Variables, unset = unsetVariable): string {
  const filled = text.replace(REFERENCE, (_, bare?: string, braced?: string, operator = '', other = '') => {
    const name = bare ?? braced;
    if (name === undefined) return '$';
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
    const isSet = operator.startsWith(':') ? Boolean(value) : value !== undefined;
    if (operator.endsWith('+')) return isSet ? interpolate(other, variables, unset) : '';
    if (isSet) return value as string;
    if (operator.endsWith('-')) return interpolate(other, variables, unset);
    // With `?`, nothing starts until it is set.
    return operator ? UNKNOWN_TEXT : unset(name);
  });
  // Outside quotes, an empty word is no argument at all.
  return filled.replace(/(?<=\s)\uFFFC\w+\uFFFA/g, notAsEmpty);
}

export function variablesIn(file: string): Variables | undefined {
  const text = readText(file);
  return text === undefined ? undefined : (parseEnv(withoutMark(text)) as Variables);
}
