import {
  ALL_KEYS,
  callTaking,
  type ClientCall,
  elementsRead,
  equalityOn,
  givesOnlyReply,
  hasStyle,
  lastName,
  memberOn,
  methodCallOn,
  type Model,
  type Node,
  type Operation,
  pastFallbacks,
  propertyName,
  readsOfTarget,
  REPLIES,
  replyReads,
  replyStyleOf,
  siteReads,
} from '@redislint/analysis';
import type { Misread } from './misread.js';

const TEXT_METHOD = /^(startsWith|endsWith|split|replace|replaceAll|match|substring)$/;

function isUsedAsScalar(model: Model, pair: Node): boolean {
  const { parent } = pair;
  const equality = equalityOn(pair);
  if (equality) return model.at(equality.other).constant() !== undefined;
  if (parent?.type === 'BinaryExpression') return /^[<>*/-]/.test(parent.operator);
  return /^(Number|parseInt|parseFloat|parse)$/.test(lastName(callTaking(pair) ?? model.tree.program) ?? '');
}

/** A batch's `[error, value]` pair that is used as a value, or its value that is taken apart as a pair. */
export function batchShape(model: Model, exec: ClientCall): Misread | undefined {
  const { client, batch, sent } = exec;
  const results =
    client.library && !client.mayDiffer && sent.args.length === 0 && givesOnlyReply(exec) ? replyReads(exec) : [];
  const elements = pastFallbacks(results).flatMap((read) => elementsRead(read) ?? []);
  const { execGivesPairs, nonStrings } = replyStyleOf(client);
  if (execGivesPairs) {
    const use = elements.find((pair) => isUsedAsScalar(model, pair));
    return use && { messageId: 'pairAsValue', related: [use] };
  }
  const isScalar = ({ name }: Operation): boolean => REPLIES.count.test(name) || REPLIES.flag.test(name);
  const areScalars = nonStrings && batch?.opener && batch.operations.length > 0 && batch.operations.every(isScalar);
  const isTakenApart = (value: Node): boolean =>
    value.type === 'ArrayPattern' || propertyName(memberOn(value) ?? value) === '1';
  const expectsError = (value: Node): boolean =>
    value.type === 'ArrayPattern' && /^_?err(or)?$/.test(lastName(value.elements[0] ?? value) ?? '');
  const use =
    nonStrings &&
    !elements.some(({ parent }) => parent?.type === 'CallExpression' && lastName(parent) === 'isArray') &&
    elements.find(areScalars ? isTakenApart : expectsError);
  return use ? { messageId: 'valueAsPair', related: [use] } : undefined;
}

/** A scan iterator's page that is used as one key, or its key that is spread as a page. */
export function pageShape(model: Model, operation: Operation): (Misread & { subject: Node }) | undefined {
  const { iterates, client, name } = operation;
  const loop =
    iterates &&
    name === 'scan' &&
    siteReads(operation)
      ?.map(({ parent }) => parent)
      .find((each) => each?.type === 'ForOfStatement');
  const item = loop && loop.left.type === 'VariableDeclaration' && loop.left.declarations[0].id;
  const reads = item ? readsOfTarget(item) : [];
  const takerOf = (read: Node): Node => callTaking(read) ?? model.tree.program;
  // Code that asks what it got works with either.
  if (reads.some((read) => lastName(takerOf(read)) === 'isArray' || read.parent?.type === 'UnaryExpression'))
    return undefined;
  if (hasStyle(client, 'iteratesKeysIn')) {
    const use = reads.find(({ parent }) => /^(SpreadElement|ForOfStatement)$/.test(parent?.type ?? ''));
    return use && { subject: use, messageId: 'keyAsPage', related: [operation] };
  }
  const use = (hasStyle(client, 'iteratesPagesIn') ? reads : []).find((read) => {
    const [command] = model.operationsAt(takerOf(read));
    if (command) return command.key?.node === read && !ALL_KEYS.has(command.name);
    const isCollected = lastName(read) === 'key' && /^(push|add)$/.test(lastName(takerOf(read)) ?? '');
    return (
      (isCollected && !/\.flat\(/.test(model.tree.textOf(operation.host ?? read))) ||
      TEXT_METHOD.test(methodCallOn(read)?.name ?? '')
    );
  });
  return use && { subject: use, messageId: 'pageAsKey', related: [operation] };
}
