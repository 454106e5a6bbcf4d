import {
  awaitOf,
  contains,
  extentOf,
  guardsOf,
  type Identifier,
  inputsOf,
  isIdCall,
  mayPrecede,
  type Node,
  type Operation,
  siblingsOf,
  sourcesOf,
  spellingOf,
  statementOf,
  statementsIn,
  type TextEdit,
  type TSESTree,
  unwrap,
  usesOf,
} from '@redislint/analysis';
import { type Change, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { changeWith } from '../change.js';
import { effectsIn, isLocal, isString } from '../effects.js';
import { branchTo } from './holding.js';
import { pairedReplies } from './paired.js';
import { asArgument, clientRisk, lockSnippet, releaseCall, releaseEdit } from './release.js';

/** `(await redis.get(key)) === owner`, which must hold for a DEL to run. */
export interface Comparison {
  read: Operation;
  test: TSESTree.BinaryExpression;
  owner: Node;
}

/** Whether a node runs only when a comparison finds its two sides equal. */
function needsEqual(context: Context, test: TSESTree.BinaryExpression, node: Node): boolean {
  const whenDifferent = (each: Node): boolean | undefined =>
    each === test ? test.operator.startsWith('!') : undefined;
  return branchTo(context, node, whenDifferent) === 'closed';
}

/** Whether the variable that took a reply can have been given another value since, such as a part of the reply. */
function isReplaced(context: Context, read: Operation, use: Node): boolean {
  const { tree } = context;
  const binding = tree.scopes.bindingOf(unwrap(use));
  if (!binding || tree.scopes.writesTo(binding).length === 0) return false;
  return sourcesOf(tree, binding).some(
    (source) => !contains(source, read.call) && context.model.at(source).value().kind !== 'nothing',
  );
}

export function comparisonOf(context: Context, read: Operation, release: Operation): Comparison | undefined {
  const uses = read.batch ? pairedReplies(context.tree, read, release) : usesOf(context.tree, read.call);
  for (const use of uses) {
    const test = use.parent;
    if (test?.type !== 'BinaryExpression' || !/^[=!]==?$/.test(test.operator)) continue;
    const owner = test.left === use ? test.right : test.left;
    const isMissing = context.model.at(owner).value().kind === 'nothing';
    if (!isMissing && !isReplaced(context, read, use) && needsEqual(context, test, release.call))
      return { read, test, owner };
  }
  return undefined;
}

/** Where a client parses what it reads, its GET never equals a token such as '123', which the script would match. */
function survivesParsing({ tree, model }: Context, owner: Node): boolean {
  const value = tree.definitionOf(owner);
  const isId = value.type === 'CallExpression' && isIdCall(tree, value);
  return isId || /^[^"[{]*[:_]/.test(model.at(owner).text().pattern);
}

/** Where the GET and the `if` do nothing but guard the DEL, the script stands for all three. */
function collapsed(
  context: Context,
  { read, test, owner }: Comparison,
  release: Operation,
  token: string,
): TextEdit | undefined {
  const { tree, style } = context;
  const guard = test.parent;
  const wait = awaitOf(release.call);
  if (guard.type !== 'IfStatement' || guard.alternate || test.operator.startsWith('!') || !wait) return undefined;
  const [only, ...others] = statementsIn(guard.consequent);
  if (others.length > 0 || only !== wait.parent || only.type !== 'ExpressionStatement') return undefined;
  const first = statementOf(read.call);
  const siblings = siblingsOf(guard) ?? [];
  const isDeclaration = first.type === 'VariableDeclaration' && first.declarations.length === 1;
  if (first !== guard && !(isDeclaration && siblings[siblings.indexOf(guard) - 1] === first)) return undefined;
  const range = [first.range[0], extentOf(tree, guard)[1]] as const;
  const isPlain = [read, release].every(({ call }) => call.parent.type === 'AwaitExpression');
  if (!isPlain || usesOf(tree, read.call).length > 1 || tree.commentsBetween(...range).length > 0) return undefined;
  if (read.receiver.source !== release.receiver.source || !isString(context.model, owner)) return undefined;
  if (spellingOf(release.client).serializes && !survivesParsing(context, owner)) return undefined;
  return { range, text: `await ${releaseCall(context, release, token)}${style.semicolon}` };
}

/** Whether an expression has the same value at the DEL as where it is written. */
function isStable({ tree, model }: Context, node: Node, release: Operation): boolean {
  const host = release.host?.body ?? tree.program;
  const meanwhile = effectsIn(model, host, node).filter(
    (each) => !contains(node, each.node) && mayPrecede(node, each.node) && mayPrecede(each.node, release.call),
  );
  const isSteady = effectsIn(model, node).every((effect) => {
    if (effect.kind !== 'read') return effect.kind === 'dereference';
    const isVariable = effect.node.type === 'Identifier' && isLocal(effect, node);
    return !meanwhile.some(({ kind, root }) =>
      isVariable ? kind === 'write' && root === effect.root : /write|unknown|await/.test(kind),
    );
  });
  const isInScope = (name: Identifier): boolean =>
    tree.scopes.bindingOf({ ...name, parent: release.call }) === tree.scopes.bindingOf(name);
  return isSteady && tree.all('Identifier', node).every(isInScope);
}

/** Makes GET, compare, DEL one step. The lock's value stays what it was. */
export function compareAtomically(context: Context, read: Operation, release: Operation): Change {
  const { tree } = context;
  const description = 'Compare and delete the lock in one script';
  const risks = [clientRisk(read, release)];
  const comparison = comparisonOf(context, read, release);
  if (comparison && isStable(context, comparison.owner, release)) {
    const { owner } = comparison;
    const token = asArgument(context, release, owner, tree.textOf(owner));
    const edit =
      (!read.batch && collapsed(context, comparison, release, token)) || releaseEdit(context, release, token);
    return changeWith(risks, description, [edit]);
  }

  // Whatever the test is, it was made on this value, so the lock may go only while it still has it.
  const holder = awaitOf(read.call)?.parent;
  const name = holder?.type === 'VariableDeclarator' && read.call.parent === holder.init ? holder.id : undefined;
  const binding = name && tree.scopes.bindingOf(name);
  const isTested = binding && guardsOf(release.call).some((guard) => inputsOf(tree, guard).has(binding));
  const isInScope = binding && tree.scopes.bindingOf({ ...binding.identifier, parent: release.call }) === binding;
  if (!isTested || !isInScope || tree.scopes.writesTo(binding).length > 0) {
    decline(
      'the value that is read from the lock is not compared with a token that the script could take',
      lockSnippet(context, release),
    );
  }
  if (spellingOf(release.client).serializes) {
    decline(
      'the client parses the value that it reads, so the script cannot be given the stored text',
      lockSnippet(context, release),
    );
  }
  const mayBeNull =
    branchTo(context, release.call, (node) => (tree.scopes.bindingOf(node) === binding ? false : undefined)) !==
    'closed';
  const token = binding.identifier.name + (mayBeNull ? context.code()` ?? ''` : '');
  return changeWith(risks, description, [releaseEdit(context, release, token)]);
}
