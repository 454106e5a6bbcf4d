import { appendTo, memoize } from '../collections.js';
import { inputsOf } from '../flow/uses.js';
import { DEFERS_ITS_CALLBACK, PASSED_ON_WORD } from '../specs/words.js';
import {
  callTaking,
  enclosingFunction,
  type FunctionNode,
  hasWord,
  type Invocation,
  isLoop,
  lastName,
  type Node,
  unwrap,
} from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { triggerOf } from './handlers.js';

/** A function of the project whose callers see what it sends. */
export interface Wrapper {
  /**
   * A generic one leaves the key, the TTL or the client to its caller, so a call of it is as good as a command.
   * A specific one knows its keys, and is seen one call up, or further through functions that do nothing else.
   */
  kind: 'generic' | 'specific';
  calls: Set<Invocation>;
}

/** `descriptor.value = function () { … }` */
function replacesMethod(fn: FunctionNode): boolean {
  const target = fn.parent.type === 'AssignmentExpression' ? fn.parent.left : undefined;
  return (
    target?.type === 'MemberExpression' &&
    lastName(target) === 'value' &&
    treeOf(fn).scopes.bindingOf(target.object)?.kind === 'parameter'
  );
}

const ownerOfCallback = memoize((fn: FunctionNode): FunctionNode => {
  const taker = callTaking(fn);
  const decorator = replacesMethod(fn) && enclosingFunction(fn);
  if (decorator) return decorator;
  const outer = taker && enclosingFunction(taker);
  const runsLater = !outer || DEFERS_ITS_CALLBACK.test(lastName(taker) ?? '') || triggerOf(treeOf(fn), fn);
  return runsLater ? fn : ownerOfCallback(outer);
});

/** The function whose call runs a node. A callback counts as its caller's, unless it is a listener, timer or handler. */
export function ownerOf(node: Node): FunctionNode | undefined {
  const fn = enclosingFunction(node);
  return fn && ownerOfCallback(fn);
}

const THIN_STATEMENTS = 4;

/** Whether a function is there for one call, and waits for nothing else. */
const isThin = memoize((fn: FunctionNode): boolean => {
  const statements = fn.body.type === 'BlockStatement' ? fn.body.body : [];
  return (
    statements.length <= THIN_STATEMENTS &&
    !statements.some(isLoop) &&
    treeOf(fn).all('AwaitExpression', fn).length <= 1
  );
});

/** Names decide only how far callers are followed, never what is found there. */
function passesOn(fn: FunctionNode, call: Invocation, isDirect: boolean): boolean {
  const tree = treeOf(fn);
  const isOwn = ({ kind, scope }: { kind: string; scope: Node }): boolean => kind === 'parameter' && scope === fn;
  const [first] = call.arguments;
  const bare = first && tree.scopes.bindingOf(unwrap(first.type === 'SpreadElement' ? first.argument : first));
  if (bare && isOwn(bare) && (isDirect || isThin(fn))) return true;
  // What a callback or a stored value is made from says nothing of the key.
  const parts = [call.callee, ...call.arguments].filter((each) => !/Function|^Await/.test(each.type));
  return parts.some((part) =>
    [...inputsOf(tree, part)].some((each) => isOwn(each) && hasWord([each.identifier.name], PASSED_ON_WORD)),
  );
}

/** What one of its calls makes of a function. `callee` is what that call runs. */
function wrapperKind(
  fn: FunctionNode,
  call: Invocation,
  callee: Wrapper['kind'] | 'client',
): Wrapper['kind'] | undefined {
  if (callee === 'specific') return isThin(fn) ? 'specific' : undefined;
  return passesOn(fn, call, callee === 'client') ? 'generic' : 'specific';
}

/** The functions that are wrappers, as far as the calls seen so far show. */
export class Wrappers extends Map<FunctionNode, Wrapper> {
  /** The known calls of each function. */
  readonly callers: Map<FunctionNode, Invocation[]> = new Map();

  /** Takes in a command or a call of some functions. Gives the functions that it makes wrappers, their callers included. */
  learn(first: Invocation, callees: FunctionNode[] | 'client'): FunctionNode[] {
    const kinds = callees === 'client' ? [callees] : callees.flatMap((fn) => this.get(fn)?.kind ?? []);
    if (callees !== 'client') for (const fn of callees) appendTo(this.callers, fn, first);
    const pending = kinds.map((callee) => ({ call: first, callee }));
    const added: FunctionNode[] = [];
    for (const { call, callee } of pending) {
      const fn = ownerOf(call);
      const kind = fn && wrapperKind(fn, call, callee);
      if (!fn || !kind) continue;
      const known = this.get(fn);
      const isNews = !known || (kind === 'generic' && known.kind !== kind);
      this.set(fn, { kind: isNews ? kind : known.kind, calls: (known?.calls ?? new Set()).add(call) });
      if (isNews) for (const caller of this.callers.get(fn) ?? []) pending.push({ call: caller, callee: kind });
      if (!known) added.push(fn);
    }
    return added;
  }
}
