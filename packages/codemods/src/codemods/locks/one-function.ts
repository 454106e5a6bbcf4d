import {
  ancestors,
  type Binding,
  contains,
  guardsOf,
  insertBefore,
  mayPrecede,
  type Node,
  type Operation,
  reindented,
  replace,
  sameKey,
  siblingsOf,
  unwrap,
} from '@redislint/analysis';
import { type Change, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { changeWith } from '../change.js';
import { commandsIn } from '../commands.js';
import { effectsIn } from '../effects.js';
import { comparisonOf } from './comparison.js';
import { busyRisk, foreignRelease } from './holding.js';
import { tokenRisk } from './readers.js';
import { asArgument, clientRisk, lockSnippet, releaseEdit } from './release.js';
import { isToken, newToken, tokenNamesFor, unusedConstant } from './token.js';

const DESCRIPTION = 'Release the lock with a script that checks its token';

/** The statement before which a variable is in reach of all these nodes. */
function firstCommonStatement(nodes: Node[]): Node | undefined {
  const first = nodes.reduce((a, b) => (a.range[0] <= b.range[0] ? a : b));
  return ancestors(first).find((each) => {
    return siblingsOf(each) && each.parent?.type !== 'SwitchCase' && nodes.every((node) => contains(each.parent, node));
  });
}

/** Whether an expression can be computed just before a statement. */
function isReadyAt(context: Context, value: Node, statement: Node): boolean {
  const { tree, model } = context;
  // Outside its `try` or its `if`, an expression must not throw or have effects.
  const isSheltered =
    ancestors(value, statement.parent).some(({ type }) => type === 'TryStatement') ||
    guardsOf(value).some((guard) => contains(statement, guard));
  const isInside = (node: Node): boolean => contains(statement, node);
  const isLater = ({ kind, identifier, declaration }: Binding): boolean =>
    kind !== 'function' &&
    contains(statement.parent, identifier) &&
    (isInside(identifier) || mayPrecede(statement, declaration));
  const bindings = tree.all('Identifier', value).flatMap((name) => tree.scopes.bindingOf(name) ?? []);
  return (
    !effectsIn(model, value).some(
      ({ kind }) => kind === 'await' || (isSheltered && /unknown|throw|dereference|write/.test(kind)),
    ) && bindings.every((each) => !isLater(each) && !tree.scopes.writesTo(each).some(isInside))
  );
}

/** Whether the lock's value is a variable that still has it at the DEL, and can be named there. */
function isVariableAt({ tree }: Context, values: Node[], release: Operation): boolean {
  const [binding, ...others] = new Set(values.map((value) => tree.scopes.bindingOf(unwrap(value))));
  if (!binding || others.length > 0 || tree.scopes.writesTo(binding).length > 0) return false;
  return tree.scopes.bindingOf({ ...binding.identifier, parent: release.call }) === binding;
}

/** The findings of one lock's DELs must agree on its token. */
const tokenNames = new WeakMap<Operation, string>();

function tokenName(context: Context, acquire: Operation, scope: Node | undefined): string {
  const name = tokenNames.get(acquire) ?? context.freeName(tokenNamesFor(acquire), scope);
  tokenNames.set(acquire, name);
  return name;
}

/** Rewrites a lock that one call of a function takes and gives back. `releases` are its DELs there, the finding's first. */
export function lockInOneFunction(
  context: Context,
  acquires: [Operation, ...Operation[]],
  releases: [Operation, ...Operation[]],
): Change {
  const { tree, model, style } = context;
  const [command] = releases;
  const [acquire] = acquires;
  const refuse = (reason: string): never => decline(reason, lockSnippet(context, command));
  const whyNot = (release: Operation): string | undefined => {
    if (acquires.every(({ key }) => sameKey(key, release.key))) return foreignRelease(context, acquires, release);
    return 'its key may not be the one that this call locked';
  };
  const reason = whyNot(command);
  if (reason) refuse(reason);
  const own = releases.filter((release) => !whyNot(release));

  const values = acquires.flatMap(({ value }) => value?.node ?? []);
  const [value = acquire.call] = values;
  const constant = model.at(value).constant();
  const comparisons = commandsIn(model, acquire.host ?? tree.program).flatMap((read) => {
    const found = read.name === 'get' && own.map((release) => comparisonOf(context, read, release)).find(Boolean);
    return found && constant !== undefined && model.at(found.owner).constant() === constant ? [found] : [];
  });
  const keepsValue = acquires.every((each) => isToken(context, each));
  const handled = [...acquires, ...own, ...comparisons.map(({ read }) => read)];
  const risks = [
    ...acquires.map((each) => tokenRisk(model, each, handled, !keepsValue, lockSnippet(context, command))),
    ...own.flatMap((release) => [
      busyRisk(context, acquires, release),
      ...acquires.map((each) => clientRisk(each, release)),
    ]),
  ];

  if (keepsValue && isVariableAt(context, values, command)) {
    const edit = releaseEdit(context, command, asArgument(context, command, value, tree.textOf(value)));
    return changeWith(risks, DESCRIPTION, [edit]);
  }

  const replaced = [...values, ...comparisons.map(({ owner }) => owner)];
  const statement = firstCommonStatement([...replaced, ...own.map(({ call }) => call)]);
  if (!statement || (acquire.host && !contains(acquire.host.body, statement))) {
    return refuse('its function has no block in which to declare a token');
  }
  const isConstant = values.every((each) => model.at(each).constant() !== undefined);
  if (
    !isConstant &&
    (new Set(values.map((each) => tree.textOf(each))).size > 1 || !isReadyAt(context, value, statement))
  ) {
    refuse("the lock's value is made where the release cannot reach it");
  }
  if (!keepsValue && /^(\{|JSON\.)/.test(tree.textOf(tree.definitionOf(value)))) {
    refuse("the lock's value is an object, and its token belongs in a field of your choice");
  }

  const token = tokenName(context, acquire, statement.parent);
  const written = reindented(context.tree, value.range, style.indentAt(statement.range[0]));
  // A value such as a time or a host name is there for people to read, so it stays in front of the token.
  const label = value.type === 'TemplateLiteral' ? written.slice(1, -1) : `\${${written}}`;
  const made = keepsValue
    ? written
    : isConstant
      ? newToken(context, acquire)
      : `\`${label}:\${${newToken(context, acquire)}}\``;
  return changeWith(risks, DESCRIPTION, [
    ...(isConstant ? unusedConstant(context, replaced) : []),
    insertBefore(context.tree, statement, context.code(statement)`const ${token} = ${made};`),
    ...replaced.map((each) => replace(each, token)),
    releaseEdit(context, command, keepsValue ? asArgument(context, command, value, token) : token),
  ]);
}
