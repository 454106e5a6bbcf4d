import { groupBy, memoize } from '../collections.js';
import {
  type Call,
  callTaking,
  closest,
  enclosingFunction,
  type FunctionNode,
  type Invocation,
  isClass,
  isFunction,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
  rootOf,
  wrapped,
} from '../syntax/ast.js';
import { bindingOfFunction, isSharedWithOtherFiles } from '../syntax/exports.js';
import { isWrite } from '../syntax/scopes.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { isLogged, MAX_WRITES, readsOf } from './reads.js';
import { callsOf } from './uses.js';
import { functionCalled } from './variables.js';

/** Where an object goes in its file after it is made. */
export interface Travels {
  /** The methods that are called on it. */
  calls: { name: string; call: Call }[];
  /** It is exported, returned or kept in a property, so other files may get it. */
  isExposed: boolean;
  /** It is exported, or returned by an exported function. */
  isExported: boolean;
  /** It is given to code that is out of sight. */
  isHandedOn: boolean;
  /** The calls out of sight that get it, as an argument or in one. */
  takers: Invocation[];
}

const membersByName = memoize((tree: Tree) => groupBy(tree.all('MemberExpression'), propertyName));

const IS_EXPORT = /^(Export\w+|TSExportAssignment)$/;
const TAKES_NOTHING = /^(\w+Statement|(Member|Unary|Binary)Expression|TSTypeQuery|TSQualifiedName)$/;

/** Follows an object through variables, properties, local functions and the methods that give it back. */
export function travelsOf(start: Node, givesItBack: (method: string) => boolean): Travels {
  const tree = treeOf(start);
  const travels: Travels = { calls: [], takers: [], isExposed: false, isExported: false, isHandedOn: false };
  const places = new Set([wrapped(start)]);
  const filled = new Set<unknown>();
  const reach = (nodes: Node[]): void => nodes.forEach((node) => places.add(wrapped(node)));

  const storeInProperty = (name: string | undefined, owner?: Node): void => {
    travels.isExposed = true;
    if (name === undefined) travels.isHandedOn = true;
    else if (!filled.has(`${owner?.range[0]}.${name}`)) {
      filled.add(`${owner?.range[0]}.${name}`);
      const members = owner ? tree.all('MemberExpression', owner) : (membersByName(tree).get(name) ?? []);
      reach(members.filter((member) => propertyName(member) === name && !isWrite(member)));
      for (const each of owner ? tree.all('Property', owner) : [])
        if (each.parent.type === 'ObjectPattern' && propertyName(each) === name) store(each.value);
    }
  };
  const store = (target: Node | undefined): void => {
    const binding = target && tree.scopes.bindingOf(target);
    if (target?.type === 'MemberExpression') {
      const owner = rootOf(target).type === 'ThisExpression' ? closest(target, isClass) : undefined;
      const base = owner?.superClass && lastName(owner.superClass);
      // A field that a class does not declare may be its base class's.
      const isInherited =
        base && base !== 'EventEmitter' && !owner.body.body.some((each) => propertyName(each) === propertyName(target));
      travels.isExported ||= /^(module\.)?exports\b/.test(tree.textOf(target));
      storeInProperty(isInherited ? undefined : propertyName(target), owner);
    } else if (!binding || tree.scopes.writesTo(binding).length > MAX_WRITES) travels.isHandedOn = true;
    else if (!filled.has(binding)) {
      filled.add(binding);
      travels.isExported ||= isSharedWithOtherFiles(tree, binding);
      reach(tree.scopes.referencesTo(binding).filter((reference) => !isWrite(reference)));
    }
  };
  const passTo = (fn: Node | undefined, index: number): void => {
    if (!isFunction(fn)) store(undefined);
    else if (fn.params.length > 0) store(fn.params[index]);
  };
  const returnFrom = (fn: FunctionNode | undefined): void => {
    const taker = fn && callTaking(fn);
    if (taker && lastName(taker) === 'then') return reach([taker]);
    if (taker && /^(map|forEach)$/.test(lastName(taker) ?? '') && isDropped(taker)) return;
    if (!fn || taker) return store(undefined);
    if ('kind' in fn.parent && fn.parent.kind === 'get') return storeInProperty(propertyName(fn.parent));
    travels.isExposed = true;
    const name = bindingOfFunction(tree, fn);
    travels.isExported ||= name ? isSharedWithOtherFiles(tree, name) : IS_EXPORT.test(fn.parent.type);
    reach(callsOf(tree, fn));
  };

  // A set's iterator also visits what is added on the way.
  for (const place of places) {
    if (isLogged(place)) continue;
    const parent = place.parent ?? tree.program;
    const called = methodCallOn(place);
    const taker = callTaking(place);
    if (called) {
      travels.calls.push(called);
      if (called.name === 'then') passTo(called.call.arguments[0], 0);
      else if (givesItBack(called.name) || /^(catch|finally)$/.test(called.name)) reach([called.call]);
    } else if (taker) {
      const fn = taker.type === 'CallExpression' ? functionCalled(tree, taker) : undefined;
      if (!fn) travels.takers.push(taker);
      passTo(fn, taker.arguments.indexOf(place as never));
    } else if (parent.type === 'VariableDeclarator') store(parent.id);
    else if (parent.type === 'AssignmentExpression') {
      store(parent.left);
      reach([parent]);
    } else if (parent.type === 'PropertyDefinition') storeInProperty(propertyName(parent), parent.parent.parent);
    else if (parent.type === 'ReturnStatement' || isFunction(parent)) returnFrom(enclosingFunction(place));
    else if (/^(Await|Conditional|Logical)Expression$/.test(parent.type)) reach([parent]);
    else if (IS_EXPORT.test(parent.type)) travels.isExported = true;
    else if (parent.type === 'Property') {
      storeInProperty(propertyName(parent));
      reach([parent.parent]);
    } else if (parent.type === 'ArrayExpression') travels.isHandedOn ||= !isDropped(parent);
    else if (!TAKES_NOTHING.test(parent.type)) travels.isHandedOn = true;
  }
  return { ...travels, isExposed: travels.isExposed || travels.isExported };
}

/** Whether a list of results is only waited for, or not used at all. */
function isDropped(list: Node): boolean {
  const all = callTaking(list);
  return readsOf(all && lastName(all) === 'all' ? all : list).length === 0;
}
