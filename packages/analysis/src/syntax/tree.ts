import { appendTo } from '../collections.js';
import { type Range, SourceError } from './places.js';
import { enclosingFunction, type FunctionNode, type Node, type TSESTree, unwrap } from './ast.js';
import { MAX_NESTING, TOO_DEEP } from './limits.js';
import { firstIndex, Lines } from './lines.js';
import { Scopes } from './scopes.js';

export interface Comment {
  value: string;
  range: Range;
}

type VisitorKeys = Readonly<Record<string, readonly string[] | undefined>>;
type NodeOfType<T> = Node extends infer N ? (N extends Node ? (`${N['type']}` extends T ? N : never) : never) : never;

/** Fields whose identifier is a label rather than a use of a variable, unless the node is `computed`. */
const LABEL_FIELDS = new Set(['property', 'key', 'label', 'imported', 'exported', 'meta']);

const NONE: readonly Node[] = [];
const trees = new WeakMap<Node, Tree>();

/** The file that a node is in. */
export function treeOf(node: Node): Tree {
  while (node.parent) node = node.parent;
  return trees.get(node) as Tree;
}

/** A parsed file with the indexes that rules need. It takes the tree of any ESTree parser. */
export class Tree {
  readonly scopes = new Scopes();
  readonly #byType = new Map<string, Node[]>();
  #comments?: Comment[];
  #lines?: Lines;

  constructor(
    readonly file: string,
    readonly text: string,
    readonly program: TSESTree.Program,
    private readonly visitorKeys: VisitorKeys,
    private readonly readComments: () => Comment[],
  ) {
    this.#index(program, undefined, false, 0);
    trees.set(program, this);
  }

  get comments(): Comment[] {
    return (this.#comments ??= this.readComments());
  }

  commentsBetween(start: number, end: number): Comment[] {
    const from = (offset: number): number => firstIndex(this.comments, ({ range }) => range[1] > offset);
    return this.comments.slice(from(start), from(end));
  }

  get lines(): Lines {
    return (this.#lines ??= new Lines(this.text));
  }

  textOf(node: Node): string {
    return this.text.slice(...node.range);
  }

  /** The nodes of a type in source order, in the whole file or inside one node. Labels are not among `Identifier`s. */
  all<T extends `${Node['type']}`>(type: T, within?: Node): NodeOfType<T>[] {
    const nodes = (this.#byType.get(type) ?? []) as NodeOfType<T>[];
    return within ? this.between(type, ...within.range) : nodes;
  }

  /** The nodes of a type that lie wholly between two offsets, in source order. */
  between<T extends `${Node['type']}`>(type: T, start: number, end: number): NodeOfType<T>[] {
    const nodes = this.all(type);
    const from = (offset: number): number => firstIndex<Node>(nodes, (node) => node.range[0] >= offset);
    return nodes.slice(from(start), from(end)).filter((node: Node) => node.range[1] <= end);
  }

  childrenOf(node: Node): Node[] {
    const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
    const children: Node[] = [];
    for (const key of this.visitorKeys[node.type] ?? []) {
      const child = fields[key];
      if (!Array.isArray(child)) {
        if (child) children.push(child);
      } else for (const each of child) if (each) children.push(each);
    }
    return children;
  }

  /** The expressions that a function returns. */
  returnedBy(fn: FunctionNode): Node[] {
    if (fn.body.type !== 'BlockStatement') return [fn.body];
    return this.all('ReturnStatement', fn).flatMap((each) => (enclosingFunction(each) === fn && each.argument) || []);
  }

  /** The expression behind casts and variables that are never reassigned: `{ EX: 1 }` for `options`. */
  definitionOf(node: Node): Node {
    const seen = new Set<Node>();
    let current = unwrap(node);
    while (!seen.has(current)) {
      seen.add(current);
      const binding = this.scopes.bindingOf(current);
      const declarator = binding?.declaration;
      if (!binding || declarator?.type !== 'VariableDeclarator' || declarator.id !== binding.identifier) break;
      if (declarator.init && this.scopes.writesTo(binding).length === 0) current = unwrap(declarator.init);
    }
    return current;
  }

  #index(node: Node, parent: Node | undefined, isLabel: boolean, depth: number): void {
    if (depth > MAX_NESTING) throw new SourceError(TOO_DEEP);
    // oxc leaves out both; making them here is cheaper than sending them across from Rust.
    const bare = node as unknown as { parent?: Node; range?: Range; start: number; end: number; computed?: boolean };
    bare.parent ??= parent;
    bare.range ??= [bare.start, bare.end];
    if (isLabel) return void ((node as { decorators?: unknown }).decorators = NONE);
    appendTo(this.#byType, node.type, node);
    for (const key of this.visitorKeys[node.type] ?? []) {
      const child = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
      if (Array.isArray(child)) {
        // Every name has an empty list of decorators, and a project's trees are all kept.
        if (child.length === 0) (node as unknown as Record<string, unknown>)[key] = NONE;
        for (const each of child) if (each) this.#index(each, node, false, depth + 1);
      } else if (child) {
        this.#index(child, node, child.type === 'Identifier' && LABEL_FIELDS.has(key) && !bare.computed, depth + 1);
      }
    }
    this.scopes.visit(node);
  }
}
