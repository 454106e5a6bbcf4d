import {
  Evaluator,
  type Lazy,
  NAMELESS,
  type Node,
  partsOf,
  TermBuilder,
  type TextPart,
  type Tree,
  type Value,
  VARYING,
} from '@redislint/analysis';
import type { Config } from '../config/config.js';
import type { Text } from './types.js';

export function textFrom(node: Node, parts: TextPart[]): Text {
  const holes = parts.filter((part) => typeof part !== 'string');
  const pattern = parts.map((part, index) => {
    if (typeof part === 'string') return part;
    return typeof parts[index - 1] === 'object' ? '' : '*';
  });
  return {
    node,
    parts,
    pattern: pattern.join(''),
    id: JSON.stringify(parts),
    literal: holes.length === 0 ? pattern.join('') : undefined,
    varies: holes.some(({ id }) => id.includes(VARYING) || id === NAMELESS),
  };
}

/** What the expressions of one file are, through constants, functions and imports. */
export class Values {
  readonly #terms: TermBuilder;
  readonly #evaluator: Evaluator;

  constructor(tree: Tree, config: Config) {
    this.#terms = new TermBuilder(tree);
    this.#evaluator = new Evaluator(config);
  }

  of(node: Node): Value {
    return this.#lazy(node).value();
  }

  constant(node: Node | undefined): string | number | boolean | undefined {
    const value = node && this.of(node);
    return value?.kind === 'constant' ? value.value : undefined;
  }

  number(node: Node | undefined): number | undefined {
    const value = this.constant(node);
    return typeof value === 'number' ? value : undefined;
  }

  /** A constant string in upper case, as Redis reads an option. */
  word(node: Node | undefined): string | undefined {
    const value = this.constant(node);
    return typeof value === 'string' ? value.toUpperCase() : undefined;
  }

  text(node: Node): Text {
    const parts = partsOf(this.#lazy(node));
    // What has no name is equal only to itself.
    const named = parts.map((part) => {
      return typeof part !== 'string' && part.id.includes(NAMELESS)
        ? { id: VARYING + this.siteOf(node) + part.id }
        : part;
    });
    return textFrom(node, named);
  }

  siteOf(node: Node): string {
    return this.#terms.siteOf(node);
  }

  #lazy(node: Node): Lazy {
    return this.#evaluator.lazy(this.#terms.complete(() => this.#terms.of(node)));
  }
}
