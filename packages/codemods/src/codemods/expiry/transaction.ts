import {
  ancestors,
  type Client,
  clientOption,
  type Command,
  enclosingFunction,
  isLoop,
  memoize,
  type Model,
  type Node,
  type TextEdit,
  usesOf,
  versionIs,
  wrapped,
} from '@redislint/eslint-plugin';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { replace } from '../../engine/edits.js';
import { replyType } from './replies.js';
import { mayBeSame } from './meanwhile.js';

/** One call in a chain. Its text depends on how many levels deeper than before it goes. */
export type Link = (levels: number) => string;

/** `exec()` hides or wraps a command's error, and the caller must get it as the command alone gave it. */
function execHelper(context: Context, client: Client): string {
  const { style } = context;
  const [code, body, callback] = [context.code(), style.code(style.indent), style.code(style.indent.repeat(2))];
  const isIoredis = client.dialect === 'ioredis';
  const hidesRefusal = !isIoredis && !versionIs(client, '>=5.0.0');
  const methods = hidesRefusal
    ? 'exec(): Promise<unknown[]>; execAsPipeline(): Promise<unknown[]>'
    : `exec(): Promise<${isIoredis ? '[Error | null, unknown][] | null' : 'unknown[]'}>`;
  const signature = style.isTypeScript
    ? code`
      <T>(
        multi: { ${methods} },
        index = 0${style.trailingComma}
      ): Promise<T>`
    : '(multi, index = 0)';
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
      return replies[index]?.[1]${style.typed(' as T')};`
    : body`
      const replies = await multi.exec().catch((error) => {
        if (error.replies) return error.replies${style.typed(' as unknown[]')};
        ${rethrow}
      });
      for (const reply of replies) if (reply instanceof Error) throw reply;
      return replies[index]${style.typed(' as T')};`;
  return context.helper(
    'execOrThrow',
    (name) => code`
      /** Runs a MULTI. Gives one of its replies, or throws its first error. */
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

const holdsTransactions = memoize(({ clientCalls, tree }: Model): boolean =>
  clientCalls.some(
    ({ method, call }) =>
      /^watch$/i.test(method) || (method === 'multi' && /pipeline:\s*false/.test(tree.textOf(call))),
  ),
);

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
  if (holdsTransactions(model))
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
  /** The EXPIRE, when the expression takes its place and gives its reply instead. */
  answering?: Command;
}

/** An expression that sends a write and what follows it in one MULTI. It is a promise of the write's reply. */
export function transaction(context: Context, write: Command, after: Link[], layout: Layout = {}): string {
  checkQueueable(context, write);
  checkOrder(context, write);
  const { tree, style } = context;
  const { answering = write, extra = 0 } = layout;
  const { call, client } = answering;
  const { isUsed = usesOf(tree, call).length > 0 } = layout;
  const index = answering === write ? '' : ', 1';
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
    if (isUsed) links.push(() => `.then(([${index && ', '}reply]) => reply)`);
    return fits(inLine(0), column) ? inLine(0) : stacked(1);
  }
  const helper =
    execHelper(context, client) + (isUsed && style.isTypeScript ? `<${replyType(context, answering)}>` : '');
  const oneLine = `${helper}(${inLine(0)}${index})`;
  if (fits(oneLine, column)) return oneLine;
  const chain = fits(inLine(1), margin.length + style.indent.length) ? inLine(1) : stacked(2);
  return `${helper}(${line(1)}${chain}${index && `,${line(1)}1`}${style.trailingComma}${line(0)})`;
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
