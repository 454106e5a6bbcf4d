import {
  contains,
  type Effect,
  enclosingFunction,
  type FunctionNode,
  handlersOf,
  type Invocation,
  Model,
  type Node,
  triggerOf,
  type TSESTree,
} from '@redislint/analysis';
import { decline, Declined } from '../../engine/codemod.js';
import { attempt } from '../change.js';
import { effectsIn, narrowedIn, quoted } from '../effects.js';

/** What it takes to run some code outside its handler. */
export interface Recipe {
  /** The handler's own constants that it uses, in source order. */
  constants: TSESTree.VariableDeclaration[];
  /** The set-up function whose variables it uses. */
  closure?: FunctionNode;
  usesThis: boolean;
}

function isPerCall({ tree, project }: Model, fn: FunctionNode, site: Node): boolean {
  return fn === enclosingFunction(site) || !!triggerOf(tree, fn) || !handlersOf(project, fn.body).next().done;
}

/** Adds what some code needs to a recipe. Declines code that needs something of one request. */
function collect(model: Model, site: Node, node: Node, recipe: Recipe): void {
  const { tree } = model;
  const refuse = (name: string): never =>
    decline(`the client's options depend on \`${name}\`, which belongs to one request`);
  recipe.usesThis ||= tree.all('ThisExpression', node).length > 0;
  for (const name of tree.all('Identifier', node)) {
    const binding = tree.scopes.bindingOf(name);
    if (name.name === 'arguments') refuse(name.name);
    if (!binding || contains(node, binding.identifier)) continue;
    const owner = enclosingFunction(binding.kind === 'function' ? binding.declaration : binding.identifier);
    const statement = binding.declaration.parent;
    if (!owner || !isPerCall(model, owner, site)) {
      if (owner && (!recipe.closure || contains(recipe.closure, owner))) recipe.closure = owner;
      continue;
    }
    const isConstant =
      binding.kind === 'const' && statement?.type === 'VariableDeclaration' && statement.declarations.length === 1;
    if (!isConstant || !statement.declarations[0].init || contains(statement, site)) return refuse(name.name);
    if (recipe.constants.includes(statement)) continue;
    recipe.constants.push(statement);
    collect(model, site, statement, recipe);
  }
}

/** The effects of the code that gives a client its options. */
export function optionEffects(model: Model, site: Invocation, { constants }: Recipe): Effect[] {
  return [...constants, ...site.arguments].flatMap((each) => effectsIn(model, each));
}

/** What the expression that makes a client needs. Declines one that surely gives another client for another request. */
export function recipeOf(model: Model, site: Invocation): Recipe {
  const recipe: Recipe = { constants: [], usesThis: false };
  collect(model, site, site, recipe);
  recipe.constants.sort((a, b) => a.range[0] - b.range[0]);
  for (const { kind, node } of optionEffects(model, site, recipe)) {
    if (kind === 'await') decline("the client's options are awaited anew for each request");
    if (kind === 'clock' || kind === 'write')
      decline(`the client's options depend on ${quoted(model, node)}, which changes each time`);
  }
  const isMoved = ({ root }: Effect): boolean =>
    !!root && recipe.constants.some((each) => contains(each, root.identifier));
  const body = enclosingFunction(site)?.body ?? site;
  const change = effectsIn(model, body, site).find((each) => each.kind === 'write' && isMoved(each));
  if (change)
    decline(`the client's options depend on ${quoted(model, change.node)}, which is changed after it is made`);
  const lost = narrowedIn(model, [...recipe.constants, site], site, () => false);
  if (lost)
    decline(`${quoted(model, lost)} is tested before the client is made, which a shared client's code would not know`);
  return recipe;
}

/** Whether a listener can go where the client is made: it needs nothing that the recipe does not. */
export function fitsRecipe(model: Model, site: Node, listener: Node, recipe: Recipe): boolean {
  const needs: Recipe = { constants: [], usesThis: false };
  if (attempt(() => collect(model, site, listener, needs)) instanceof Declined) return false;
  const isInReach = !needs.closure || (!!recipe.closure && contains(needs.closure, recipe.closure));
  return (
    isInReach &&
    (recipe.usesThis || !needs.usesThis) &&
    needs.constants.every((each) => recipe.constants.includes(each))
  );
}
