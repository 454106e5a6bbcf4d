import { memoize, type Node, unwrap } from '@redislint/analysis';
import type { Model } from './model.js';

/** Real values are made in far fewer steps. */
const MAX_DEPTH = 50;

/**
 * Makes a recursive question about expressions linear: each is asked once. A missing expression, one that depends on
 * itself and one that is too far away all give `unknown`.
 */
export function perExpression<T>(
  unknown: T,
  ask: (model: Model, node: Node) => T,
): (model: Model, node: Node | null | undefined) => T {
  const stateOf = memoize<Model, { answers: Map<Node, T>; depth: number }>(() => ({ answers: new Map(), depth: 0 }));
  return (model, expression) => {
    const state = stateOf(model);
    if (!expression || state.depth > MAX_DEPTH) return unknown;
    const node = unwrap(expression);
    if (!state.answers.has(node)) {
      state.answers.set(node, unknown);
      state.depth++;
      state.answers.set(node, ask(model, node));
      state.depth--;
    }
    return state.answers.get(node) ?? unknown;
  };
}
