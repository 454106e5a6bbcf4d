import {
  type Binding,
  closest,
  fieldValues,
  functionCalled,
  type FunctionNode,
  groupBy,
  type Invocation,
  isClass,
  isCommandName,
  isFunction,
  lastName,
  memoize,
  nameOf,
  type Node,
  propertyName,
  type Range,
  receiverOf,
  sourcesOf,
  type Tree,
  unwrap,
} from '@redislint/analysis';
import { type CredentialKind, HOLE, isAddress, type Role, roleOfOption, secretsInAddress } from './roles.js';

/** Text in the source that has a credential's role. */
export interface Credential {
  kind: CredentialKind;
  /** The literal, or the piece of a template. */
  node: Node;
  /** Inside the quotes. In an address, only the secret part. */
  range: Range;
  /** The call that it ends up in, or the call of another file's helper that it is given to. */
  sink: Node;
}

/** A value to trace back to where it is written. */
export interface Wanted {
  role: Role;
  sink: Node;
  /** The members to take of it, outermost first. Undefined is any. */
  path?: (string | undefined)[];
  /** The calls whose results were followed into their functions. A parameter there is that call's argument alone. */
  calls?: [FunctionNode, Invocation][];
}

/** A parameter that reaches a sink. */
export interface Parameter extends Pick<Wanted, 'role' | 'path'> {
  /** The names that its function is called by. */
  names: string[];
  index: number;
}

const MAX_DEPTH = 6;
const KEEPS_TEXT =
  /^(String|Buffer|URL|(en|de)codeURI(Component)?|atob|from|freeze|assign|toString|trim|split|join|concat|replace(All)?)$/;
/** The first argument names a setting or a file, and any other is the default. */
const LOOKUP = /^(get(OrThrow|String)?|(get|read|require)?Env\w*|readFile(Sync)?|require)$/i;

export const callsIn = memoize((tree: Tree): Invocation[] => [
  ...tree.all('CallExpression'),
  ...tree.all('NewExpression'),
]);

/** By name alone, which can find too many and so is safe. `redis.get()` is no call of the project's own `get`. */
export const callsByName = memoize((tree: Tree) =>
  groupBy(callsIn(tree), (call) => {
    const name = lastName(call) ?? '';
    const isOnOther = (receiverOf(call)?.type ?? 'ThisExpression') !== 'ThisExpression';
    return isOnOther && isCommandName(name.toLowerCase()) ? '' : name;
  }),
);

/** Those of a call's arguments that can be at a position. */
export function argumentsAt({ arguments: given }: Invocation, index: number): Node[] {
  return given.filter((each, at) => at === index || (at < index && each.type === 'SpreadElement'));
}

export function namesOf(fn: FunctionNode): string[] {
  const owner = nameOf(fn) === 'constructor' ? (closest(fn, isClass) ?? fn) : fn;
  const isDefault = /^(ExportDefaultDeclaration|TSExportAssignment)$/.test(owner.parent.type);
  return [nameOf(owner) ?? [], isDefault || nameOf(owner) === 'exports' ? 'default' : []].flat();
}

function piecesOf(node: Node): Node[] {
  if (node.type === 'BinaryExpression') return [node.left, node.right].map(unwrap).flatMap(piecesOf);
  return node.type === 'TemplateLiteral'
    ? node.quasis.flatMap((quasi, index) => [quasi, ...node.expressions.slice(index, index + 1)])
    : [node];
}

