import {
  awaitOf,
  boundNames,
  contains,
  handlersOf,
  memoize,
  type Model,
  type Node,
  type TextEdit,
  wrapped,
} from '@redislint/eslint-plugin';
import { type Change, decline, Declined } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { replace } from '../../engine/edits.js';
import { extentOf, siblingsOf, statementOf } from '../blocks.js';
import { Cleanup } from './cleanup.js';
import { getterFor } from './getter.js';
import { risksOf } from './risks.js';
import { type Site, siteOf } from './site.js';

/** The sites in a file's functions that could share a client. */
const sitesIn = memoize((model: Model): Site[] =>
  model.connections.flatMap((connection) => {
    try {
      return handlersOf(model.tree, connection.node).length > 0 ? [siteOf(model, connection)] : [];
    } catch (error) {
      if (error instanceof Declined) return [];
      throw error;
    }
  }),
);

/**
 * Puts the getter where the client was made. If a separate `connect()` stood in a block of its own, such as a `try`,
 * the client is fetched there, so that a failure to connect is still handled there.
 */
function fetchEdit(context: Context, { whole, uses, isAsync }: Site, cleanup: Cleanup, call: string): TextEdit {
  const { tree, style } = context;
  const fetch = isAsync ? `await ${call}` : call;
  const holder = wrapped(whole).parent;
  const connect = uses.connects.find((each) => !contains(whole, each));
  if (
    connect &&
    (wrapped(connect).parent?.type === 'MemberExpression' ||
      !(awaitOf(connect) ?? connect).parent.type.endsWith('Statement'))
  ) {
    decline('the result of `connect()` is handled apart from the rest');
  }
  const [made, opened] = [whole, connect ?? whole].map(statementOf) as [Node, Node];
  const isGuarded = uses.tests.some(
    (test) => opened.parent?.parent?.type === 'IfStatement' && contains(opened.parent.parent.test, test),
  );
  const place = isGuarded ? (opened.parent?.parent as Node) : opened;
  const siblings = siblingsOf(made) ?? [];
  const between = siblings.slice(siblings.indexOf(made) + 1, siblings.indexOf(place));
  if (!connect || (place.parent === made.parent && between.every((each) => cleanup.covers(each)))) {
    if (connect) cleanup.drop(connect);
    return replace(whole, fetch);
  }

  const binding =
    holder?.type === 'VariableDeclarator' && holder.parent.declarations.length === 1
      ? tree.scopes.bindingOf(holder.id)
      : undefined;
  const others = binding
    ? tree.scopes.referencesTo(binding).filter((use) => !cleanup.covers(use) && !contains(place, use))
    : [];
  const isInReach = others.every((use) => contains(place.parent, use) && use.range[0] > place.range[0]);
  if (!binding || !isInReach || !(place.type === 'ExpressionStatement' || isGuarded))
    decline('the client is connected in one block and used in another');
  cleanup.dropStatement(made);
  return {
    range: extentOf(tree, place),
    text: `const ${tree.textOf(binding.identifier)} = ${fetch}${style.semicolon}`,
  };
}

export function shareConnection(context: Context): Change {
  const { tree, model, connection } = context;
  const site = sitesIn(model).find((each) => each.connection === connection) ?? siteOf(model, connection);
  const { uses, whole, recipe } = site;
  const [first = site, ...others] = sitesIn(model).filter(({ identity }) => identity === site.identity);
  const getter = getterFor(context, [first, ...others]);

  const cleanup = new Cleanup(context, uses.tests);
  for (const call of [...uses.closes, ...uses.listeners]) if (!contains(whole, call)) cleanup.drop(call);
  const fetch = fetchEdit(context, site, cleanup, getter.call);
  const isGone = (node: Node): boolean => contains(whole, node) || cleanup.covers(node);
  for (const constant of recipe.constants.toReversed()) {
    const references = boundNames(constant.declarations[0].id).flatMap((name) => {
      const binding = tree.scopes.bindingOf(name);
      return binding ? tree.scopes.referencesTo(binding) : [];
    });
    if (references.every(isGone)) cleanup.dropStatement(constant);
  }
  const risks = risksOf(context, site);
  return {
    safety: risks.length > 0 ? 'unsafe' : 'safe',
    description: ['share one client, made on first use', ...risks].join('; '),
    edits: [...getter.edits, ...cleanup.edits([fetch])],
  };
}
