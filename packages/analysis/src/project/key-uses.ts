import { groupBy, memoize } from '../collections.js';
import { globalCalled } from '../flow/definitions.js';
import type { Key, Operation } from '../operations/types.js';
import {
  ancestors,
  callTaking,
  contains,
  enclosingFunction,
  isFunction,
  lastName,
  nameOf,
  type Node,
  propertyName,
  wrapped,
} from '../syntax/ast.js';
import { isTested } from '../syntax/conditions.js';
import { isSharedWithOtherFiles } from '../syntax/exports.js';
import type { Binding } from '../syntax/scopes.js';
import { treeOf } from '../syntax/tree.js';
import { livesAround } from './key-lives.js';
import { allCallsOf, mentionsOf, possibleReferencesTo, treesWith } from './mentions.js';
import type { Project } from './project.js';
import { ownerOf } from './wrappers.js';

/** A place that names a key. With no operation, the name escapes to code that may do anything with the key. */
export interface KeyMention {
  node: Node;
  operation?: Operation;
}

const wordsOf = (pattern: string): string[] => pattern.match(/[a-z]{2,}/gi) ?? [];

/** Whether two patterns share a word and can be one key. Only a `*` at the start may stand for several segments. */
function overlap(a: string, b: string): boolean {
  const [x, y] = [a, b].map((pattern) => pattern.split(':').reverse()) as [string[], string[]];
  const [short, long] = x.length <= y.length ? [x, y] : [y, x];
  const agree = (one: string, index: number): boolean => {
    const [p, q] = [one, long[index] ?? ''].map((segment) => segment.split('*')) as [string[], string[]];
    const [s, t, u, v] = [p[0], q[0], p.at(-1), q.at(-1)] as [string, string, string, string];
    const covers = (open: string[], start: string, end: string): boolean =>
      open.length > 1 && start.startsWith(open[0] ?? '') && end.endsWith(open.at(-1) ?? '');
    return (p.length + q.length === 2 && s === t) || covers(p, t, v) || covers(q, s, u);
  };
  // A sentence is no key, and a step of a URL's path is no segment of one.
  const own = (text: string): string =>
    x.length !== y.length && !text.includes(':') ? text.replace(/\/\w+/g, '/') : text;
  const sharesWord = /\s/.test(a) === /\s/.test(b) && wordsOf(own(a)).some((word) => wordsOf(own(b)).includes(word));
  return sharesWord && (short.length === long.length || !!short.at(-1)?.startsWith('*')) && short.every(agree);
}

/** The segments of a text that hold a word, each with the next one if that is whole and literal. */
function segmentsWith(text: string, word: string, isWhole: boolean): { segment: string; next?: string }[] {
  const segments = text.split(':');
  return segments.flatMap((segment, index) => {
    const next = isWhole || index + 2 < segments.length ? segments[index + 1] : undefined;
    return wordsOf(segment).includes(word) ? { segment, next: next?.includes('*') ? undefined : next } : [];
  });
}

type Literals = Map<string | undefined, { node: Node; text: string; segment: string; fixed: string }[]>;
const literalsByWord = memoize<Project, Map<string, Literals>>(() => new Map());

/** The literals of the project that have a word of a pattern, and go on as the pattern does. */
function literalsLike(project: Project, pattern: string, word: string): { node: Node; text: string }[] {
  let literals = literalsByWord(project).get(word);
  if (!literals) {
    const nodes = treesWith(project, word).flatMap((tree) => [...tree.all('Literal'), ...tree.all('TemplateElement')]);
    const found = nodes.flatMap((node) => {
      const text = node.type === 'Literal' ? String(node.value) : node.value.raw;
      const isWanted = text.includes(word) && !/^(Import|Export|JSX)/.test(node.parent.type);
      return isWanted
        ? segmentsWith(text, word, false).map((each) => ({
            ...each,
            node,
            text,
            fixed: each.segment.replaceAll('*', ''),
          }))
        : [];
    });
    literalsByWord(project).set(word, (literals = groupBy(found, ({ next }) => next)));
  }
  return segmentsWith(pattern, word, true).flatMap(({ segment: own, next }) => {
    const lists =
      next === undefined ? [...literals.values()] : [next, undefined].map((each) => literals.get(each) ?? []);
    // Most texts with the word are sentences or paths.
    const [piece = own] = own.split('*').filter((each) => each.includes(word));
    return lists.flatMap((list) =>
      list.filter(({ segment, fixed }) => segment.includes(piece) || piece.includes(fixed)),
    );
  });
}

