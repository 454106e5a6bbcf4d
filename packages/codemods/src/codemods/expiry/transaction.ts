import {
  ancestors,
  type Client,
  clientOption,
  type Command,
  type Dialect,
  enclosingFunction,
  isLoop,
  type Node,
  type TextEdit,
  usesOf,
  versionIs,
  wrapped,
} from '@redislint/eslint-plugin';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { replace } from '../../engine/edits.js';
import { mayBeSame } from './meanwhile.js';

/** One call in a chain. Its text depends on how many levels deeper than before it goes. */
export type Link = (levels: number) => string;

/** The replies that are not numbers, as each library types them. */
const REPLY_TYPES: Record<string, Partial<Record<Dialect, string>> | undefined> = {
  getset: { ioredis: 'string | null', 'node-redis': 'string | null' },
  hincrbyfloat: { ioredis: 'string' },
  hmset: { ioredis: "'OK'" },
  incrbyfloat: { ioredis: 'string', 'node-redis': 'string' },
  mset: { ioredis: "'OK'", 'node-redis': 'string' },
  set: { ioredis: "'OK' | null", 'node-redis': 'string | null' },
  xadd: { ioredis: 'string | null', 'node-redis': 'string' },
  zincrby: { ioredis: 'string', 'node-redis': 'number' },
};

/** node-redis 4 answers these with a boolean, and later versions with a number. */
export function answersWithBoolean({ name, client }: Command): boolean | undefined {
  return client.dialect === 'node-redis' && /^(h?setnx|msetnx|pfadd)$/.test(name) && versionIs(client, '<5.0.0');
}

export function replyType({ model, style }: Context, command: Command): string {
  const { name, client, args } = command;
  const words = args.map((each) => model.values.word(each));
  const isBoolean = answersWithBoolean(command);
  let type: string | undefined = isBoolean === undefined ? 'number | boolean' : isBoolean ? 'boolean' : 'number';
  if (REPLY_TYPES[name]) type = REPLY_TYPES[name][client.dialect === 'ioredis' ? 'ioredis' : 'node-redis'];
  if (client.dialect === 'ioredis') {
    if (name === 'set' && !command.condition) type = "'OK'";
    if (command.returnsOld) type = 'string | null';
    if (name === 'zadd' && words.includes('INCR'))
      type = words.includes('NX') || words.includes('XX') ? 'string | null' : 'string';
  }
  if (client.dialect === 'node-redis' && /^(hsetnx|setbit)$/.test(name) && isBoolean === false) type = '0 | 1';
  return (
    type?.replaceAll("'", style.quote) ??
    decline(`the type of ${name.toUpperCase()}'s reply depends on the library's version`)
  );
}

/** `exec()` hides or wraps a command's error, and the caller must get it as the command alone gave it. */
function execHelper(context: Context, client: Client): string {
  const { style } = context;
  const [code, body, callback] = [context.code(), style.code(style.indent), style.code(style.indent.repeat(2))];
  const isIoredis = client.dialect === 'ioredis';
  const hidesRefusal = !isIoredis && !versionIs(client, '>=5.0.0');
  const methods = hidesRefusal
    ? body`
      exec(): Promise<unknown[]>;
      execAsPipeline(): Promise<unknown[]>;`
    : body`exec(): Promise<${isIoredis ? '[Error | null, unknown][] | null' : 'unknown[]'}>;`;
  const signature = style.isTypeScript
    ? code`
      <T>(multi: {
        ${methods}
      }): Promise<T>`
    : '(multi)';
  const rethrow = hidesRefusal
    ? callback`
      // Nothing ran, and only sending the commands bare tells why.
      if (/^EXECABORT/.test(error.message)) return multi.execAsPipeline();
      throw error;`
    : callback`throw error;`;
  const statements = isIoredis
    ? body`
      const replies = await multi.exec().catch((error) => {
        throw error.previousErrors?.[0] ?? error;
      });
      if (!replies) throw new Error('A WATCH aborted the MULTI');
      for (const [error] of replies) if (error) throw error;
      return replies[0]?.[1]${style.typed(' as T')};`
    : body`
      const replies = await multi.exec().catch((error) => {
        if (error.replies) return error.replies${style.typed(' as unknown[]')};
        ${rethrow}
      });
      for (const reply of replies) if (reply instanceof Error) throw reply;
      return replies[0]${style.typed(' as T')};`;
  return context.helper(
    'execOrThrow',
    (name) => code`
      /** Runs a MULTI. Gives its first reply, or throws its first error. */
      async function ${name}${signature} {
        ${statements}
      }`,
  );
}

/** A command's call without its receiver: `.sadd(key, id)`. */
export function linkOf({ tree, style }: Context, { call, method }: Command): Link {
  const open = tree.text.indexOf('(', (call.typeArguments ?? call.callee).range[1]);
  const name = `.${method}${call.typeArguments ? tree.textOf(call.typeArguments) : ''}`;
  const oneLine = `${name}(${call.arguments.map((each) => tree.textOf(each)).join(', ')})`;
  const hasComments = tree.commentsBetween(open, call.range[1]).length > 0;
  const isPlain = !hasComments && call.arguments.every(({ type }) => type !== 'SequenceExpression');
  return (levels) => {
    const room = style.width - style.indentAt(call.range[0]).length - levels * style.indent.length;
    return isPlain && !oneLine.includes('\n') && oneLine.length < room
      ? oneLine
      : name + style.deeper([open, call.range[1]], levels);
  };
}

