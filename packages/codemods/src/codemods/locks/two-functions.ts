import {
  addAfter,
  allCallsOf,
  ancestors,
  appendTo,
  closest,
  contains,
  enclosingFunction,
  type FunctionNode,
  insertAt,
  insertBefore,
  type Invocation,
  isClass,
  isFunction,
  isPrivate,
  mayPrecede,
  nameOf,
  type Node,
  type Operation,
  Project,
  replace,
  sameKey,
  siblingsOf,
  type TextEdit,
  treeOf,
} from '@redislint/analysis';
import { type Change, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { Editor } from '../../engine/editor.js';
import { changeWith } from '../change.js';
import { busyRisk, foreignRelease, tellsIfTaken } from './holding.js';
import { tokenRisk } from './readers.js';
import { clientRisk, lockSnippet, releaseEdit } from './release.js';
import { newToken, tokenNamesFor, unusedConstant } from './token.js';

/** A call of the function that takes a lock, with the calls that give it back and the statement before them all. */
interface Holding {
  take: Invocation;
  frees: Invocation[];
  statement: Node;
}

/** The calls of a function that can be given one more argument. */
function extensibleCalls(project: Project, fn: FunctionNode): Invocation[] | undefined {
  const [{ parent }, owner] = [fn, closest(fn, isClass)];
  const hasDeclaredType =
    (parent.type === 'VariableDeclarator' && !!parent.id.typeAnnotation) ||
    parent.type === 'Property' ||
    (!isPrivate(fn) && !!(owner?.superClass ?? owner?.implements?.length));
  const isPlain = !hasDeclaredType && fn.params.every((each) => each.type === 'Identifier' && !each.optional);
  const isComplete = (call: Invocation): boolean =>
    project.callersOf(fn).includes(call) &&
    call.arguments.length === fn.params.length &&
    call.arguments.every(({ type }) => type !== 'SpreadElement');
  const calls = isPlain ? allCallsOf(project, fn) : undefined;
  return calls?.length && calls.every(isComplete) ? calls : undefined;
}

/** Adds to a function's parameters or a call's arguments. */
function append(to: FunctionNode | Invocation, text: string): TextEdit {
  const tree = treeOf(to);
  const last = (isFunction(to) ? to.params : to.arguments).at(-1);
  if (last && tree.text.slice(last.range[1]).trimStart().startsWith('=>'))
    return replace(last, `(${tree.textOf(last)}, ${text})`);
  if (last) return isFunction(to) ? insertAt(last.range[1], `, ${text}`) : addAfter(tree, last, [text]);
  const from = isFunction(to) ? (to.typeParameters?.range[1] ?? to.range[0]) : (to.typeArguments ?? to.callee).range[1];
  return insertAt(tree.text.indexOf('(', from) + 1, text);
}

/** Undefined unless each call that frees the lock follows exactly one that takes it, in the same function. */
function holdingsOf(takes: Invocation[], frees: Invocation[]): Holding[] | undefined {
  const holdings = takes.flatMap((take) => {
    const fn = enclosingFunction(take);
    const own = frees.filter((free) => treeOf(free) === treeOf(take) && contains(fn, free) && mayPrecede(take, free));
    const statement = ancestors(take, fn).find(
      (each) => siblingsOf(each) && own.every((free) => contains(each.parent, free)),
    );
    return own.length > 0 && statement ? { take, frees: own, statement } : [];
  });
  const paired = holdings.flatMap((each) => each.frees);
  return holdings.length === takes.length && paired.length === frees.length && new Set(paired).size === frees.length
    ? holdings
    : undefined;
}

/** Whether a caller frees only the lock that its own attempt was for. */
function freesOwnLock(context: Context, { take, frees }: Holding, acquire: Operation, release: Operation): boolean {
  const seenAt = (call: Node, inner: Operation): Operation | undefined =>
    context.model.operationsAt(call).find((each) => each.inner === inner);
  const taken = seenAt(take, acquire);
  return frees.every((free) => {
    const freed = seenAt(free, release);
    return (
      !!taken &&
      !!freed &&
      sameKey(taken.key, freed.key) &&
      !foreignRelease(context, [taken], freed) &&
      !busyRisk(context, [taken], freed)
    );
  });
}

const innermost = (operation: Operation): Operation => (operation.inner ? innermost(operation.inner) : operation);

/** Gives a pair such as `acquireLock()` and `releaseLock()` a token, which each of their callers in any file makes. */
export function lockInTwoFunctions(context: Context, acquires: Operation[], release: Operation): Change {
  const { model, tree } = context;
  const refuse = (reason: string): never => decline(reason, lockSnippet(context, release));
  const [acquire, ...others] = new Set(acquires.map(innermost));
  if (!acquire) return refuse('a helper takes the lock, so it has to hand the token to its caller');
  const [{ value, host: taker, via, library }, freer] = [acquire, release.host];
  const apart = `the lock is taken in ${nameOf(taker) ?? 'another function'}, so its token has to travel here`;
  if (!taker || !freer || others.length > 0 || via.length > 1 || library || value?.constant() === undefined)
    return refuse(apart);
  const [takes, frees] = [taker, freer].map((fn) => extensibleCalls(model.project, fn));
  const holdings = (takes && frees && holdingsOf(takes, frees)) ?? refuse(apart);

  const isClosed = isPrivate(taker) && isPrivate(freer) && value.tree === tree;
  const isOwn =
    isClosed &&
    tellsIfTaken(context, acquire, taker) &&
    holdings.every((each) => freesOwnLock(context, each, acquire, release));
  const risks = [
    tokenRisk(model, acquire, [acquire, release], true, lockSnippet(context, release)),
    clientRisk(acquire, release),
    !isClosed &&
      `${nameOf(taker)} and ${nameOf(freer)} gain a parameter, which tests and callers outside the project must pass too`,
    !isOwn && 'a lock that another call took is no longer released',
  ];

  const edits = new Map<string, TextEdit[]>([[tree.file, []]]);
  const inFileOf = (scope: Node, uses: Node[], write: (editor: Editor, token: string) => TextEdit[]): void => {
    const editor = context.in(treeOf(scope).file);
    for (const edit of write(editor, editor.freeName(tokenNamesFor(acquire), scope, uses)))
      appendTo(edits, editor.tree.file, edit);
  };
  inFileOf(taker, [value.node], (editor, token) => [
    ...unusedConstant(editor, [value.node]),
    append(taker, token + editor.style.typed(': string')),
    replace(value.node, token),
  ]);
  inFileOf(freer, [release.call], ({ style }, token) => [
    append(freer, token + style.typed(': string')),
    releaseEdit(context, release, token),
  ]);
  for (const { take, frees: own, statement } of holdings) {
    inFileOf(statement.parent as Node, [take, ...own], (editor, token) => [
      insertBefore(editor.tree, statement, editor.code(statement)`const ${token} = ${newToken(editor, acquire)};`),
      ...[take, ...own].map((call) => append(call, token)),
    ]);
  }
  const elsewhere = [...edits].slice(1).map(([path, each]) => ({ path, edits: each }));
  return {
    ...changeWith(risks, 'Release the lock with a script that checks its token', edits.get(tree.file) ?? []),
    elsewhere,
  };
}
