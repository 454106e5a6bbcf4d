import { appendTo, groupBy, memoize } from '../collections.js';
import { keyPrefixOf } from '../operations/client-options.js';
import { holeName } from '../operations/key-shapes.js';
import { IDENTIFIER_WORD, STRUCTURE_WORD } from '../specs/key-words.js';
import { hasLiteralText } from '../specs/patterns.js';
import { hasWord, wordsIn } from '../syntax/ast.js';
import type { Text } from '../values/text.js';
import { type KeyLife, type KeyUse, livesOf } from './key-lives.js';
import type { Project } from './project.js';

export type KeyDifference = 'prefix' | 'version' | 'spelling' | 'order';

/** A pattern that is so like another that one may well be meant for the other. */
export interface Twin {
  life: KeyLife;
  difference: KeyDifference;
}

/** Longer patterns are documents, and their typing errors are not worth listing. */
const MAX_LENGTH = 80;
const MAX_TWINS = 5;

/** A key's pattern as the server gets it. */
export function fullPatternOf({ operation, key }: KeyUse): string {
  return (keyPrefixOf(operation.client) ?? '') + key.pattern;
}

/** Without case, separators and plurals. */
function plainWordsOf(pattern: string): string[] {
  const words =
    pattern
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+|\*/gu) ?? [];
  return words.map((word) => word.replace(/(?<=\w{3})ies$/, 'y').replace(/(?<=\w{3})s$/, ''));
}

/** The pattern that is left without its first segment, or without a run-time prefix. */
export function withoutPrefix({ pattern, expression, parts: [first] }: Text): string | undefined {
  const [leadingName] = /[\w$.]{2,}/.exec(expression.definition().source) ?? [];
  const isPrefix =
    typeof first !== 'object' || !first.id.varies || hasWord([holeName(first), leadingName], STRUCTURE_WORD);
  const rest = pattern.replace(typeof first === 'string' ? /^[^:*]+:/ : /^\*:?/, '');
  return isPrefix && rest !== pattern && /^\w/.test(rest) ? rest : undefined;
}

/** The forms under which a pattern is filed, or with `isAsked` those under which its twins are. */
function formsOf(key: Text, isAsked: boolean): [KeyDifference, string][] {
  const words = plainWordsOf(key.pattern);
  const [plain, rest] = [words.join(''), withoutPrefix(key)];
  const [whole, part] = isAsked ? ['whole', 'part'] : ['part', 'whole'];
  // A letter too many, too few or out of place, in a word that is long enough to stay the same word.
  const slips = words.flatMap((word, at) =>
    [...(/^[a-z]{6,}$/.test(word) ? word.slice(1) : '')].map((_, index) =>
      words.with(at, word.slice(0, index + 1) + word.slice(index + 2)).join(''),
    ),
  );
  return [
    ['spelling', plain],
    ['version', words.filter((word) => !/^v\d+$/.test(word)).join('')],
    ['prefix', `${whole} ${key.pattern}`],
    ...(rest ? [['prefix', `${part} ${rest}`] as [KeyDifference, string]] : []),
    ['order', words.toSorted().join()],
    ...slips.map((slip): [KeyDifference, string] => ['spelling', slip]),
  ];
}

const isComparable = ({ key }: KeyLife): boolean => hasLiteralText(key.pattern) && key.pattern.length <= MAX_LENGTH;

const livesByForm = memoize((project: Project): Map<string, KeyLife[]> => {
  const byForm = new Map<string, KeyLife[]>();
  for (const life of [...livesOf(project).values()].filter(isComparable))
    for (const form of formsOf(life.key, false)) appendTo(byForm, form.join(), life);
  return byForm;
});

/** Each with the likeliest of its differences. */
export function twinsOf(project: Project, life: KeyLife): Twin[] {
  const twins = new Map<KeyLife, Twin>();
  for (const form of isComparable(life) ? formsOf(life.key, true) : []) {
    for (const other of livesByForm(project).get(form.join())?.slice(0, MAX_TWINS) ?? [])
      if (other !== life && !twins.has(other)) twins.set(other, { life: other, difference: form[0] });
  }
  return [...twins.values()];
}

/** A later version of a pattern that any file spells, for when the commands on it are out of sight. */
export function laterVersionOf({ importers }: Project, { pattern }: Text): string | undefined {
  const [, head, version, rest = ''] = /^([^*]{4,}\Wv)(\d+)(\W.*)?$/.exec(pattern) ?? [];
  if (!head) return undefined;
  const texts = [...importers.modules.values()].map(({ text }) => text).filter((text) => text.includes(head));
  const versions = texts.flatMap((text) =>
    ["'", '"', '`']
      .flatMap((quote) => text.split(quote + head).slice(1))
      .filter((after) => after.replace(/^\d+/, '').startsWith(rest.split('*', 1).join())),
  );
  const later = versions.map((after) => parseInt(after, 10)).find((each) => each > Number(version));
  return later === undefined ? undefined : head + later + rest;
}

/** The names of the run-time parts of a key. */
export function holeNamesOf({ parts }: Text): string[] {
  return parts.flatMap((part) => (typeof part === 'string' ? [] : wordsIn(holeName(part)).join(' ')));
}

/** The name of the identifier that a key is nothing but, such as `user id`. */
export function bareIdentifierOf(key: Text): string | undefined {
  const name = wordsIn(/([\w$]+)(\.to\w+Case\(\))?$/.exec(key.expression.source.slice(-100))?.[1]).join(' ');
  const names = key.parts.length === 1 && key.varies ? [...holeNamesOf(key), name] : [];
  return names.some((each) => /\bkeys?$/.test(each))
    ? undefined
    : names.find((each) => IDENTIFIER_WORD.test(each.split(' ').at(-1) ?? ''));
}

/** The uses of keys with some fixed text, by the name of their first run-time part. */
export const usesByFirstHole = memoize((project: Project): Map<string | undefined, KeyUse[]> => {
  const uses = [...livesOf(project).values()].flatMap(({ key, uses }) => (key.parts.length > 1 ? uses : []));
  return groupBy(uses, ({ key }) => holeNamesOf(key)[0]);
});
