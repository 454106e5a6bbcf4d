import {
  ancestors,
  type Binding,
  closest,
  contains,
  enclosingFunction,
  functionCalled,
  type FunctionNode,
  isClass,
  isFunction,
  isWrite,
  lastName,
  nameOf,
  type Node,
  rootOf,
  statementOf,
  type TSESTree,
  wordsIn,
} from '@redislint/analysis';
import { handlersOf, type Model, triggerOf } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';

/** What it takes to run some code outside its handler. */
export interface Recipe {
  /** The handler's own constants that it uses, in source order. */
  constants: TSESTree.VariableDeclaration[];
  /** The set-up function whose variables it uses. */
  closure?: FunctionNode;
  usesThis: boolean;
  /** A call that may answer differently each time. */
  doubt?: string;
}

const VARIES = /^(random|now|next|pick|choose|current|tenant|request|headers|cookies|store|shard|uuid)$/;
const ROTATES = /^(token|secret|password|credentials?|sign)$/;
const SETTLED =
  /^(url|uri|dsn|config|configuration|options?|opts|settings?|env|environment|host|port|tls|ssl|redis|parse|int|number|string|boolean|read|split|trim|replace|starts|includes|lower|min|max)$/;

class Unshareable extends Error {}

function isPerCall({ tree }: Model, fn: FunctionNode, site: Node): boolean {
  return fn === enclosingFunction(site) || !!triggerOf(tree, fn) || handlersOf(tree, fn.body).length > 0;
}

/** Whether a function gives a variable, or something in it, a new value while the program runs. */
function isChangedLater({ tree }: Model, binding: Binding): boolean {
  return tree.scopes.referencesTo(binding).some((use) => {
    const path = [use, ...ancestors(use).filter((node) => node.type === 'MemberExpression' && rootOf(node) === use)];
    const isFilled = /\.(push|set|add|shift|pop)$/.test(tree.textOf(path.at(-1) as Node));
    return (path.some(isWrite) || isFilled) && enclosingFunction(use) !== enclosingFunction(binding.identifier);
  });
}

function collect(model: Model, site: Node, node: Node, recipe: Recipe, seen: Set<Node>, runsLater: boolean): void {
  const { tree } = model;
  if (seen.has(node)) return;
  seen.add(node);
  if (!runsLater && tree.all('AwaitExpression', node).length > 0)
    throw new Unshareable('are awaited anew for each request');
  for (const self of tree.all('ThisExpression', node)) {
    const field = tree.textOf(self.parent);
    const isAssigned = tree.all('MemberExpression', closest(self, isClass)).some((each) => {
      return isWrite(each) && tree.textOf(each) === field && nameOf(enclosingFunction(each)) !== 'constructor';
    });
    if (isAssigned || /^this\.(req|request|ctx|context)$/.test(field))
      throw new Unshareable(`depend on \`${field}\`, which can change`);
    recipe.usesThis = true;
  }
  for (const call of runsLater ? [] : tree.all('CallExpression', node)) {
    const isRunNow = enclosingFunction(call) === enclosingFunction(node) || isFunction(node);
    const local = functionCalled(tree, call);
    const words = wordsIn(tree.textOf(call.callee));
    if (call === site || !isRunNow) continue;
    if (local && !enclosingFunction(local) && !closest(local, isClass))
      collect(model, site, local, recipe, seen, false);
    else if (words.some((word) => VARIES.test(word)))
      throw new Unshareable(`come from \`${lastName(call)}()\`, which can answer differently each time`);
    else if (!words.some((word) => SETTLED.test(word)) || words.some((word) => ROTATES.test(word)))
      recipe.doubt ??= lastName(call);
  }
  for (const name of tree.all('Identifier', node)) {
    const binding = tree.scopes.bindingOf(name);
    if (name.name === 'arguments') throw new Unshareable('depend on the request');
    if (
      name.name === 'Date' &&
      !binding &&
      !runsLater &&
      enclosingFunction(name) === (isFunction(node) ? node : enclosingFunction(node))
    )
      throw new Unshareable('depend on the time');
    if (!binding || contains(node, binding.identifier)) continue;
    const owner = enclosingFunction(binding.kind === 'function' ? binding.declaration : binding.identifier);
    const statement = binding.declaration.parent;
    if (!owner || !isPerCall(model, owner, site)) {
      if (!runsLater && isChangedLater(model, binding))
        throw new Unshareable(`depend on \`${name.name}\`, which can change`);
      if (owner && (!recipe.closure || contains(recipe.closure, owner))) recipe.closure = owner;
      continue;
    }
    const isConstant =
      binding.kind === 'const' &&
      statement?.type === 'VariableDeclaration' &&
      statement.declarations.length === 1 &&
      !!statement.declarations[0].init;
    if (!isConstant || contains(statement, site))
      throw new Unshareable(`depend on \`${name.name}\`, which belongs to one request`);
    if (isTamperedWith(model, binding, site))
      throw new Unshareable(`depend on \`${name.name}\`, which is changed after it is made`);
    collect(model, site, statement, recipe, seen, runsLater);
    if (!recipe.constants.includes(statement)) recipe.constants.push(statement);
  }
}

/** Whether an object may be given other contents before the client is made. */
function isTamperedWith({ tree }: Model, binding: Binding, site: Node): boolean {
  const isObject = /^(Object|Array|New)Expression$/.test(tree.definitionOf(binding.identifier).type);
  return tree.scopes.referencesTo(binding).some((use) => {
    const path = ancestors(use).filter((node) => node.type === 'MemberExpression' && rootOf(node) === use);
    const isHandedOn =
      (path.at(-1) ?? use).parent?.type === 'CallExpression' &&
      !/^(console|log(ger)?)\./.test(tree.textOf((path.at(-1) ?? use).parent as Node));
    return (
      path.some(isWrite) ||
      (isObject && isHandedOn && use.range[0] < site.range[0] && statementOf(use).type === 'ExpressionStatement')
    );
  });
}

/** What the expression that makes a client needs. Declines one that can give another client for another request. */
export function recipeOf(model: Model, site: Node): Recipe {
  const recipe: Recipe = { constants: [], usesThis: false };
  try {
    collect(model, site, site, recipe, new Set(), false);
  } catch (error) {
    if (error instanceof Unshareable) decline(`the client's options ${error.message}`);
    throw error;
  }
  recipe.constants.sort((a, b) => a.range[0] - b.range[0]);
  return recipe;
}

/** Whether a listener can go where the client is made: it needs nothing that the recipe does not. */
export function fitsRecipe(model: Model, site: Node, listener: Node, recipe: Recipe): boolean {
  const needs: Recipe = { constants: [], usesThis: false };
  try {
    collect(model, site, listener, needs, new Set(), true);
  } catch (error) {
    if (error instanceof Unshareable) return false;
    throw error;
  }
  const isInReach = !needs.closure || (!!recipe.closure && contains(needs.closure, recipe.closure));
  return (
    isInReach &&
    (recipe.usesThis || !needs.usesThis) &&
    needs.constants.every((each) => recipe.constants.includes(each))
  );
}
