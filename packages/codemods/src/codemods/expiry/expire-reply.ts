import {
  ancestors,
  awaitOf,
  closest,
  contains,
  extentWithComments,
  isFunction,
  type Node,
  removeStatements,
  replace,
  wrapped,
} from '@redislint/analysis';
import type { Change } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { changeWith } from '../change.js';
import { argumentsOf, direct } from '../commands.js';
import { isPure } from '../effects.js';
import { moveComments } from './comments.js';
import { isSameClient } from './pairing.js';
import { transactionRisk } from './queueing.js';
import { bareStatementOf, standsAlone, statementOf, statementsIn } from './route.js';
import { linkOf, transaction } from './transaction.js';

/** Whether a call is the first thing that its statement does, whatever happens, and its error is thrown there. */
function leadsStatement(call: Node): boolean {
  const statement = statementOf(call);
  const isFirst = (node: Node): boolean => {
    if (node.type === 'BinaryExpression') return contains(node.left, call);
    if (node.type === 'VariableDeclarator') return node.parent.declarations[0] === node;
    return /^(Await|Unary|TS\w+)Expression$/.test(node.type);
  };
  const isTried =
    closest(call, (node): node is Node => node.type === 'TryStatement' || isFunction(node))?.type === 'TryStatement';
  const isWaitedFor = !!awaitOf(call) || (wrapped(call).parent?.type === 'ReturnStatement' && !isTried);
  return isWaitedFor && /^(Return|If|Variable)/.test(statement.type) && ancestors(call, statement).every(isFirst);
}

/** `await write; return expire`: the write moves down into a MULTI that gives EXPIRE's reply. Else undefined. */
export function joinForExpireReply(context: Context): Change | undefined {
  const { model, tree } = context;
  const [expire, [write, ...others]] = [direct(context.operation), context.causes.map(direct)];
  const statement = statementOf(expire.call);
  const siblings = statementsIn(statement.parent);
  const before = write && bareStatementOf(write);
  const isNext = !!before && others.length === 0 && siblings[siblings.indexOf(statement) - 1] === before;
  if (!isNext || standsAlone(tree, expire) || !leadsStatement(expire.call)) return undefined;
  if (
    !isSameClient(model, expire, write) ||
    ![expire.receiver.node, ...argumentsOf(expire)].every((each) => isPure(model, each))
  )
    return undefined;

  const joined = transaction(context, write, [linkOf(context, expire)], { answering: expire });
  const edits = [...removeStatements(tree, [before], extentWithComments), replace(expire.call, joined)];
  const action = `Send ${write.name.toUpperCase()} and ${expire.name.toUpperCase()} as one MULTI`;
  return changeWith([transactionRisk(model, write)], action, [...moveComments(context, edits, statement), ...edits]);
}