/** The whole text that a node is a part of, or the result of calling it. */
function textAround(node: Node): Node {
  const value = wrapped(node);
  const { parent } = value;
  const isPart =
    parent?.type === 'TemplateLiteral' ||
    (parent?.type === 'BinaryExpression' && parent.operator === '+') ||
    (parent?.type === 'CallExpression' && parent.callee === value);
  return isPart ? textAround(parent) : value;
}

/** Follows a key's text from its literals, through variables, builders, imports and calls, to where it is used. */
class KeyFlow {
  readonly uses: KeyMention[] = [];
  readonly #seen = new Set<Node>();
  /** A script or a builder may have this much of the key, and add the rest. */
  readonly #stem: string | undefined;

  constructor(
    private readonly project: Project,
    private readonly pattern: string,
  ) {
    this.#stem = /^[^*]*\w\W[^*]*\w/.exec(pattern)?.[0];
    // The longest word is the rarest, and a pattern for KEYS may have only the first.
    const words = wordsOf(pattern);
    const [[first = ''], [longest = '']] = [words, words.toSorted((a, b) => b.length - a.length)];
    const globs =
      first === longest ? [] : literalsLike(project, pattern, first).filter(({ text }) => text.includes('*'));
    for (const { node } of [...literalsLike(project, pattern, longest), ...globs]) this.#follow(node);
  }

  /** Whether a list, or the arguments of a call, hold the key's words one by one. */
  #isJoinedFrom(list: Node): boolean {
    if (list.type !== 'ArrayExpression' && list.type !== 'CallExpression') return false;
    const items = list.type === 'CallExpression' ? list.arguments : list.elements;
    const words = items.flatMap((each) => (each?.type === 'Literal' ? String(each.value) : []));
    const wanted = this.pattern.split(':');
    return (
      wanted.length > 1 &&
      items.length === wanted.length &&
      wanted.every((word) => word === '*' || words.includes(word))
    );
  }

  /** The parameters that take an argument. Empty unless all the functions that the call may run are in sight. */
  #parametersTaking(argument: Node): Binding[] {
    const call = callTaking(argument);
    const index = call?.arguments.findIndex((each) => each === argument || each.type === 'SpreadElement') ?? -1;
    const callees = call?.arguments[index] === argument ? this.project.calleesOf(this.project.at(call as Node)) : [];
    const bindings = callees.map(({ tree, node }) => node.params[index] && tree.scopes.bindingOf(node.params[index]));
    return bindings.every((each) => !!each) ? bindings : [];
  }

  /** Where a value goes on under a name: that of a function's result, a table's entry, a field or an enum's member. */
  #namedUses(node: Node, parent: Node): Node[] | undefined {
    const fn = enclosingFunction(node);
    if (fn && (parent.type === 'ReturnStatement' || parent === fn) && nameOf(fn))
      return possibleReferencesTo(this.project, fn);
    const isEntry = parent.type === 'Property' && parent.value === node && !fn;
    const isNamed = isEntry
      ? wrapped(parent.parent).parent?.type === 'VariableDeclarator'
      : parent.type === 'PropertyDefinition';
    const name = parent.type === 'TSEnumMember' ? lastName(parent.id) : isNamed ? propertyName(parent) : undefined;
    return name === undefined ? undefined : mentionsOf(this.project, name);
  }

  /** `isHandedOn` says that the node holds the key, although its text is not known there. */
  #follow(start: Node, isHandedOn = false): void {
    const { project } = this;
    const node = textAround(start);
    const [{ parent }, tree] = [node, treeOf(node)];
    if (this.#seen.has(node) || !parent || /^(Import|Export(?!Default)|TS(?!EnumMember))/.test(parent.type)) return;
    this.#seen.add(node);
    const { pattern, parts } = project.at(node).text();
    const isGlob =
      parts.some((part) => typeof part === 'string' && part.endsWith('*')) &&
      this.pattern.startsWith(pattern.slice(0, -1));
    const isJoined = this.#isJoinedFrom(parent);
    const isKey =
      isGlob ||
      isJoined ||
      (isHandedOn && (node === wrapped(start) || !wordsOf(pattern).length)) ||
      overlap(pattern, this.pattern) ||
      (!!this.#stem && pattern.replace(/\W*$/, '') === this.#stem && !pattern.includes('*'));
    const isInScript = /redis\.p?call/.test(pattern) && this.pattern.split('*').every((part) => pattern.includes(part));
    const isPiece =
      pattern === '*'
        ? isFunction(project.at(node).definition().node)
        : this.pattern.includes(pattern.replace(/^\*|\*$/g, ''));
    if (!isKey && !isInScript && !isPiece) return;

    const variable = parent.type === 'VariableDeclarator' ? tree.scopes.bindingOf(parent.id) : undefined;
    const bindings = variable ? [variable] : isKey ? this.#parametersTaking(node) : [];
    for (const binding of bindings)
      for (const use of treeOf(binding.identifier).scopes.referencesTo(binding)) this.#follow(use, isKey);
    const isShared = variable && isSharedWithOtherFiles(tree, variable);
    const named = isShared ? mentionsOf(project, variable.identifier.name) : this.#namedUses(node, parent);
    // A builder that is handed on, as in `ids.map(keyOf)`, stands for its keys.
    for (const use of named ?? []) this.#follow(use, isKey && !variable && !!enclosingFunction(node));
    if (bindings.length > 0 || named || (!isKey && !isInScript) || isTested(node) || parent.type === 'BinaryExpression')
      return;

    const taker = callTaking(node);
    if (taker && /^(console\.|\w*Error$)/.test(globalCalled(tree, taker))) return;
    const sent = ancestors(node).flatMap((each) => project.modelOf(node)?.operationsAt(each) ?? []);
    const operation = sent.find(({ via, keys, name, traits }) => {
      return via.length === 1 && (name === 'keys' || traits.scans || keys.some((key) => contains(key.node, node)));
    });
    this.uses.push({ node, operation });
  }
}

