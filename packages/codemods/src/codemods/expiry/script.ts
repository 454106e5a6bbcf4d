import { type Node, replace, type TextEdit, unwrap, wrapped } from '@redislint/analysis';
import { clientOption, type Command } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { isOptional } from '../optional.js';
import { misroutesScripts } from '../routing.js';
import { checkQueueable } from './queueing.js';
import { meansWritten, type ReplyTest } from './reply-test.js';
import { answersWithBoolean } from './replies.js';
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
};
const TAKES_A_LIST = /^(sadd|lpush|rpush|hset)$/;

/** `string` or `number` where the file alone shows that an expression is one. */
function scalarType(context: Context, node: Node): 'string' | 'number' | undefined {
  const value = context.model.values.of(node);
  if (value.kind === 'constant')
    return typeof value.value === 'number' ? 'number' : typeof value.value === 'string' ? 'string' : undefined;
  const source = context.tree.textOf(context.tree.definitionOf(node));
  if (value.kind === 'text' || /^(JSON\.stringify|String)\([^]*\)$/.test(source)) return 'string';
  const type = context.typeOf(unwrap(node));
  return type === 'string' || type === 'number' ? type : undefined;
}

function valuesOf(context: Context, write: Command): Node[] {
  const { name, args, client } = write;
  const count = ARGUMENT_COUNT[name];
  const values = name === 'set' ? args.slice(1, 2) : args.slice(1);
  const isPlain = values.length === count && args.every(({ type }) => type !== 'SpreadElement');
  const isSetNx = write.condition === 'NX' && !write.returnsOld && !write.optionFault;
  // Lua cannot pass on a list of any length.
  const mayBeList =
    TAKES_A_LIST.test(name) && client.dialect !== 'upstash' && values.some((each) => !scalarType(context, each));
  if (!isPlain || mayBeList || (name === 'set' && !isSetNx)) {
    decline(`EXPIRE depends on the reply, and a script cannot take this ${name.toUpperCase()}'s arguments as they are`);
  }
  return values;
}

/** `pcall` hands the server's error back word for word, and the EXPIRE is then left out as it was before. */
function scriptLines(write: Command, expire: Command, valueCount: number, test: ReplyTest): string[] {
  const values = Array.from({ length: valueCount }, (_, index) => `, ARGV[${index + 1}]`).join('');
  const operand = typeof test.operand === 'number' ? test.operand : `tonumber(ARGV[${valueCount + 2}])`;
  let condition = `${test.operator === '==' ? '' : "type(reply) == 'number' and "}reply ${test.operator} ${operand}`;
  if (write.name === 'set') condition = meansWritten(test) ? 'reply and reply.ok' : 'not reply';
  const flag = expire.condition ? `, '${expire.condition}'` : '';
  return [
    `local reply = redis.pcall('${write.name.toUpperCase()}', KEYS[1]${values}${write.name === 'set' ? ", 'NX'" : ''})`,
    `if ${condition} then redis.call('${expire.name.toUpperCase()}', KEYS[1], ARGV[${valueCount + 1}]${flag}) end`,
    'return reply',
  ];
}

function scriptConstant(context: Context, write: Command, expire: Command, lines: string[]): string {
  const { eol, indent } = context.style;
  const script = lines.map((line) => eol + indent + line).join('') + eol;
  return context.helper(
    `${write.name}_AND_${expire.name}`.toUpperCase(),
    (name) => context.code()`
      /** Writes a key and, if the reply calls for it, sets its TTL in the same step. */
      const ${name} = \`${script}\`;`,
  );
}

function evalArguments(context: Context, write: Command, script: string, args: Node[], valueCount: number): string[] {
  const { tree } = context;
  const key = tree.textOf(write.args[0] as Node);
  const texts = args.map((each) => tree.textOf(each));
  if (write.client.dialect === 'ioredis') return [script, '1', key, ...texts];
  if (write.client.dialect === 'upstash') return [script, `[${key}]`, `[${texts.join(', ')}]`];
  // node-redis takes only strings and buffers here, where the commands themselves also take numbers.
  const strings = args.map((node, index) => {
    if (node.type === 'Literal' && typeof node.value === 'number') return context.style.string(String(node.value));
    const isAmount = index >= valueCount || (/crby$/.test(write.name) && index === valueCount - 1);
    const type = isAmount ? 'number' : scalarType(context, node);
    if (!type && /^h?set$/.test(write.name))
      decline('the value may be a number, which node-redis does not pass to a script');
    return type === 'number' ? `String(${texts[index]})` : texts[index];
  });
  if (misroutesScripts(write))
    return [key, 'false', context.code()`['EVAL', ${script}, '1', ${key}, ${strings.join(', ')}]`];
  return [script, `{ keys: [${key}], arguments: [${strings.join(', ')}] }`];
}

/** Replaces `await write` with a script that also sends the EXPIRE when the reply passes a test. MULTI cannot branch. */
export function sendInScript(
  context: Context,
  write: Command,
  expire: Command,
  test: ReplyTest,
  isUsed: boolean,
): TextEdit {
  checkQueueable(context, write);
  const { style, tree } = context;
  const { client, call } = write;
  const wait = wrapped(call).parent as Node;
  const isBoolean = answersWithBoolean(write);
  const strings = clientOption(client, 'stringNumbers');
  if (isOptional(context.model, write)) decline('EXPIRE depends on the reply, and the client is optional');
  if (client.own?.('eval')) decline('the class of the client has its own `eval`');
  if (
    expire.condition === 'unknown' ||
    (strings.kind === 'constant' && strings.value) ||
    (isUsed && isBoolean === undefined)
  ) {
    decline("the reply's form depends on the library's version or options");
  }

  const values = valuesOf(context, write);
  const operands = [...values, expire.args[1] as Node, ...(typeof test.operand === 'number' ? [] : [test.operand])];
  const script = scriptConstant(context, write, expire, scriptLines(write, expire, values.length, test));
  const args = evalArguments(context, write, script, operands, values.length);
  const method = misroutesScripts(write) ? 'sendCommand' : 'eval';
  const type = write.name !== 'set' ? 'number' : `${style.string('OK')} | null`;
  const conversion = !isUsed ? '' : isBoolean ? ' === 1' : style.typed(` as ${type}`);
  const hasParentheses = tree.text[wait.range[0] - 1] === '(' && tree.text[wait.range[1]] === ')';
  const needsParentheses = !hasParentheses && !/Declarator$|Statement$|^Assignment/.test(wait.parent?.type ?? '');
  const spell = (list: string): string => {
    const reply = `await ${receiverText(context, write)}.${method}(${list})`;
    if (!conversion) return reply;
    return needsParentheses ? `((${reply})${conversion})` : `(${reply})${conversion}`;
  };
  const oneLine = spell(args.join(', '));
  if (tree.lines.at(wait.range[0]).column + oneLine.length <= style.width) return replace(wait, oneLine);
  const line = style.eol + style.indentAt(wait.range[0]);
  const inner = line + style.indent;
  // A formatter opens an object that comes last, and leaves what is before it on the line.
  const options =
    client.dialect === 'node-redis' &&
    method === 'eval' &&
    args[1]?.slice(2, -2).replace(', arguments: ', `,${inner}arguments: `);
  if (options) return replace(wait, spell(`${script}, {${inner}${options}${style.trailingComma}${line}}`));
  const fitsInside = inner.length + args.join(', ').length < style.width;
  const list = (fitsInside ? [args.join(', ')] : args).map((each) => inner + each).join(',');
  return replace(wait, spell(list + style.trailingComma + line));
}
