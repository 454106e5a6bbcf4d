import {
  boundNames,
  contains,
  type Identifier,
  insertAt,
  type Node,
  reindented,
  type TextEdit,
  type TSESTree,
  versionIs,
} from '@redislint/analysis';
import { Context } from '../../engine/context.js';
import type { Site } from './site.js';

/**
 * Without a listener, some clients fail at once when Redis is down; with one they retry for ever. These edits switch the
 * retries off, so that requests still fail. Undefined when the options are out of reach.
 */
export function failFastEdits(
  context: Context,
  { connection, uses, sharing }: Site,
  indentation = '',
): TextEdit[] | undefined {
  const { tree, model, style } = context;
  const { node, client, madeBy } = connection;
  if (!sharing.stopsRetriesIn || uses.listeners.length > 0) return [];
  if (madeBy !== 'constructor' || client.topology !== 'single' || versionIs(client, sharing.stopsRetriesIn) === false)
    return undefined;
  const insert = (offset: number, text: string): TextEdit[] => [insertAt(offset, text)];
  const addTo = (object: Node, entry: string): TextEdit[] | undefined => {
    if (object.type !== 'ObjectExpression') return undefined;
    const last = object.properties.at(-1);
    if (!last) return [{ range: object.range, text: `{ ${entry} }` }];
    const isOneLine = !tree.textOf(object).includes('\n');
    const depth = style.indentAt(last.range[0]).slice(style.indentAt(node.range[0]).length);
    return insert(last.range[1], `,${isOneLine ? ' ' : style.eol + indentation + depth}${entry}`);
  };
  const [given] = node.arguments;
  const entry = 'socket: { reconnectStrategy: false }';
  if (!given) return insert(node.range[1] - 1, `{ ${entry} }`);
  const options = model.at(given).fields();
  if (!options || options.isOpen) return undefined;
  const socket = options.properties.get('socket');
  if (!socket) return addTo(given, entry) ?? [{ range: given.range, text: `{ ...${tree.textOf(given)}, ${entry} }` }];
  const settings = socket.fields();
  const strategy = settings?.properties.get('reconnectStrategy');
  if (strategy) return strategy.constant() === false ? [] : undefined;
  return settings && !settings.isOpen && socket.tree === tree && contains(given, socket.node)
    ? addTo(socket.node, 'reconnectStrategy: false')
    : undefined;
}

/** Narrows `const { a, b } = …` to the names that are still needed, so that none is left unused. */
export function narrowed(
  { tree }: Context,
  { declarations: [{ id }] }: TSESTree.VariableDeclaration,
  isNeeded: (name: Identifier) => boolean,
): TextEdit[] {
  if (id.type !== 'ObjectPattern' || id.properties.some(({ type }) => type === 'RestElement')) return [];
  const kept = id.properties.filter((each) => boundNames(each.value as Node).some(isNeeded));
  if (kept.length === 0 || kept.length === id.properties.length) return [];
  const range = [(id.properties[0] as Node).range[0], (id.properties.at(-1) as Node).range[1]] as const;
  return [{ range, text: kept.map((each) => tree.textOf(each)).join(', ') }];
}

/** A site's constants and the expression that makes its client, as they are written at an indentation. */
export function makingOf(
  context: Context,
  [site, ...others]: [Site, ...Site[]],
  indentation: string,
): { constants: string[]; expression: string } {
  const { tree } = context;
  const { node } = site.connection;
  const users = [node, ...site.recipe.constants, ...[site, ...others].flatMap(({ listeners }) => listeners)];
  const isNeeded = ({ name }: Identifier): boolean =>
    users
      .flatMap((user) => tree.all('Identifier', user))
      .some((use) => use.name === name && (tree.scopes.bindingOf(use)?.identifier ?? use).range[0] !== use.range[0]);
  const write = (code: Node, more: TextEdit[] = []): string => reindented(context.tree, code.range, indentation, more);
  return {
    constants: site.recipe.constants.map((each) => write(each, narrowed(context, each, isNeeded))),
    expression: (site.isAwaited ? 'await ' : '') + write(node, failFastEdits(context, site, indentation)),
  };
}