const usesByPattern = memoize<Project, Map<string, KeyMention[]>>(() => new Map());

function usesOfPattern(project: Project, key: Key): KeyMention[] {
  const known = usesByPattern(project);
  if (!known.has(key.pattern)) {
    const lives = livesAround(project, key).filter((life) => overlap(life.key.pattern, key.pattern));
    const indexed = lives.flatMap(({ operations }) => operations.map((each) => ({ node: each.node, operation: each })));
    known.set(key.pattern, [...indexed, ...new KeyFlow(project, key.pattern).uses]);
  }
  return known.get(key.pattern) as KeyMention[];
}

/** The keys that an operation has, in its wrapper and at each call of that. Undefined when one of them may be any key. */
function keysGivenTo(project: Project, operation: Operation): Key[] | undefined {
  const [{ key, call }, outers] = [operation, project.outersOf(operation)];
  const refined = outers.filter((each) => each.key?.pattern !== key?.pattern).flatMap((each) => each.key ?? []);
  if (key && wordsOf(key.pattern).length > 0) return [key, ...refined];
  const [owner, byCall] = [ownerOf(call), groupBy(outers, (each): Node => each.call)];
  const given = (owner && outers.length > 0 ? allCallsOf(project, owner) : undefined)?.map((each) => {
    const [outer] = byCall.get(each) ?? [];
    return outer && keysGivenTo(project, outer);
  });
  return given?.every((keys) => !!keys) ? given.flat() : undefined;
}

/**
 * Every place in the project that may name an operation's key. A command whose key is unknown counts where this key's
 * text can reach it. Undefined when too little of that text is known, or some files cannot be read.
 * Operations with one pattern get the same list, so what is worked out from it can be remembered.
 */
export function usesOfKey(project: Project, operation: Operation): KeyMention[] | undefined {
  const keys = project.isFullyRead ? keysGivenTo(project, operation) : undefined;
  const lists = keys && [...new Set(keys.map((key) => usesOfPattern(project, key)))];
  return lists?.length === 1 ? lists[0] : lists?.flat();
}