/** Where a literal's text is, without its quotes. Undefined for anything else. */
export function textRangeOf(tree: Tree, node: Node): Range | undefined {
  const [start, end] = node.range;
  if (node.type === 'TemplateElement') return [start + 1, end - (node.tail ? 1 : 2)];
  return node.type === 'Literal' && /['"]/.test(tree.text.charAt(start)) ? [start + 1, end - 1] : undefined;
}

/** Traces values back through one file: its variables, objects, fields, helpers and their callers. */
export class Sources {
  readonly credentials: Credential[] = [];
  readonly parameters: Parameter[] = [];
  readonly #pending = new Map<string, [Node, Wanted]>();

  constructor(
    private readonly tree: Tree,
    starts: (Wanted & { node: Node })[],
  ) {
    for (const { node, ...wanted } of starts) this.#add([node], wanted);
    for (const [node, wanted] of this.#pending.values()) this.#step(node, wanted);
  }

  #add(nodes: (Node | null | undefined)[], wanted: Wanted): void {
    const { role, path = [], calls = [] } = wanted;
    if (path.length > MAX_DEPTH || calls.length > MAX_DEPTH) return;
    for (const node of nodes) {
      const id = node && [node.type, node.range, role, path, calls.at(-1)?.[1].range].join(' ');
      if (id && !this.#pending.has(id)) this.#pending.set(id, [unwrap(node), wanted]);
    }
  }

  #step(node: Node, wanted: Wanted): void {
    const { path = [] } = wanted;
    switch (node.type) {
      case 'Literal':
      case 'TemplateLiteral':
      case 'BinaryExpression':
        return 'operator' in node && node.operator !== '+' ? undefined : this.#text(piecesOf(node), wanted);
      case 'TaggedTemplateExpression':
        return this.#add([node.quasi], wanted);
      case 'LogicalExpression':
      case 'AssignmentExpression':
        return this.#add([node.left, node.right], wanted);
      case 'ConditionalExpression':
        return this.#add([node.consequent, node.alternate], wanted);
      case 'AwaitExpression':
      case 'SpreadElement':
        return this.#add([node.argument], wanted);
      case 'ArrayExpression':
        return this.#add(node.elements, { ...wanted, path: path.slice(1) });
      case 'ObjectExpression':
      case 'ClassDeclaration':
      case 'TSEnumDeclaration':
        for (const member of this.tree.childrenOf('body' in node && node.body ? node.body : node))
          this.#member(member, wanted);
        return;
      case 'MemberExpression': {
        if (node.object.type !== 'ThisExpression')
          return this.#add([node.object], { ...wanted, path: [propertyName(node), ...path] });
        const declared = this.tree.all('TSParameterProperty', closest(node, isClass));
        const names = declared.map(({ parameter }) => ('left' in parameter ? parameter.left : parameter));
        const parameters = names.filter((each) => lastName(each) === propertyName(node));
        return this.#add([...fieldValues(this.tree, node), ...parameters], wanted);
      }
      case 'Identifier': {
        const binding = this.tree.scopes.bindingOf(node);
        // Every use of a variable leads to its declaration, so that each is traced once.
        if (binding && binding.identifier !== node) return this.#add([binding.identifier], wanted);
        return binding && this.#variable(binding, wanted);
      }
      case 'CallExpression':
      case 'NewExpression':
        return this.#result(node, wanted);
      default:
        if (isFunction(node)) this.#add(this.tree.returnedBy(node), wanted);
    }
  }

  #text(pieces: Node[], wanted: Wanted): void {
    const { role, sink } = wanted;
    const ranges = pieces.map((piece) => textRangeOf(this.tree, piece));
    const texts = ranges.map((range) => (range ? this.tree.text.slice(...range) : HOLE));
    const whole = texts.join('');
    const secrets = isAddress(role)
      ? secretsInAddress(whole, role === 'host')
      : [{ range: [0, whole.length], role } as const];
    let offset = 0;
    for (const [index, node] of pieces.entries()) {
      const [start, end] = [offset, (offset += texts[index]?.length ?? 0)];
      const range = ranges[index];
      const inside = secrets.filter(({ range: [from, to] }) => Math.max(from, start) < Math.min(to, end));
      for (const { range: secret, role: kind } of inside) {
        const [from, to] = [Math.max(secret[0], start) - start, Math.min(secret[1], end) - start];
        // Punctuation that joins the parts of something else is no secret.
        if (kind === 'other' && range && !/[\p{L}\d]/u.test(whole)) continue;
        if (range) this.credentials.push({ kind, node, range: [range[0] + from, range[0] + to], sink });
        else if (node.type !== 'Literal') this.#add([node], { ...wanted, role: kind, path: [] });
        else if (kind === 'password' && /^\d/.test(node.raw))
          this.credentials.push({ kind, node, range: node.range, sink });
      }
      if (!range && inside.length === 0 && node.type !== 'Literal') this.#add([node], { ...wanted, path: [] });
    }
  }

  #member(member: Node, wanted: Wanted): void {
    if (member.type === 'SpreadElement') return this.#add([member], wanted);
    const isEnum = member.type === 'TSEnumMember';
    const value = isEnum ? member.initializer : 'key' in member && 'value' in member ? member.value : undefined;
    this.#property(isEnum ? lastName(member.id) : propertyName(member), value, wanted);
  }

  #property(name: string | undefined, value: Node | null | undefined, wanted: Wanted): void {
    const [first, ...path] = wanted.path ?? [];
    const role = wanted.path?.length ? (first ?? name) === (name ?? first) && wanted.role : roleOfOption(name);
    if (role) this.#add([value], { ...wanted, role, path });
  }

  #variable(binding: Binding, wanted: Wanted): void {
    const { identifier, declaration, kind } = binding;
    for (const { parent: member } of this.tree.scopes.referencesTo(binding)) {
      const write = member.parent;
      if (write?.type === 'AssignmentExpression' && write.left === member)
        this.#property(propertyName(member), write.right, wanted);
    }
    if (/^(function|class|enum)$/.test(kind)) return this.#add([declaration], wanted);
    // Out through the destructuring pattern, each step of which is a member to take.
    let [pattern, path]: [Node, Wanted['path']] = [identifier, wanted.path];
    for (; pattern.parent && pattern.parent !== declaration; pattern = pattern.parent) {
      const { parent } = pattern;
      if (parent.type === 'AssignmentPattern') this.#add([parent.right], { ...wanted, path });
      if (parent.type === 'Property' || parent.type === 'ArrayPattern') path = [propertyName(parent), ...(path ?? [])];
    }
    this.#add(sourcesOf(this.tree, binding), { ...wanted, path });
    if (declaration.type === 'VariableDeclarator') this.#add([declaration.init], { ...wanted, path });
    if (!isFunction(declaration)) return;

    const index = (declaration.params as Node[]).indexOf(pattern);
    const { calls = [], role } = wanted;
    const depth = calls.findLastIndex(([fn]) => fn === declaration);
    const names = namesOf(declaration);
    if (depth === -1) this.parameters.push({ names, index, role, path });
    const callers = calls[depth]?.slice(1) ?? names.flatMap((name) => callsByName(this.tree).get(name) ?? []);
    for (const call of callers as Invocation[]) {
      const given = pattern.type === 'RestElement' ? call.arguments.slice(index) : argumentsAt(call, index);
      this.#add(given, { ...wanted, path, calls: calls.slice(0, Math.max(0, depth)) });
    }
  }

  #result(call: Invocation, wanted: Wanted): void {
    const fn = call.type === 'CallExpression' && functionCalled(this.tree, call);
    if (fn) return this.#add(this.tree.returnedBy(fn), { ...wanted, calls: [...(wanted.calls ?? []), [fn, call]] });
    const name = lastName(call) ?? '';
    if (LOOKUP.test(name)) return this.#add(call.arguments.slice(1), wanted);
    const receiver = receiverOf(call);
    const keeps = KEEPS_TEXT.test(name);
    // The rest of `Buffer.from(text, 'base64')` and `parts.join(':')` is not the text.
    const isGlobal = !receiver || (receiver.type === 'Identifier' && !this.tree.scopes.bindingOf(receiver));
    const kept = !keeps ? [] : isGlobal ? call.arguments.slice(0, name === 'assign' ? Infinity : 1) : [receiver];
    this.#add(kept, wanted);
    if (keeps && !/^(concat|replace)/.test(name)) return;
    // A function that is out of sight may pass on anything that it gets.
    const inputs = [receiver, ...call.arguments];
    const role = isAddress(wanted.role) && !wanted.path?.length ? wanted.role : 'other';
    this.#add(inputs, { ...wanted, role, path: [] });
  }
}
