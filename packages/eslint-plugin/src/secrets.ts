import {
  closest,
  enclosingFunction,
  isSharedWithOtherFiles,
  lastName,
  memoize,
  type Node,
  propertyName,
  type Range,
  type Tree,
  wordsIn,
} from '@redislint/analysis';
import { credentialsIn } from './credentials/credentials.js';
import { callsIn, Sources, textRangeOf } from './credentials/sources.js';

/** A password can be any text. A token is made by a machine, and looks like it. */
export type SecretKind = 'password' | 'token';

// Every repeat that can fail is bounded or ends at its own kind of delimiter, which keeps masking linear.

/** The password of a URL. Digits before a slash are a port. */
const URL_PASSWORD = /(:\/\/[^\s:/'"`]{0,200}:)(?!(?:\d+|\$\{[\w.]+\})\/)([^\s'"`]{1,500})(?=@)/dg;
const QUERY_PASSWORD = /([?&]password=)([^\s&#'"`]+)/dg;
/** The same where the scheme is left out, or the password has a quote. */
const LOOSE_PASSWORD = /(\/\/[\w.%-]{0,200}:)(?!(?:\d+|\$\{[\w.]+\})\/)([^\s"`]{1,500})(?=@)/dg;
/** Tokens that show what they are under any name: by a query's or a comment's label, a scheme, or the issuer's prefix. */
const LABELLED_TOKEN =
  /([?& ](?:\w{0,20}(?:token|secret|api_?key)|password)=|\b(?:Bearer|Basic) )([\w.~+/=-]{8,})(?![\w(])/dgi;
const ISSUED_TOKEN =
  /\b(gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k_(?:live|test)_|sk-|npm_|AKIA|eyJ)([\w.-]{16,})/dg;
/** In prose, the words that lead to a secret. Where it ends cannot be told. */
const LEADS_TO_SECRET =
  /(?<=\b(?:\w{0,20}(?:pass(?:word|wd|phrase)?|pwd|secret|token|_auth)|pw|auth)['"]?(?: ?[=:]|(?<=password) is)|\s(?:-a|--pass|--password)[ =]|\b(?:requirepass|masterauth) |\bauth (?=\S*\d)).*/gi;
/** The part of a comment that a tool reads. */
const DIRECTIVE = /^\s*(redislint-ignore|eslint-disable[a-z-]*)([ ,]+[a-z@][a-z@/-]*)*( --)?/;

function kindOf(name = ''): SecretKind | undefined {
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

/** The secrets that show what they are by their shape. */
function byShape(text: string): Range[] {
  return [URL_PASSWORD, LOOSE_PASSWORD, QUERY_PASSWORD, LABELLED_TOKEN, ISSUED_TOKEN].flatMap((pattern) =>
    Array.from(text.matchAll(pattern)).flatMap(({ 2: secret = '', indices }): Range[] => {
      const isToken = pattern === LABELLED_TOKEN || pattern === ISSUED_TOKEN;
      const isSecret = isToken ? mayBeSecret(secret, 'token') : !/^\$\{[^}]*\}?$/.test(secret);
      return isSecret && indices?.[2] ? [indices[2]] : [];
    }),
  );
}

/** The text that is given to a secret's name, whatever it is for. */
function byName(tree: Tree): Range[] {
  const named: [string | undefined, Node | null | undefined][] = [
    ...[...tree.all('Property'), ...tree.all('PropertyDefinition')].map((each) => [propertyName(each), each.value]),
    ...tree.all('VariableDeclarator').map(({ id, init }) => [lastName(id), init]),
    ...[...tree.all('AssignmentExpression'), ...tree.all('AssignmentPattern'), ...tree.all('LogicalExpression')].map(
      ({ left, right }) => [lastName(left), right],
    ),
    // As in `set('api_key', …)`.
    ...callsIn(tree).map(({ arguments: [name, value] }) => [name?.type === 'Literal' ? String(name.value) : '', value]),
  ] as [string | undefined, Node | null | undefined][];
  const starts = named.flatMap(([name, node]) => {
    const role = kindOf(name);
    return role && node && !/Function|Object/.test(node.type) ? [{ node, role, sink: node }] : [];
  });
  return new Sources(tree, starts).credentials
    .filter(({ kind, node }) => (kind === 'password' || kind === 'token') && !isPieceOfMore(node))
    .filter(({ kind, range }) => mayBeSecret(tree.text.slice(...range), kind as SecretKind))
    .map(({ range }) => range);
}

const isPieceOfMore = ({ parent }: Node): boolean =>
  parent?.type === 'BinaryExpression' || (parent?.type === 'TemplateLiteral' && parent.expressions.length > 0);

const bodyOf = ({ value, range: [start] }: Tree['comments'][number]): Range => [start + 2, start + 2 + value.length];

/** Where a file has a secret: by the role of the text, its name or its shape, or in a comment that leads to one. */
const secretsIn = memoize((tree: Tree): Range[] => [
  ...credentialsIn(tree).map(({ range }) => range),
  ...byName(tree),
  ...byShape(tree.text),
  ...tree.comments.flatMap((comment) => {
    const [start] = bodyOf(comment);
    const found = Array.from(comment.value.matchAll(LEADS_TO_SECRET)).filter(([rest]) => rest.trim());
    return found.map(({ 0: rest, index }): Range => [start + index, start + index + rest.length]);
  }),
]);

/** The text of the constants that other files get, where its role is out of sight. */
function exportedTexts(tree: Tree): Range[] {
  return [...tree.all('Literal'), ...tree.all('TemplateElement')].flatMap((node) => {
    const range = textRangeOf(tree, node);
    if (!range || enclosingFunction(node)) return [];
    const holder = closest(node, (each): each is Node =>
      /Declarator|Statement|Declaration|(Call|New)Exp/.test(each.type),
    );
    const binding = holder && 'id' in holder && holder.id && tree.scopes.bindingOf(holder.id);
    const isExported = binding
      ? isSharedWithOtherFiles(tree, binding)
      : !!holder &&
        /^(export default|(module\.)?exports\b)/.test(tree.text.slice(holder.range[0], holder.range[0] + 16));
    return isExported ? [range] : [];
  });
}

const stars = (text: string): string => text.replace(/./g, '*');
const ellipses = (text: string): string => text.replace(/\S.*/g, (line) => '…'.padEnd(line.length));

/** Stars stretches of a text out. The length and the line ends stay, so places still hold. */
function maskRanges(text: string, ranges: Range[], mask = stars): string {
  const pieces: string[] = [];
  let done = 0;
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    pieces.push(text.slice(done, start), mask(text.slice(Math.max(start, done), end)));
    done = end;
  }
  return pieces.join('') + text.slice(done);
}

/** A file's text with its secrets starred out. */
export const withoutSecrets = (tree: Tree): string => maskRanges(tree.text, secretsIn(tree));

/** A file's text as a report may show it: also without its comments and exported text, which may be anything. */
export function maskSource(tree: Tree): string {
  const comments = tree.comments.map((comment): Range => {
    const [start, end] = bodyOf(comment);
    return [start + (DIRECTIVE.exec(comment.value)?.[0].length ?? 0), end];
  });
  return maskRanges(maskRanges(withoutSecrets(tree), exportedTexts(tree)), comments, ellipses);
}

/** The texts to look for, by their first characters and their length, each with how much of its ends stays. */
type Copies = Map<string, Map<number, Map<string, number>>>;
const INDEXED_LENGTH = 3;

/** How a file's secrets appear in text that quotes it. A short or plain word counts only in its quotes. */
function copiesOf(tree: Tree): Copies {
  const doubtful = new Set(credentialsIn(tree).flatMap(({ kind, range }) => (kind === 'other' ? [range] : [])));
  const copies: Copies = new Map();
  const add = (text: string, kept: number): void => {
    const byLength = copies.get(text.slice(0, INDEXED_LENGTH)) ?? new Map<number, Map<string, number>>();
    byLength.set(text.length, (byLength.get(text.length) ?? new Map<string, number>()).set(text, kept));
    copies.set(text.slice(0, INDEXED_LENGTH), byLength);
  };
  for (const range of secretsIn(tree)) {
    add(tree.text.slice(range[0] - 1, range[1] + 1), 1);
    const lines = doubtful.has(range) ? [] : tree.text.slice(...range).split('\n');
    for (const line of lines.map((each) => each.trim())) if (!/^(.{0,3}|[a-z]{0,11})$/.test(line)) add(line, 0);
  }
  return copies;
}

function copiesIn(text: string, copies: Copies): Range[] {
  const ranges: Range[] = [];
  for (let start = 0; copies.size > 0 && start < text.length; start++) {
    for (const [length, texts] of copies.get(text.slice(start, start + INDEXED_LENGTH)) ?? []) {
      const kept = texts.get(text.slice(start, start + length));
      if (kept !== undefined) ranges.push([start + kept, start + length - kept]);
    }
  }
  return ranges;
}

/** Text that came from no known file, with the secrets that their shapes show starred out. */
export const maskSecrets = (text: string): string => maskRanges(text, byShape(text));

const maskerWith = (copies: Copies) => (text: string) =>
  maskRanges(text, [...copiesIn(text, copies), ...byShape(text)]);

/** Masks a message, a key or a snippet that may quote a file. The function does not hold the tree. */
export const maskerOf = memoize((tree: Tree): ((text: string) => string) => maskerWith(copiesOf(tree)));

/** What a person wrote, such as the reason for a suppression, up to where it leads to a secret. */
export const maskProse = (text: string): string => text.replace(LEADS_TO_SECRET, (rest) => rest && '…');
