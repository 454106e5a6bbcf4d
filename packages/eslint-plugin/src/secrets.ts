import { appendTo } from './collections.js';
import { wordsIn } from './syntax/ast.js';

/** A password can be any text. A token is made by a machine, and looks like it. */
export type SecretKind = 'password' | 'token';

// Every repeat that can fail is bounded or ends at its own kind of delimiter, which keeps masking linear.

/** The password of a URL. Digits before a slash are a port. */
export const URL_PASSWORD = /(:\/\/[^\s:/'"`]{0,200}:)(?!(?:\d+|\$\{[\w.]+\})\/)([^\s'"`]{1,500})(?=@)/dg;
export const QUERY_PASSWORD = /([?&]password=)([^\s&#'"`]+)/dg;
/** Where a URL is put together, its password can start a piece or be an expression. */
const PIECE_PASSWORD = /(['"`]:)([^\s'"`]{1,500})(?=@)/dg;
const URL_HOLE = /:(?:\$\{|['"`]\s{0,40}\+)(?=[^@;]{1,200}[}'"`]@)/g;
const AUTH_CALL = /\.auth\(|(?:call|command)\(\s{0,40}\[?\s{0,40}['"`]auth['"`],/gi;
const NAMED_VALUE = /(?<![\w$])([\w$]+)['"]?\]?[?!]?\s*(?::[\w$<>|.[\] ]{1,60}=|:|(?:\|\||\?\?)?=)(?![=>])/g;
const TOKEN =
  /\s*(?:\/\/.{0,200}\s*|\/\*[^*]{0,200}\*\/\s*){0,3}((['"`])(?:\\[^]|(?!\2)[^\\\r\n])*\2|[\w$#]+|[!=]==?|\?[?.]|\S)/y;
const MAX_TOKENS = 60;
const NO_VARIABLE = /^(string|undefined|null|any|const|true|false|\d.*)$/;
/** The options that take a client's secret. Only their values are followed to other names. */
export const SECRET_OPTION = /^(password|sentinelPassword|auth_pass|token)$/;
export const KEEPS_TEXT = /^(String|encodeURIComponent)$/;

function kindOf(name: string): SecretKind | undefined {
  if (/(password|passwd|passphrase|pwd|secret|(auth|redis|require)_?pass)$/i.test(name)) return 'password';
  const isToken =
    /(token|(api|access|secret|private)_?key|(^|_)(pass|pw|auth))$/i.test(name) || /[a-z](Pass|Auth)$/.test(name);
  return isToken ? 'token' : undefined;
}

/** Whether text under a secret's name can be one, unlike a label such as `'Password is required'`. */
export function mayBeSecret(text: string, kind: SecretKind): boolean {
  const isLabel = /^[a-z _.:-]*$/i.test(text) && wordsIn(text).some((word) => word === 'password' || word === 'token');
  if (isLabel || text === '' || text.includes('${')) return false;
  return kind === 'password' || (/^[^\s:]{8,}$/.test(text) && /\d|[a-z][A-Z]{2}|[A-Z]{2}[a-z]/.test(text));
}

interface Token {
  text: string;
  end: number;
}

const isOperand = (text = ''): boolean => /^([\w$#]|['"`].)/.test(text) && !/^(as|satisfies|await|typeof)$/.test(text);

function tokensAt(text: string, start: number): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(text); match?.[1] && tokens.length < MAX_TOKENS; match = TOKEN.exec(text)) {
    const last = tokens.at(-1)?.text;
    const startsStatement = isOperand(match[1]) && (isOperand(last) || last === ')' || last === ']');
    if (startsStatement || /^[;{}=+\\/'"`]$/.test(match[1])) break;
    tokens.push({ text: match[1], end: TOKEN.lastIndex });
  }
  return tokens;
}

/** The strings and names that the expression at an offset can give: not those it compares, or looks something up by. */
function outcomesAt(text: string, start: number, isList: boolean): Token[] {
  const tokens = tokensAt(text, start);
  const outcomes: Token[] = [];
  const brackets: ('group' | 'lookup')[] = [];
  for (const [index, token] of tokens.entries()) {
    const [earlier = '', before = '', after = ''] = [-2, -1, 1].map((step) => tokens[index + step]?.text);
    if (token.text === '(' || token.text === '[') {
      const isGroup = token.text === '(' && (!/^[\w$#>)]/.test(before) || KEEPS_TEXT.test(before));
      brackets.push(isGroup ? 'group' : 'lookup');
    } else if (/^[)\]]$/.test(token.text) ? !brackets.pop() : token.text === ',' && !isList && brackets.length === 0) {
      break;
    } else if (isOperand(token.text) && !/^[!=]=/.test(before) && !/^([!=]=|\?\.|[.([?<]$)/.test(after)) {
      // The default in `config.get('NAME', 'text')`.
      const isDefault = before === ',' && after === ')' && /^['"`]/.test(earlier);
      if (isDefault || !brackets.includes('lookup')) outcomes.push(token);
    }
  }
  return outcomes;
}

const endsOf = (text: string, pattern: RegExp): number[] =>
  Array.from(text.matchAll(pattern), (match) => match.index + match[0].length);
const followsScheme = (text: string, offset: number): boolean =>
  text.slice(Math.max(0, offset - 300), offset).includes('://');

function urlSecrets(text: string): [number, number][] {
  return [URL_PASSWORD, QUERY_PASSWORD, PIECE_PASSWORD].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(({ 2: secret = '', index, indices }) => {
      const isUrl = pattern !== PIECE_PASSWORD || followsScheme(text, index);
      return isUrl && indices?.[2] && !/^\$\{[^}]*\}?$/.test(secret) ? [indices[2]] : [];
    }),
  );
}

/** The strings that are given to a secret's name, or to any name whose value then is. */
function namedSecrets(text: string): [number, number][] {
  const startsByName = new Map<string, number[]>();
  for (const { 0: head, 1: name = '', index } of text.matchAll(NAMED_VALUE)) {
    const isBranch = /\s:$/.test(head) && /\?\s+[\w$.]*$/.test(text.slice(Math.max(0, index - 60), index));
    if (!isBranch) appendTo(startsByName, name, index + head.length);
  }
  const pending: { start: number; kind: SecretKind; isList?: boolean; isLast?: boolean }[] = [];
  const followed = new Set<string>();
  const follow = (name: string, kind: SecretKind | undefined): void => {
    if (!kind || followed.has(`${kind} ${name}`) || NO_VARIABLE.test(name)) return;
    followed.add(`${kind} ${name}`);
    for (const start of startsByName.get(name) ?? []) pending.push({ start, kind });
  };
  for (const [name, starts] of startsByName) {
    const kind = kindOf(name);
    if (SECRET_OPTION.test(name)) follow(name, kind);
    else if (kind) for (const start of starts) pending.push({ start, kind, isLast: true });
  }
  for (const start of endsOf(text, AUTH_CALL)) pending.push({ start, kind: 'password', isList: true });
  for (const start of endsOf(text, URL_HOLE)) if (followsScheme(text, start)) pending.push({ start, kind: 'password' });

  const ranges: [number, number][] = [];
  for (const { start, kind, isList = false, isLast } of pending) {
    for (const { text: outcome, end } of outcomesAt(text, start, isList)) {
      if (!/^['"`]/.test(outcome)) follow(outcome.replace('#', ''), isLast ? undefined : kind);
      else if (mayBeSecret(outcome.slice(1, -1), kind)) ranges.push([end - outcome.length + 1, end - 1]);
    }
  }
  return ranges;
}

/** Source text with its passwords and tokens starred out. The length and the line ends stay, so places still hold. */
export function maskSecrets(text: string): string {
  const pieces: string[] = [];
  let done = 0;
  for (const [start, end] of [...urlSecrets(text), ...namedSecrets(text)].sort((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    pieces.push(text.slice(done, start), text.slice(Math.max(start, done), end).replace(/./g, '*'));
    done = end;
  }
  return pieces.join('') + text.slice(done);
}
