import { AuditError, type Place } from '../facts.js';
import { BYTE_ORDER_MARK } from './read.js';

export interface Directive {
  /** In lower case. */
  name: string;
  args: string[];
  place: Place;
}

/** Stands among the directives for others that could not be read, and that may set anything. */
export interface Gap {
  unknown: string;
}

export type Settings = (Directive | Gap)[];

const WORD = /[ \t\r]*([^ \t\r"']*)(?:"((?:\\.|[^"\\])*)"|'((?:\\'|[^'])*)')?(?:[ \t\r]+|$)/sy;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', a: '\x07' };
/** Far above any real line. The pattern for a word needs stack in step with its length. */
const MAX_LINE_LENGTH = 65_536;

export function faultAt({ file, line }: Place, cause: string): AuditError {
  return new AuditError(`${line === undefined ? file : `${file}:${line}`}: ${cause}`);
}

function unescaped(text: string): string {
  return text.replace(/\\(?:x([\da-fA-F]{2})|(.))/gs, (_, hex: string | undefined, character: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[character] ?? character),
  );
}

/** Splits a line as the server does. No error shows the line, which may hold a password. */
function wordsOf(line: string, place: Place): string[] {
  if (line.length > MAX_LINE_LENGTH) throw faultAt(place, `the line has over ${MAX_LINE_LENGTH} characters`);
  const words: string[] = [];
  for (WORD.lastIndex = 0; WORD.lastIndex < line.length;) {
    const match = WORD.exec(line);
    if (!match) throw faultAt(place, 'a quote is not closed, or text follows the closing quote');
    const [, bare, double = '', single = ''] = match;
    words.push(bare + unescaped(double) + single.replaceAll("\\'", "'"));
  }
  return words;
}

/** The directives of a redis.conf or an ACL file. A byte-order mark counts as one, as it does for the server. */
export function parseConf(text: string, file: string): Directive[] {
  const mark = text.startsWith(BYTE_ORDER_MARK) ? [{ name: BYTE_ORDER_MARK, args: [], place: { file, line: 1 } }] : [];
  const directives = text.split('\n').flatMap((padded, index) => {
    const line = padded.trim();
    if (line === '' || line.startsWith('#')) return [];
    const place = { file, line: index + 1 };
    const [name = '', ...args] = wordsOf(line, place);
    if (!/^[a-z][\w.-]*$/i.test(name)) throw faultAt(place, 'expected a directive, such as "maxmemory 2gb"');
    return [{ name: name.toLowerCase(), args, place }];
  });
  return [...mark, ...directives];
}
