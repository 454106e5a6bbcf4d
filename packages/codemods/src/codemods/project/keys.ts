import {
  type Binding,
  callTaking,
  contains,
  enclosingFunction,
  functionCalled,
  globalCalled,
  isFunction,
  isSharedWithOtherFiles,
  isTested,
  lastName,
  nameOf,
  type Node,
  propertyName,
  type Tree,
  wrapped,
} from '@redislint/analysis';
import type { Command, Model, Text } from '@redislint/eslint-plugin/internal';
import { privateCallsOf } from '../callers.js';
import { isPartial, modelOf, treesWith } from './files.js';

/** A place that names a key. With no command, the name goes to code that may do anything with the key. */
export interface KeyUse {
  model: Model;
  node: Node;
  command?: Command;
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
  // A sentence is no key.
  const sharesWord = /\s/.test(a) === /\s/.test(b) && wordsOf(a).some((word) => wordsOf(b).includes(word));
  return sharesWord && (short.length === long.length || !!short.at(-1)?.startsWith('*')) && short.every(agree);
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

/** The parameter that takes an argument, where the function is in the same file. */
function parameterTaking(tree: Tree, argument: Node): Binding | undefined {
  const call = callTaking(argument);
  const parameter =
    call?.type === 'CallExpression' &&
    functionCalled(tree, call)?.params[call.arguments.findIndex((each) => each === argument)];
  return parameter ? tree.scopes.bindingOf(parameter) : undefined;
}

/** Follows a key's text from each literal that has a word of it, through variables, builders and imports. */
class KeySearch {
  readonly uses: KeyUse[] = [];
  readonly #seen = new Set<Node | string>();
  /** A script or a builder may have this much of the key, and add the rest. */
  readonly #stem: string | undefined;

  constructor(
    private readonly origin: Model,
    private readonly pattern: string,
  ) {
    this.#stem = /^[^*]*\w\W[^*]*\w/.exec(pattern)?.[0];
    // The longest word is the rarest, and a pattern for KEYS may have only the first.
    const words = wordsOf(pattern);
    const [longest] = words.toSorted((a, b) => b.length - a.length);
    const hasWord = new RegExp(`(?<![a-zA-Z])(${longest}(?![a-zA-Z])|${words[0]}\\W?\\*)`);
    for (const tree of treesWith(origin, hasWord)) {
      for (const each of [...tree.all('Literal'), ...tree.all('TemplateElement')]) {
        const text = each.type === 'Literal' ? String(each.value) : each.value.raw;
        // Most texts with the word are sentences or paths, which are not worth a model of their file.
        const pieces = text.split(/[:*]/).filter((piece) => hasWord.test(`${piece}*`));
        const mayBePart = pieces.some((piece) =>
          pattern.split(/[:*]/).some((own) => own.includes(piece) || (piece.includes(own) && hasWord.test(own))),
        );
        if (mayBePart && hasWord.test(text) && !/^(Import|Export|JSX)/.test(each.parent.type))
          this.#follow(modelOf(origin, tree), each);
      }
    }
  }

  #followName(name: string | undefined): void {
    if (!name || this.#seen.has(name)) return;
    this.#seen.add(name);
    for (const tree of treesWith(this.origin, name)) {
      const aliases = tree
        .all('ImportSpecifier')
        .flatMap(({ imported, local }) => (lastName(imported) === name ? local.name : []));
      const identifiers = tree.all('Identifier').filter((each) => {
        return (
          [name, ...aliases].includes(each.name) && tree.scopes.bindingOf(each)?.identifier.range[0] !== each.range[0]
        );
      });
      const members = tree.all('MemberExpression').filter((each) => propertyName(each) === name);
      for (const use of [...identifiers, ...members]) this.#follow(modelOf(this.origin, tree), use);
    }
  }

  /** Whether a list, or the arguments of a call, hold the key's words one by one. */
  #isJoinedFrom({ tree, values }: Model, list: Node): boolean {
    if (list.type !== 'ArrayExpression' && list.type !== 'CallExpression') return false;
    const items = list.type === 'CallExpression' ? list.arguments : tree.childrenOf(list);
    const words = items.flatMap((each) => (each.type === 'Literal' ? values.text(each).pattern : []));
    const wanted = this.pattern.split(':');
    return (
      wanted.length > 1 &&
      items.length === wanted.length &&
      wanted.every((word) => word === '*' || words.includes(word))
    );
  }

