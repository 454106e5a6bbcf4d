import { partReads, readsOf } from '../flow/reads.js';
import { withSources } from '../flow/uses.js';
import { MENTION } from '../modules/reach.js';
import { ACCESS_OPTIONS } from '../specs/client-settings.js';
import {
  contains,
  enclosingFunction,
  type Invocation,
  lastName,
  nameOf,
  type Node,
  propertyName,
  type TSESTree,
} from '../syntax/ast.js';
import type { Model } from './model.js';

/** A Redis URL that is taken apart to make a client's options. */
export interface SplitUrl {
  node: Invocation;
  options: TSESTree.ObjectExpression;
  /** What the URL may say and the options do not get. */
  lost: ('TLS' | 'database' | 'password' | 'decoding')[];
}

const PARSES = /^(\w+\.)?URL$|^(url|URL)\.parse$/;

/** The first object with a `host` that is made from one of some reads. */
function optionsFrom({ tree }: Model, scope: Node, reads: Node[]): TSESTree.ObjectExpression | undefined {
  const hosts = tree.all('Property', scope).filter((each) => propertyName(each) === 'host');
  const host = hosts.find(({ value }) =>
    withSources(tree, value).some((source) => reads.some((read) => contains(source, read))),
  );
  return host?.parent.type === 'ObjectExpression' ? host.parent : undefined;
}

export function splitUrlsIn(model: Model): SplitUrl[] {
  const { tree, project } = model;
  if (!tree.text.includes('hostname')) return [];
  return [...tree.all('NewExpression'), ...tree.all('CallExpression')].flatMap((node): SplitUrl[] => {
    const [text] = node.arguments;
    if (!text || !PARSES.test(tree.textOf(node.callee))) return [];
    const fn = enclosingFunction(node);
    const reads = readsOf(node);
    const readsOfPart = (...names: string[]): Node[] | undefined => {
      const parts = names.map((name) => partReads(reads, name));
      return parts.every((each) => !!each) ? parts.flat() : undefined;
    };
    const options = optionsFrom(model, fn ?? tree.program, readsOfPart('hostname') ?? []);
    if (!options || options.properties.some(({ type }) => type === 'SpreadElement')) return [];
    const names = [nameOf(fn) ?? '', ...withSources(tree, text).map((each) => tree.textOf(each))];
    const isForClient = model.connections.some(({ node: made }) =>
      made.arguments.some((argument) => tree.definitionOf(argument) === options),
    );
    if (!isForClient && !names.some((each) => MENTION.test(each))) return [];
    // Its callers may add what it leaves out.
    const scopes = [
      fn ?? tree.program,
      ...(fn
        ? project
            .callersOf(fn)
            .slice(0, 10)
            .map((call) => enclosingFunction(call) ?? call.parent)
        : []),
    ];
    const around = scopes.map((scope) => project.at(scope).source).join();
    const isSet = (names: string[]): boolean =>
      names.some((name) => new RegExp(`\\b${name.split('.').at(-1)}\\b\\s*[:=]`).test(around));
    const passwords = readsOfPart('password', 'auth') ?? [];
    const isDecoded =
      /decodeURI|unescape/.test(around) || (lastName(node) === 'parse' && tree.textOf(node.callee).startsWith('url'));
    const isCopied = passwords.length > 0;
    const lost = {
      TLS: readsOfPart('protocol')?.length === 0 && !isSet(ACCESS_OPTIONS.TLS),
      database: readsOfPart('pathname', 'path')?.length === 0 && !isSet(ACCESS_OPTIONS.database),
      password: passwords.length === 0 && !isSet(ACCESS_OPTIONS.password),
      decoding: isCopied && !isDecoded,
    };
    return [{ node, options, lost: (Object.keys(lost) as SplitUrl['lost']).filter((part) => lost[part]) }];
  });
}
