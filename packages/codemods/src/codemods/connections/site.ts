import {
  closest,
  type Connection,
  contains,
  enclosingFunction,
  isClass,
  methodCallOn,
  Model,
  type Node,
  type Printing,
  printingOf,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { fitsRecipe, type Recipe, recipeOf } from './recipe.js';
import { type Uses, usesOfClient } from './uses.js';

/** A place that makes a client which could be shared. */
export interface Site {
  connection: Connection;
  sharing: NonNullable<Printing['sharing']>;
  uses: Uses;
  recipe: Recipe;
  /** The whole expression, with the listeners and the `connect()` that are chained to it and its `await`. */
  whole: Node;
  /** The client is ready only after an `await`. */
  isAsync: boolean;
  /** The expression that makes it gives a promise. */
  isAwaited: boolean;
  /** The error listeners that can move with it. */
  listeners: Node[];
  /** The type of its variable, from which some libraries infer their type arguments. */
  type?: string;
  /** Equal for sites that make the same client. */
  identity: string;
}

function wholeOf(node: Node): Node {
  const value = wrapped(node);
  const chained = methodCallOn(value);
  if (chained && /^(on|once|addListener|connect)$/.test(chained.name)) return wholeOf(chained.call);
  return value.parent?.type === 'AwaitExpression' ? wholeOf(value.parent) : node;
}

function declaredType({ tree }: Model, whole: Node): string | undefined {
  const { parent } = wrapped(whole);
  const name =
    parent?.type === 'VariableDeclarator'
      ? parent.id
      : parent?.type === 'AssignmentExpression'
        ? parent.left
        : undefined;
  const annotation = name && tree.scopes.bindingOf(name)?.identifier.typeAnnotation;
  return annotation && tree.textOf(annotation.typeAnnotation).replace(/\s*\|\s*(null|undefined)\b/g, '');
}

/** Whether the client has one socket, which can be told not to keep the process alive. */
export function canUnref({ connection: { client, madeBy } }: Site): boolean {
  return madeBy === 'constructor' && client.topology === 'single' && !client.own;
}

export function siteOf(model: Model, connection: Connection): Site {
  const { tree } = model;
  const { node, client, madeBy } = connection;
  const sharing = (client.library && printingOf(client).sharing) ?? decline('its library holds no connection');
  const uses = usesOfClient(model, connection);
  const recipe = recipeOf(model, node);
  const fn = enclosingFunction(node);
  if ([...uses.connects, ...uses.listeners].some((call) => enclosingFunction(call) !== fn)) {
    decline('the client is made in one function and set up in another');
  }
  if (uses.connects.length > 1) decline('the client connects more than once');
  if (uses.connects.length > 0 && !fn?.async) decline('the client connects without an await');
  if (sharing.needsConnect && madeBy !== 'factory' && uses.connects.length === 0)
    decline('nothing in sight connects the client');
  const isAwaited = wrapped(node).parent?.type === 'AwaitExpression';
  const whole = wholeOf(node);
  if (
    madeBy === 'factory' &&
    uses.tests.some((test) => contains(fn, test) && test.parent?.type !== 'MemberExpression') &&
    wrapped(whole).parent?.type === 'VariableDeclarator'
  ) {
    decline('the factory may give no client');
  }
  const listeners = uses.listeners.flatMap(({ arguments: [, listener] }) =>
    listener && fitsRecipe(model, node, listener, recipe) ? listener : [],
  );
  const isAsync = isAwaited || uses.connects.length > 0;
  const failsFast = !!sharing.stopsRetriesIn && uses.listeners.length === 0;
  const code = [...recipe.constants, node].map((each) => tree.textOf(each).replace(/,(?=\s*[})\]])|\s/g, ''));
  const home = recipe.usesThis ? closest(node, isClass) : recipe.closure;
  const type = sharing.needsConnect ? declaredType(model, whole) : undefined;
  const identity = JSON.stringify([code, type, isAsync, isAwaited, uses.connects.length, failsFast, home?.range]);
  return { connection, sharing, uses, recipe, whole, isAsync, isAwaited, listeners, type, identity };
}