  /** `isHandedOn` says that the node holds the key, although its text is not known there. */
  #follow(model: Model, start: Node, isHandedOn = false): void {
    const { tree } = model;
    const node = textAround(start);
    const { parent } = node;
    if (this.#seen.has(node) || !parent || /^(Import|Export(?!Default)|TS(?!EnumMember))/.test(parent.type)) return;
    this.#seen.add(node);
    const { pattern, parts } = model.values.text(node);
    const isGlob =
      parts.some((part) => typeof part === 'string' && part.endsWith('*')) &&
      this.pattern.startsWith(pattern.slice(0, -1));
    const isKey =
      isGlob ||
      this.#isJoinedFrom(model, parent) ||
      (isHandedOn && (node === wrapped(start) || !wordsOf(pattern).length)) ||
      overlap(pattern, this.pattern) ||
      (!!this.#stem && pattern.replace(/\W*$/, '') === this.#stem && !pattern.includes('*'));
    const isInScript = /redis\.p?call/.test(pattern) && this.pattern.split('*').every((part) => pattern.includes(part));
    const isPiece =
      pattern === '*' ? isFunction(tree.definitionOf(node)) : this.pattern.includes(pattern.replace(/^\*|\*$/g, ''));
    if (!isKey && !isInScript && !isPiece) return;

    const parameter = isKey ? parameterTaking(tree, node) : undefined;
    const binding = parent.type === 'VariableDeclarator' ? tree.scopes.bindingOf(parent.id) : parameter;
    const isEntry = parent.type === 'Property' && parent.value === node && !enclosingFunction(node);
    const holder = isEntry ? wrapped(parent.parent).parent : undefined;
    if (binding) {
      for (const use of tree.scopes.referencesTo(binding)) this.#follow(model, use, isKey);
      if (isSharedWithOtherFiles(tree, binding)) this.#followName(binding.identifier.name);
    } else if ((parent.type === 'ReturnStatement' || isFunction(parent)) && nameOf(enclosingFunction(node))) {
      this.#followName(nameOf(enclosingFunction(node)));
    } else if (holder?.type === 'VariableDeclarator' || parent.type === 'PropertyDefinition') {
      this.#followName(propertyName(parent));
    } else if (parent.type === 'TSEnumMember') {
      this.#followName(lastName(parent.id));
    } else if ((isKey || isInScript) && !isTested(node) && parent.type !== 'BinaryExpression') {
      const taker = callTaking(node);
      if (taker && /^(console\.|\w*Error$)/.test(globalCalled(tree, taker))) return;
      const command = model.commands.findLast(({ call, keys, name, traits }) => {
        return (
          contains(call, node) && (name === 'keys' || traits.scans || keys.some((key) => contains(key.node, node)))
        );
      });
      this.uses.push({ model, node, command });
    }
  }
}

/** The texts of a key that is a parameter, where every call of its function is in sight. */
function givenTexts({ tree, values }: Model, { node }: Text): Text[] {
  const { declaration: fn, identifier } = tree.scopes.bindingOf(node) ?? {};
  const index = isFunction(fn) ? fn.params.findIndex((each) => each === identifier) : -1;
  const calls = (isFunction(fn) && index !== -1 && privateCallsOf(tree, fn)) || [];
  return calls.map((call) => values.text(call.arguments[index] ?? call));
}

/** Every place in the project that may name a key. Undefined when its text is too little known to look for. */
export function usesOfKey(model: Model, key: Text): KeyUse[] | undefined {
  const given = givenTexts(model, key);
  const searches = (given.length > 0 ? given : [key]).map(({ pattern }) => {
    return wordsOf(pattern).length > 0 && !isPartial(model) ? new KeySearch(model, pattern).uses : undefined;
  });
  return searches.every((uses) => !!uses) ? searches.flat() : undefined;
}

/** Whether the project shows that a command's key has no other type than the command needs. */
export function hasOneType(model: Model, { key, traits }: Command): boolean {
  const uses = key && usesOfKey(model, key);
  return !!uses?.every(
    ({ command }) => command && !command.script && (command.traits.type ?? traits.type) === traits.type,
  );
}