/** The receiver as the call spells it, with its parentheses. */
export function receiverText({ tree }: Context, { call, receiver }: Command): string {
  if (receiver.type === 'Super') return 'this';
  return call.range[0] < receiver.range[0] ? `(${tree.textOf(receiver)})` : tree.textOf(receiver);
}

/** Declines unless a command can be queued in a MULTI just as it is written. */
export function checkQueueable({ tree, model }: Context, command: Command): void {
  const { call, client, name } = command;
  const label = name.toUpperCase();
  if (command.batch) decline(`${label} is in a pipeline or MULTI of its own`);
  if (command.isRaw || command.method.endsWith('Buffer')) decline(`${label} is sent raw or for buffers`);
  if (call.optional || tree.all('MemberExpression', call.callee).some(({ optional }) => optional)) {
    decline('the client is optional');
  }
  if (command.args.some((each) => /Function/.test(tree.definitionOf(each).type))) decline(`${label} has a callback`);
  if (/^commandOptions\(/.test(tree.textOf(command.args[0] ?? call))) decline(`${label} has command options`);
  if (client.own?.('multi')) decline('the class of the client has its own `multi`');
  const isInTransaction = model.clientCalls.some((other) => {
    return (
      /^watch$/i.test(other.method) || (other.method === 'multi' && /pipeline:\s*false/.test(tree.textOf(other.call)))
    );
  });
  if (isInTransaction)
    decline('this file uses WATCH or an open MULTI, which another MULTI on the connection would end');
}

/**
 * Upstash, and ioredis if asked to, gather the commands of one tick into a pipeline, which keeps their order.
 * A MULTI leaves by itself, so it could overtake them.
 */
function checkOrder({ model }: Context, write: Command): void {
  const { call, client, host, key } = write;
  const gathers = clientOption(client, 'enableAutoPipelining');
  if (client.dialect !== 'upstash' && !(gathers.kind === 'constant' && gathers.value)) return;
  const isInCallback = enclosingFunction(call) !== host;
  const { parent } = wrapped(call);
  if (!isInCallback && /^(AwaitExpression|ReturnStatement|ArrowFunctionExpression)$/.test(parent?.type ?? '')) return;
  const isRepeated = isInCallback || ancestors(call, host).some(isLoop);
  const sharesKey = (other: Command): boolean =>
    other !== write && !other.traits.expires && other.keys.some((each) => !!key && mayBeSame(each, key));
  if (isRepeated || model.siblingsOf(write).some(sharesKey)) {
    decline('the client pipelines this write with other commands, which a MULTI could overtake');
  }
}

interface Layout {
  /** Whether the expression must give the write's reply. Unused, Upstash's gives the list of all replies. */
  isUsed?: boolean;
  /** The levels by which its statement moves in. */
  extra?: number;
}

/** An expression that sends a write and what follows it in one MULTI. It is a promise of the write's reply. */
export function transaction(context: Context, write: Command, after: Link[], layout: Layout = {}): string {
  checkQueueable(context, write);
  checkOrder(context, write);
  const { tree, style } = context;
  const { call, client } = write;
  const { isUsed = usesOf(tree, call).length > 0, extra = 0 } = layout;
  const links = [() => '.multi()', linkOf(context, write), ...after];
  const margin = style.indentAt(call.range[0]) + style.indent.repeat(extra);
  const line = (levels: number): string => style.eol + margin + style.indent.repeat(levels);
  const inLine = (levels: number): string =>
    receiverText(context, write) + links.map((link) => link(extra + levels)).join('');
  const stacked = (levels: number): string => {
    return receiverText(context, write) + links.map((link) => line(levels) + link(extra + levels)).join('');
  };
  const fits = (text: string, start: number): boolean => !text.includes('\n') && start + text.length < style.width;
  const column = tree.lines.at(call.range[0]).column - 1 + extra * style.indent.length;

  if (client.dialect === 'upstash') {
    links.push(() => '.exec()');
    if (isUsed) links.push(() => '.then(([reply]) => reply)');
    return fits(inLine(0), column) ? inLine(0) : stacked(1);
  }
  const helper = execHelper(context, client) + (isUsed && style.isTypeScript ? `<${replyType(context, write)}>` : '');
  if (fits(`${helper}(${inLine(0)})`, column)) return `${helper}(${inLine(0)})`;
  const chain = fits(inLine(1), margin.length + style.indent.length) ? inLine(1) : stacked(2);
  return `${helper}(${line(1)}${chain}${style.trailingComma}${line(0)})`;
}

/** The variable that `const reply = await call` declares. */
function declaredName(call: Node): Node | undefined {
  const wait = wrapped(call).parent;
  const holder = wait?.type === 'AwaitExpression' && wait.argument === call ? wait.parent : undefined;
  const isPlain = holder?.type === 'VariableDeclarator' && holder.id.type === 'Identifier' && !holder.id.typeAnnotation;
  return isPlain ? holder.id : undefined;
}

/** Replaces a write with its MULTI, in place. */
export function sendInTransaction(context: Context, write: Command, after: Link[]): TextEdit[] {
  const name = write.client.dialect === 'upstash' ? declaredName(write.call) : undefined;
  const edit = replace(write.call, transaction(context, write, after, name ? { isUsed: false } : {}));
  return name ? [replace(name, `[${context.tree.textOf(name)}]`), edit] : [edit];
}
