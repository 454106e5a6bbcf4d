import {
  type Node,
  type Operation,
  printingOf,
  propertyName,
  replace,
  replyStyleOf,
  spellingOf,
  type TextEdit,
  type TSESTree,
  unwrap,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { argumentsOf, isOptional, scriptCall } from '../commands.js';
import { isString } from '../effects.js';
import { mayHaveOption } from '../project/clients.js';
import { checkQueueable } from './queueing.js';
import { answersWithBoolean } from './replies.js';
import { meansWritten, type ReplyTest } from './reply-test.js';
import { receiverText } from './transaction.js';

/** How many arguments follow the key, for the writes that every library spells as the server does. */
const ARGUMENT_COUNT: Record<string, number | undefined> = {
  incr: 0,
  decr: 0,
  incrby: 1,
  decrby: 1,
  hincrby: 2,
  set: 1,
  setnx: 1,
  hsetnx: 2,
  hset: 2,
  sadd: 1,
  lpush: 1,
  rpush: 1,
  append: 1,
  zadd: 2,
};
const TAKES_A_LIST = /^(sadd|lpush|rpush|hset|zadd)$/;

/** The EXPIRE that a script sends. */
export interface Expiring {
  name: string;
  amount: Node | number;
  condition?: string;
}

export function expiringOf(expire: Operation): Expiring {
  return { name: expire.name, amount: argumentsOf(expire)[1] as Node, condition: expire.condition };
}

/** `string` or `number` where an expression surely is one. */
function scalarType(context: Context, node: Node): 'string' | 'number' | undefined {
  const constant = context.model.at(node).constant();
  if (constant !== undefined)
    return typeof constant === 'number' ? 'number' : typeof constant === 'string' ? 'string' : undefined;
  if (isString(context.model, node)) return 'string';
  const type = context.kindOf(unwrap(node));
  return type === 'string' || type === 'number' ? type : undefined;
}

/** The score and the member of `{ score, member }` or `{ score, value }`, in the order in which they are evaluated. */
function entryOf(entry: Node): Node[] {
  const properties = entry.type === 'ObjectExpression' ? entry.properties : [];
  const isEntry = /^score,(member|value)$/.test(properties.map(propertyName).join());
  return isEntry ? properties.map((each) => (each as TSESTree.Property).value) : [];
}

function valuesOf(context: Context, write: Operation): Node[] {
  const [{ name, client }, args] = [write, argumentsOf(write)];
  const count = ARGUMENT_COUNT[name];
  const values =
    name === 'set' ? args.slice(1, 2) : name === 'zadd' && args.length === 2 ? entryOf(args[1] as Node) : args.slice(1);
  const isPlain = values.length === count && args.every(({ type }) => type !== 'SpreadElement');
  const isSetNx = write.condition === 'NX' && !write.returnsOld && !write.optionFault;
  // Lua cannot pass on a list of any length.
  const mayBeList =
    TAKES_A_LIST.test(name) && !spellingOf(client).serializes && values.some((each) => !scalarType(context, each));
  if (!isPlain || mayBeList || (name === 'set' && !isSetNx && args.length > 2)) {
    decline(`EXPIRE depends on the reply, and a script cannot take this ${name.toUpperCase()}'s arguments as they are`);
  }
  return values;
}

/** `pcall` hands the server's error back word for word, and the EXPIRE is then left out as it was before. */
function scriptLines(write: Operation, expire: Expiring, valueCount: number, test: ReplyTest | undefined): string[] {
  const values = Array.from({ length: valueCount }, (_, index) => `, ARGV[${index + 1}]`).join('');
  const flagOf = ({ condition }: Operation | Expiring): string => (condition ? `, '${condition}'` : '');
  let condition = "type(reply) ~= 'table' or reply.ok";
  if (test && write.name === 'set') condition = meansWritten(test) ? 'reply and reply.ok' : 'not reply';
  else if (test) {
    const operand = typeof test.operand === 'number' ? test.operand : `tonumber(ARGV[${valueCount + 2}])`;
    condition = `${test.operator === '==' ? '' : "type(reply) == 'number' and "}reply ${test.operator} ${operand}`;
  }
  return [
    `local reply = redis.pcall('${write.name.toUpperCase()}', KEYS[1]${values}${write.name === 'set' ? flagOf(write) : ''})`,
    `if ${condition} then redis.call('${expire.name.toUpperCase()}', KEYS[1], ARGV[${valueCount + 1}]${flagOf(expire)}) end`,
    'return reply',
  ];
}

/** What sets a script's name apart from another's for the same commands. */
const TEST_WORDS = {
  '==': 'IF_EQUAL',
  '~=': 'IF_NOT',
  '<': 'IF_BELOW',
  '<=': 'IF_UP_TO',
  '>': 'IF_ABOVE',
  '>=': 'IF_AT_LEAST',
};

function scriptConstant(
  context: Context,
  write: Operation,
  expire: Expiring,
  lines: string[],
  test: ReplyTest | undefined,
): string {
  const { eol, indent } = context.style;
  const base = `${write.name}_${test ? 'AND' : 'WITH'}_${expire.name}`.toUpperCase();
  const particulars = [expire.condition, test && TEST_WORDS[test.operator]];
  const script = lines.map((line) => eol + indent + line).join('') + eol;
  return context.helper(
    [base, ...particulars.flatMap((word) => (word ? `${base}_${word}` : []))],
    (name) => context.code()`
      /** Writes a key and${test ? ', if the reply calls for it,' : ''} sets its TTL in the same step. */
      const ${name} = \`${script}\`;`,
  );
}

/** The operands as the client takes them: some want strings or buffers, where their commands also take numbers. */
function operandTexts(context: Context, write: Operation, operands: (Node | number)[], valueCount: number): string[] {
  return operands.map((operand, index) => {
    const text = typeof operand === 'number' ? String(operand) : context.tree.textOf(operand);
    if (!spellingOf(write.client).takesRawText) return text;
    if (typeof operand === 'number' || /^\d+$/.test(text)) return context.style.string(text);
    const isAmount = index >= valueCount || (/crby$/.test(write.name) && index === valueCount - 1);
    const type = isAmount ? 'number' : scalarType(context, operand);
    if (!type && /^h?set$/.test(write.name))
      decline(`the value may be a number, which ${write.client.library} does not pass to a script`);
    return type === 'number' ? `String(${text})` : text;
  });
}

/** Replaces `await write` with a script that also sends the EXPIRE if the write succeeds, and its reply passes `test`. */
export function sendInScript(
  context: Context,
  write: Operation,
  expire: Expiring,
  test: ReplyTest | undefined,
  isUsed: boolean,
): TextEdit {
  checkQueueable(context, write);
  const { style, tree } = context;
  const { client, call } = write;
  const wait = wrapped(call).parent as Node;
  const [isBoolean, { textNumbersOption, scriptKeys }] = [answersWithBoolean(write), replyStyleOf(client)];
  if (wait.type !== 'AwaitExpression' && !isOptional(write)) decline('the write is not awaited by itself');
  if (isOptional(write)) decline('EXPIRE depends on the reply, and the client is optional');
  if (client.own?.('eval')) decline('the class of the client has its own `eval`');
  if (
    expire.condition === 'unknown' ||
    (textNumbersOption && mayHaveOption(context.model, client, textNumbersOption)) ||
    (isUsed && isBoolean === undefined)
  ) {
    decline("the reply's form depends on the library's version or options");
  }

  const values = valuesOf(context, write);
  const operands = [...values, expire.amount, ...(typeof test?.operand === 'object' ? [test.operand] : [])];
  const texts = operandTexts(context, write, operands, values.length);

  const script = scriptConstant(context, write, expire, scriptLines(write, expire, values.length, test), test);
  const [method, args] = scriptCall(context, write, script, tree.textOf(call.arguments[0] as Node), texts);
  const type =
    write.name === 'hsetnx'
      ? printingOf(client).flagType
      : write.name !== 'set'
        ? 'number'
        : `${style.string('OK')} | null`;
  const conversion = !isUsed ? '' : isBoolean ? ' === 1' : style.typed(` as ${type}`);
  const hasParentheses = tree.text[wait.range[0] - 1] === '(' && tree.text[wait.range[1]] === ')';
  const needsParentheses = !hasParentheses && !/Declarator$|Statement$|^Assignment/.test(wait.parent?.type ?? '');
  const spell = (list: string): string => {
    const reply = `await ${receiverText(write)}.${method}(${list})`;
    if (!conversion) return reply;
    return needsParentheses ? `((${reply})${conversion})` : `(${reply})${conversion}`;
  };
  const oneLine = spell(args.join(', '));
  if (tree.lines.at(wait.range[0]).column + oneLine.length <= style.width) return replace(wait, oneLine);
  const line = style.eol + style.indentAt(wait.range[0]);
  const inner = line + style.indent;
  // A formatter opens an object that comes last, and leaves what is before it on the line.
  const options =
    scriptKeys === 'object' &&
    method === 'eval' &&
    args[1]?.slice(2, -2).replace(', arguments: ', `,${inner}arguments: `);
  if (options) return replace(wait, spell(`${script}, {${inner}${options}${style.trailingComma}${line}}`));
  const list = args.map((each) => inner + each).join(',');
  return replace(wait, spell(list + style.trailingComma + line));
}
