import { functionAt, readsOf, readsOfTarget, returnerOf } from '../flow/reads.js';
import { versionIs } from '../modules/packages.js';
import type { Project } from '../project/project.js';
import { REPLIES, REPLY_STYLES, type ReplyStyle } from '../specs/replies.js';
import { enclosingFunction, type FunctionNode, methodCallOn, type Node } from '../syntax/ast.js';
import type { Client } from '../values/values.js';
import { clientOption } from './client-options.js';
import { optionOf } from './options.js';
import type { CallSite, Command } from './types.js';

/** A value that goes to more callers, or further up, counts as handed on. */
const MAX_CALLERS = 20;
const MAX_LEVELS = 3;

/** The callback that takes a reply in place of a promise. */
export function callbackOf({ sent }: CallSite): FunctionNode | undefined {
  return 'arguments' in sent.node ? functionAt(sent.node.arguments.at(-1)) : undefined;
}

/** The reads of a reply in each function on its way out: where it is sent, and at each call that gets it back as it is. */
function readsAlong(site: CallSite): Node[][] {
  const callback = callbackOf(site);
  const levels = [callback ? readsOfTarget(callback.params[1]) : readsOf(site.sent.node)];
  for (let level = site.via.length - 1; level > 0; level--) {
    const [reads = [], inner, outer] = [levels.at(-1), site.via[level], site.via[level - 1]];
    const kept = reads.filter((read) => !inner || returnerOf(read) !== enclosingFunction(inner.node));
    if (!outer || kept.length === reads.length) break;
    levels.splice(-1, 1, kept, readsOf(outer.node));
  }
  return levels;
}

/** The reads of a reply: in the wrappers or the script that it goes through, and at its site if they return it. */
export function replyReads(site: CallSite): Node[] {
  return readsAlong(site).flat();
}

/** The reads of a reply at its site alone. Undefined when a wrapper gives back something else. */
export function siteReads(site: CallSite): Node[] | undefined {
  return readsAlong(site)[site.via.length - 1];
}

/** The same reads, with each that a function returns replaced by what its callers do with the result, where it has any. */
export function pastReturns(project: Project, reads: Node[], levels = MAX_LEVELS): Node[] {
  return reads.flatMap((read) => {
    const fn = levels > 0 && returnerOf(read);
    const calls = fn ? project.callersOf(fn) : [];
    const isInSight = fn && calls.length > 0 && calls.length <= MAX_CALLERS;
    if (!isInSight || calls.length < project.referencesTo(fn).length) return [read];
    return pastReturns(project, calls.flatMap(readsOf), levels - 1);
  });
}

/** Whether the wrappers on the way give back the reply and never anything else, such as a fallback. */
export function givesOnlyReply(site: CallSite): boolean {
  return (
    !!siteReads(site) &&
    site.via.slice(1).every(({ node, tree }) => {
      const fn = enclosingFunction(node);
      return (
        !!fn &&
        tree.returnedBy(fn).length === 1 &&
        tree.all('TryStatement', fn).length === 0 &&
        methodCallOn(node)?.name !== 'catch'
      );
    })
  );
}

/** How a client's library treats arguments and replies. Empty where that is not known. */
export function replyStyleOf({ dialect }: Client): ReplyStyle {
  return (dialect && REPLY_STYLES[dialect]) ?? {};
}

/** Whether a client is surely of the versions that a fact of its style is about. */
export function hasStyle(client: Client, fact: keyof ReplyStyle & `${string}In`): boolean {
  const versions = replyStyleOf(client)[fact];
  return !!versions && versionIs(client, versions) === true;
}

/** Whether a client parses the JSON in its replies. */
export function parsesReplies(client: Client): boolean {
  const { parsesUnless } = replyStyleOf(client);
  const option = parsesUnless && clientOption(client, parsesUnless);
  return !!option && !(option.kind === 'constant' && !option.value);
}

/** Whether a client is made to give integers as text. */
export function givesTextNumbers(client: Client): boolean {
  const { textNumbersOption } = replyStyleOf(client);
  return !!textNumbersOption && clientOption(client, textNumbersOption).kind === 'constant';
}

/** Whether a command gives a whole collection, or all of a range of scores, however large that is. */
export function fetchesAll(command: Command): boolean {
  const { name, args } = command;
  if (!REPLIES.list.test(name) && name !== 'hgetall') return false;
  const bounds = args.slice(1).map((each) => String(each.constant()));
  if (name.endsWith('byscore')) return bounds.length === 2;
  if (name.startsWith('x')) return bounds.sort().join() === '+,-';
  if (!name.endsWith('range')) return bounds.length === 0;
  return bounds.slice(0, 2).join() === '0,-1' && !optionOf(command, /^(BY(SCORE|LEX)?|LIMIT|COUNT)$/);
}
