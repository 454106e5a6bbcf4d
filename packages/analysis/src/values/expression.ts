import { type Node, unwrap } from '../syntax/ast.js';
import { outcomeOf } from '../syntax/outcome.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { definitionsOf, type Fields, fieldsOf, itemsOf } from './definitions.js';
import type { Frame } from './frame.js';
import { type Identity, identityOf } from './identity.js';
import { termsOf } from './term-builder.js';
import { type Text, textFrom } from './text.js';
import { type Lazy, partsOf, truthOf, type Value } from './values.js';

/**
 * A node in one call of its function. Inside a wrapper its parameters stand for the caller's arguments, so every
 * question here is answered across calls and files. `node` may lie in any file of the project.
 */
export class Expression implements Lazy {
  #tree?: Tree;
  #args?: Expression[];
  #run?: Identity;
  #definitions?: Expression[];

  constructor(
    readonly node: Node,
    readonly frame: Frame,
  ) {}

  get tree(): Tree {
    return (this.#tree ??= treeOf(this.node));
  }

  /** How it is spelled. */
  get source(): string {
    return this.tree.textOf(this.node);
  }

  /** Stands for this node, in whichever call of its function. */
  get place(): Identity {
    return identityOf('run', '', [], { node: this.node });
  }

  /** Stands for this node in this call of its function. */
  get run(): Identity {
    return (this.#run ??= identityOf('run', '', [], { node: this.node, run: this.frame.run }));
  }

  /** A call's arguments, with the spreads of known lists written out. */
  get args(): Expression[] {
    const given = 'arguments' in this.node ? this.node.arguments : [];
    return (this.#args ??= given.flatMap(
      (each) => (each.type === 'SpreadElement' && this.at(each).items()) || this.at(each),
    ));
  }

  /** Another node of the same function, in the same call. */
  at(node: Node): Expression {
    return new Expression(node, this.frame);
  }

  value(): Value {
    return this.frame.evaluator.evaluate(termsOf(this.tree).of(this.node), this.frame);
  }

  id(): Identity {
    return this.frame.evaluator.identify(termsOf(this.tree).of(this.node), this.frame);
  }

  constant(): string | number | boolean | undefined {
    const value = this.value();
    return value.kind === 'constant' ? value.value : undefined;
  }

  number(): number | undefined {
    const value = this.constant();
    return typeof value === 'number' ? value : undefined;
  }

  /** A constant string in upper case, as Redis reads an option. */
  word(): string | undefined {
    const value = this.constant();
    return typeof value === 'string' ? value.toUpperCase() : undefined;
  }

  text(): Text {
    return textFrom(this, partsOf(this));
  }

  /** Whether it is truthy, where the source shows it. */
  truth(): boolean | undefined {
    return outcomeOf(this.node, (part) => truthOf(this.at(part).value()));
  }

  /**
   * Itself and then each expression that it stands for: through casts, constants, parameters and their defaults,
   * properties, fields with one value, imports, and choices whose test is known.
   */
  definitions(): Expression[] {
    return (this.#definitions ??= definitionsOf(this.at(unwrap(this.node))));
  }

  /** The last of its definitions: `{ EX: 1 }` for `options`. */
  definition(): Expression {
    return this.definitions().at(-1) ?? this;
  }

  /** The properties of the object literal that it stands for. */
  fields(): Fields | undefined {
    return fieldsOf(this);
  }

  /** The elements of the list that it stands for or spreads, unless that is changed after it is made. */
  items(): Expression[] | undefined {
    return itemsOf(this);
  }
}
