import { appendTo, outcomesAt, wordsIn } from '@redislint/analysis';

/** A password can be any text. A token is made by a machine, and looks like it. */
export type SecretKind = 'password' | 'token';

// Every repeat that can fail is bounded or ends at its own kind of delimiter, which keeps masking linear.

/** The password of a URL. Digits before a slash are a port. */
export const URL_PASSWORD = /(:\/\/[^\s:/'"`]{0,200}:)(?!(?:\d+|\$\{[\w.]+\})\/)([^\s'"`]{1,500})(?=@)/dg;
export const QUERY_PASSWORD = /([?&]password=)([^\s&#'"`]+)/dg;
/** Where a URL is put together, its password can start a piece or be an expression. */
const PIECE_PASSWORD = /(['"`]:)([^\s'"`]{1,500})(?=@)/dg;
/** Tokens that show what they are under any name: by a query's or a comment's label, a scheme, or the issuer's prefix. */
const LABELLED_TOKEN =
  /([?& ](?:\w{0,20}(?:token|secret|api_?key)|password)=|\b(?:Bearer|Basic) )([\w.~+/=-]{8,})(?![\w(])/dgi;
const ISSUED_TOKEN =
  /\b(gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k_(?:live|test)_|sk-|npm_|AKIA|eyJ)([\w.-]{16,})/dg;
const URL_HOLE = /:(?:\$\{|['"`]\s{0,40}\+)(?=[^@;]{1,200}[}'"`]@)/g;
const AUTH_CALL = /\.auth\(|(?:call|command)\(\s{0,40}\[?\s{0,40}['"`]auth['"`],/gi;
/** `set('api_key', …)` and `get('REDIS_PASSWORD', …)` name the value that follows. */
const NAMING_ARGUMENT = /\(\s{0,40}['"`]([\w:.-]{1,80})['"`],/g;
const NAMED_VALUE = /(?<![\w$])([\w$]+)['"]?\]?[?!]?\s*(?::[\w$<>|.[\] ]{1,60}=|:|(?:\|\||\?\?)=?|=)(?![=>])/g;
const NO_VARIABLE = /^(string|undefined|null|any|const|true|false|\d.*)$/;
/** The options that take a client's secret. Only their values are followed to other names. */
export const SECRET_OPTION = /^(password|sentinelPassword|auth_pass|token)$/;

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

function markedTokens(text: string): [number, number][] {
  return [LABELLED_TOKEN, ISSUED_TOKEN].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(({ 2: token = '', indices }) =>
      indices?.[2] && mayBeSecret(token, 'token') ? [indices[2]] : [],
    ),
  );
}

/** The strings that are given to a secret's name, or to any name whose value then is. */
function namedSecrets(text: string): [number, number][] {
  const startsByName = new Map<string, number[]>();
  for (const { 0: head, 1: name = '', index } of text.matchAll(NAMED_VALUE)) {
    const isBranch = /\s:$/.test(head) && /\?\s+[\w$.]*$/.test(text.slice(Math.max(0, index - 60), index));
    // `a || 'text'` gives `a` no value, but shows what a secret falls back to.
    const isFallback =
      /[|?]$/.test(head) &&
      (!kindOf(name) || !/^\s*['"`]/.test(text.slice(index + head.length, index + head.length + 40)));
    if (!isBranch && !isFallback) appendTo(startsByName, name, index + head.length);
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
  for (const { 0: head, 1: name = '', index } of text.matchAll(NAMING_ARGUMENT)) {
    const kind = kindOf(name);
    if (kind) pending.push({ start: index + head.length, kind, isLast: true });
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
  for (const [start, end] of [urlSecrets, markedTokens, namedSecrets]
    .flatMap((find) => find(text))
    .sort((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    pieces.push(text.slice(done, start), text.slice(Math.max(start, done), end).replace(/./g, '*'));
    done = end;
  }
  return pieces.join('') + text.slice(done);
}
