import {
  ancestors,
  boundNames,
  contains,
  dominates,
  extentOf,
  handlersOf,
  type Identifier,
  memoize,
  Model,
  type Node,
  replace,
  siblingsOf,
  statementOf,
  type TextEdit,
  wrapped,
} from '@redislint/analysis';
import { type Change, decline, Declined } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { attempt, changeWith } from '../change.js';
import { Cleanup } from './cleanup.js';
import { getterFor } from './getter.js';
import { narrowed } from './making.js';
import { risksOf } from './risks.js';
import { type Site, siteOf } from './site.js';

/** The sites in a file's functions that could share a client. */
const sitesIn = memoize((model: Model): Site[] =>
  model.connections.flatMap((connection) => {
    if (connection.client.mayDiffer || handlersOf(model.project, connection.node).next().done) return [];
    const site = attempt(() => siteOf(model, connection));
    return site instanceof Declined ? [] : [site];
  }),
);

/**
 * Puts the getter where the client was made. If a separate `connect()` comes later, as in a `try`, the client is
 * fetched there, so that a failure to connect is still handled there.
 */
function fetchEdit(context: Context, { whole, uses, isAsync }: Site, cleanup: Cleanup, call: string): TextEdit {
  const { tree, style } = context;
  const fetch = isAsync ? `await ${call}` : call;
  const connect = uses.connects.find((each) => !contains(whole, each));
  if (!connect) return replace(whole, fetch);

  const made = statementOf(whole);
  const connecting = new Cleanup(context, uses.tests, true);
  connecting.drop(connect);
  const place = ancestors(connect).findLast((node) => connecting.covers(node)) ?? connect;
  const siblings = siblingsOf(made) ?? [];
  const between = siblings.slice(siblings.indexOf(made) + 1, siblings.indexOf(place));
  const holder = wrapped(whole).parent;
  const isDeclared = holder?.type === 'VariableDeclarator' && holder.parent.declarations.length === 1;
  const target = isDeclared ? holder.id : holder?.type === 'AssignmentExpression' ? holder.left : undefined;
  const binding = target && tree.scopes.bindingOf(target);
  if (siblings.includes(place) && (!binding || between.every((each) => cleanup.covers(each)))) {
    cleanup.drop(connect);
    return replace(whole, fetch);
  }

  const isInReach = (use: Node): boolean =>
    contains(place.parent, use) && (contains(place, use) || dominates(connect, use));
  if (
    !binding ||
    !siblingsOf(place) ||
    !tree.scopes.referencesTo(binding).every((use) => use === target || cleanup.covers(use) || isInReach(use))
  ) {
    decline('the client is connected in one block and used in another');
  }
  cleanup.dropStatement(made);
  return {
    range: extentOf(tree, place),
    text: `${isDeclared ? `const ${tree.textOf(binding.identifier)}` : binding.identifier.name} = ${fetch}${style.semicolon}`,
  };
}

export function shareConnection(context: Context): Change {
  const { tree, model, finding } = context;
  if (finding.messageId === 'raced')
    decline('what else waits for the client has to move into the promise that is remembered');
  if (finding.messageId === 'perInstance') decline('the class has to be given a client, which changes its constructor');
  const { connection } = context;
  const site = sitesIn(model).find((each) => each.connection === connection) ?? siteOf(model, connection);
  const { uses, whole, recipe } = site;
  const [first = site, ...others] = sitesIn(model).filter(
    (each) => each.identity === site.identity && (context.unsafe || !risksOf(context, each).some(Boolean)),
  );
  const getter = getterFor(context, [first, ...others]);

  const cleanup = new Cleanup(context, uses.tests);
  for (const call of [...uses.closes, ...uses.listeners]) if (!contains(whole, call)) cleanup.drop(call);
  const fetch = fetchEdit(context, site, cleanup, getter.call);
  const isGone = (node: Node): boolean => contains(whole, node) || cleanup.covers(node);
  const isNeeded = (name: Identifier): boolean => {
    const binding = tree.scopes.bindingOf(name);
    return !!binding && !tree.scopes.referencesTo(binding).every(isGone);
  };
  const edits = [fetch];
  for (const constant of recipe.constants.toReversed()) {
    if (boundNames(constant.declarations[0].id).some(isNeeded)) edits.push(...narrowed(context, constant, isNeeded));
    else cleanup.dropStatement(constant);
  }
  const change = changeWith(risksOf(context, site), 'Share one client, made on first use', [
    ...getter.edits,
    ...cleanup.edits(edits),
  ]);
  return { ...change, mends: ['require-error-handler'] };
}
