import {
  alwaysExits,
  contains,
  extentWithComments,
  firstIndex,
  methodLike,
  type Model,
  type Node,
  type Operation,
  presenceTest,
  removeStatements,
  spellingOf,
  spellSetOptions,
  type TextEdit,
  type Tree,
  type TSESTree,
  usesOf,
  versionIs,
  wrapped,
} from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import { serverIsAtLeast } from '../../config/policy.js';
import type { InlineFix } from '../../finding.js';

interface Pair {
  read: Operation;
  write: Operation;
  guard?: Node;
}

/** The statement that is `await command;` or `const reply = await command;` and nothing else. */
function statementOf({ call }: Operation): TSESTree.ExpressionStatement | TSESTree.VariableDeclaration | undefined {
  const { parent } = call;
  const holder = parent.type === 'AwaitExpression' ? wrapped(parent).parent : undefined;
  if (holder?.type === 'ExpressionStatement') return holder;
  const isOnly = holder?.type === 'VariableDeclarator' && holder.parent.declarations.length === 1;
  return isOnly && holder.id.type === 'Identifier' ? holder.parent : undefined;
}

function statementAfter(statement: Node | undefined): Node | undefined {
  const block = statement?.parent;
  const body: Node[] = block?.type === 'BlockStatement' || block?.type === 'Program' ? block.body : [];
  return statement && body[firstIndex(body, ({ range }) => range[0] >= statement.range[1])];
}

/** Takes out a statement with its line. Undefined when a comment would lose its subject. */
function removal(tree: Tree, statement: Node): TextEdit | undefined {
  const hasComments = tree.commentsBetween(...extentWithComments(tree, statement)).length > 0;
  return hasComments ? undefined : removeStatements(tree, [statement])[0];
}

function isPlainPair(read: Operation, write: Operation): boolean {
  const isDirect = [read, write].every(
    ({ batch, isRaw, call, via, library }) =>
      !batch && !isRaw && via.length === 1 && !library && !('optional' in call && call.optional),
  );
  return isDirect && read.args.length === 1 && read.receiver.source === write.receiver.source;
}

/** GET, at most a test for a miss, and DEL become GETDEL. */
export function useGetDel(model: Model, { read, write }: Pair, config: Config): InlineFix | undefined {
  const { tree } = model;
  const { getDelIn, serializes } = spellingOf(read.client);
  const [reading, deleting] = [statementOf(read), statementOf(write)];
  if (!getDelIn || !/^get$/i.test(read.method) || !isPlainPair(read, write) || write.args.length > 1) return undefined;
  if (write.key?.isList || write.keys.length > 1 || deleting?.type !== 'ExpressionStatement') return undefined;
  const hasMethod = versionIs(read.client, getDelIn);
  if (hasMethod === false || !serverIsAtLeast(config, '6.2')) return undefined;

  const next = statementAfter(reading);
  let isExact = next === deleting;
  if (!isExact) {
    if (next?.type !== 'IfStatement') return undefined;
    const { value, isPresent } = presenceTest(model.at(next.test));
    const { consequent } = next;
    const isFirstOnHit = isPresent
      ? consequent.type === 'BlockStatement' && consequent.body[0] === deleting && consequent.body.length > 1
      : !next.alternate && alwaysExits(consequent) && statementAfter(next) === deleting;
    const isNullTest = /[!=]=\s*null$/.test(tree.textOf(next.test));
    if (!isFirstOnHit || !usesOf(tree, read.call).includes(value.node)) return undefined;
    if (next.test.type === 'BinaryExpression' && !isNullTest) return undefined;
    // A client that parses replies also gives null for a stored `null`.
    isExact = isNullTest && !serializes;
  }
  const dropped = removal(tree, deleting);
  const changes = [
    'If the connection drops before the reply, the value is lost.',
    ...(isExact ? [] : ['A stored value that the test takes for a miss is deleted too.']),
    ...(hasMethod ? [] : ['The client must be recent enough to have it.']),
  ];
  return (
    dropped && {
      safety: 'unsafe',
      description: `Read and delete in one GETDEL. ${changes.join(' ')}`,
      edits: [{ range: read.node.range, text: methodLike(read, 'getDel') }, dropped],
    }
  );
}

/** A test of whether a key exists, with a SET as the first thing done when it does not, becomes SET with NX. */
export function useSetNx(model: Model, { read, write, guard }: Pair): InlineFix | undefined {
  const { tree } = model;
  const [branch, writing] = [guard?.parent, statementOf(write)];
  const options = spellSetOptions(tree, write.client, { ...write, condition: 'NX' });
  if (branch?.type !== 'IfStatement' || writing?.type !== 'ExpressionStatement' || !options) return undefined;
  if (!/^(get|exists)$/.test(read.name) || read.keys.length > 1 || !isPlainPair(read, write)) return undefined;
  if (!/^(set|p?setex)$/.test(write.name) || !write.key || !write.value || write.condition || write.optionFault)
    return undefined;
  if (tree.all('AwaitExpression', write.call).length > 0 || tree.commentsBetween(...write.call.range).length > 0)
    return undefined;

  const { value, isPresent } = presenceTest(model.at(branch.test));
  const [use, ...otherUses] = usesOf(tree, read.call);
  const reading = contains(branch.test, read.call) ? undefined : statementOf(read);
  const isOnlyTested = use === value.node && otherUses.length === 0;
  if (!isOnlyTested || (!contains(branch.test, read.call) && statementAfter(reading) !== branch)) return undefined;
  // A stored value that is compared with 0 or 1 is asked more than whether it is there.
  if (read.name === 'get' && /[<>=]\s*(\d|true|false|['"`])/.test(tree.textOf(branch.test))) return undefined;
  const onMiss = isPresent ? (branch.alternate ?? statementAfter(branch)) : branch.consequent;
  const statements = onMiss?.type === 'BlockStatement' ? onMiss.body : [onMiss];
  if (statements[0] !== writing) return undefined;

  const [key, stored] = [write.key.expression.source, write.value.source];
  const set = `await ${tree.text.slice(write.call.range[0], write.node.range[0])}set(${key}, ${stored}, ${options})`;
  const isAlone = statements.length === 1 && contains(branch, writing);
  if (isAlone && (isPresent || branch.alternate || tree.commentsBetween(...branch.range).length > 0)) return undefined;
  const edits = isAlone
    ? [{ range: branch.range, text: set + (tree.textOf(writing).endsWith(';') ? ';' : '') }]
    : [{ range: branch.test.range, text: isPresent ? `!(${set})` : set }, removal(tree, writing)];
  const all = [...(reading ? [removal(tree, reading)] : []), ...edits];
  if (!all.every((edit) => !!edit)) return undefined;
  return {
    safety: 'unsafe',
    description: 'Check and write in one SET with NX. Its arguments are now computed even when the key exists.',
    edits: all,
  };
}
