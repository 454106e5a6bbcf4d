import {
  contains,
  dominates,
  enclosingFunction,
  fitted,
  givesTextNumbers,
  isTested,
  methodLike,
  type Model,
  type Node,
  type Operation,
  quoteOf,
  replyStyleOf,
  type Take,
  type TextEdit,
  type Tree,
  wrapped,
} from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';

const SAME_ARGUMENTS = /^([shlzx](Card|Len|Count)|sIsMember|hExists|hGet)$/;

/** Whether an operand has the same value where the command is sent. */
function canMove(tree: Tree, operand: Node, to: Node): boolean {
  const hasEffects = tree.all('CallExpression', operand).length + tree.all('AwaitExpression', operand).length > 0;
  return (
    !hasEffects &&
    operand.type !== 'SpreadElement' &&
    tree.all('Identifier', operand).every((identifier) => {
      const binding = tree.scopes.bindingOf(identifier);
      const isThere =
        binding &&
        (!contains(enclosingFunction(to) ?? tree.program, binding.identifier) ||
          binding.kind === 'import' ||
          dominates(binding.identifier, to)) &&
        contains(binding.scope, to);
      return !binding || (isThere && tree.scopes.writesTo(binding).length === 0);
    })
  );
}

/** The places that take the new reply: the use itself, or the variable's value and each of its reads. */
function editsFor({ tree }: Model, awaited: Node, needs: Take[], text: string, isLoose: boolean): TextEdit[] {
  const replace = (node: Node, replacement: string): TextEdit => ({ range: node.range, text: replacement });
  const [{ node, read }] = needs as [Take];
  if (read === awaited) return [replace(node, fitted(wrapped(node), text, isLoose))];
  const declarator = awaited.parent;
  if (declarator?.type !== 'VariableDeclarator' || declarator.id.typeAnnotation) return [];
  if (node.type === 'Property' && node.parent === declarator.id && node.value.type === 'Identifier') {
    return [replace(declarator.id, node.value.name), replace(awaited, text)];
  }
  const binding = tree.scopes.bindingOf(declarator.id);
  const references = new Set<Node | undefined>(binding && tree.scopes.referencesTo(binding));
  if (references.size !== needs.length || !needs.every((need) => references.has(need.read))) return [];
  return [replace(awaited, text), ...needs.map((need) => replace(need.node, tree.textOf(declarator.id)))];
}

/** Asks the server for the answer, in place of the collection. `better` is the method in camel case. */
export function narrowerRead(model: Model, command: Operation, needs: Take[], better: string): InlineFix | undefined {
  const { tree } = model;
  const { call, client, node, method, name } = command;
  const args = call.arguments;
  const [{ kind, operand, node: use }] = needs as [Take];
  const awaited = call.parent;
  const kept = args.slice(0, name === 'zrangebyscore' ? 3 : 1);
  // WITHSCORES after the range doubles the length.
  const hasPlainArguments = args.length <= 3 && kept.every((each) => each.type !== 'SpreadElement');
  const isPlain = !command.isRaw && node.type === 'Identifier' && !method.endsWith('Buffer') && hasPlainArguments;
  if (!isPlain || awaited.type !== 'AwaitExpression' || !SAME_ARGUMENTS.test(better)) return undefined;
  if (givesTextNumbers(client)) return undefined;

  const given = kept.map((each) => tree.textOf(each));
  if (kind !== 'size') {
    const isLabel = 'computed' in use && !use.computed && operand?.type === 'Identifier';
    if (!operand || !(isLabel || canMove(tree, operand, call))) return undefined;
    given.push(isLabel ? quoteOf(tree) + operand.name + quoteOf(tree) : tree.textOf(operand));
  }
  const sent = `await ${tree.text.slice(call.range[0], node.range[0])}${methodLike(command, better)}(${given.join(', ')})`;
  const isAsIs = kind === 'size' || needs.every((need) => isTested(need.node));
  const text = isAsIs ? sent : kind === 'member' ? `Boolean(${sent})` : `(${sent}) ?? undefined`;
  const edits = editsFor(model, awaited, needs, text, !isAsIs && kind === 'field');
  if (edits.length === 0 || edits.some(({ range }) => tree.commentsBetween(...range).length > 0)) return undefined;

  // The old code throws on null for a missing hash, and finds no length in an object of a stream's entries.
  const isSafe =
    kind === 'size' &&
    !(name === 'hgetall'
      ? replyStyleOf(client).missingHash === 'null'
      : name.startsWith('x') && replyStyleOf(client).entriesById);
  const change = kind === 'size' ? 'a missing key gives 0' : 'the server compares what is asked for as a string';
  const description = `Use ${better.toUpperCase()}`;
  return isSafe
    ? { safety: 'safe', description, edits }
    : { safety: 'unsafe', description: `${description}; ${change}`, edits };
}
