import {
  type Operation,
  printingOf,
  reindented,
  replace,
  type TextEdit,
  type TSESTree,
  usesOf,
  wrapped,
} from '@redislint/analysis';
import { Context } from '../../engine/context.js';
import { unlessMissing } from '../effects.js';
import { execHelper } from './exec-helper.js';
import { checkQueueable } from './queueing.js';
import { replyType } from './replies.js';

/** One call in a chain. Its text depends on how many levels deeper than before it goes. */
export type Link = (levels: number) => string;

/** A command's call without its receiver: `.sadd(key, id)`. */
export function linkOf(context: Context, command: Operation): Link {
  checkQueueable(context, command);
  const { tree, style } = context;
  const { call, method } = command;
  const open = tree.text.indexOf('(', (call.typeArguments ?? call.callee).range[1]);
  const name = `.${method}${call.typeArguments ? tree.textOf(call.typeArguments) : ''}`;
  const oneLine = `${name}(${call.arguments.map((each) => tree.textOf(each)).join(', ')})`;
  const hasComments = tree.commentsBetween(open, call.range[1]).length > 0;
  const isPlain = !hasComments && call.arguments.every(({ type }) => type !== 'SequenceExpression');
  return (levels) => {
    const room = style.width - style.indentAt(call.range[0]).length - levels * style.indent.length;
    return isPlain && !oneLine.includes('\n') && oneLine.length < room
      ? oneLine
      : name + reindented(tree, [open, call.range[1]], style.indentAt(open) + style.indent.repeat(levels));
  };
}

/** The receiver as the call spells it, with its parentheses. */
export function receiverText({ call, receiver: { node, source } }: Operation): string {
  if (node.type === 'Super') return 'this';
  return call.range[0] < node.range[0] ? `(${source})` : source;
}

interface Layout {
  /** Whether the expression must give the write's reply. Unused, a plain `exec` gives the list of all replies. */
  isUsed?: boolean;
  /** The levels by which its statement moves in. */
  extra?: number;
  /** The EXPIRE, when the expression takes its place and gives its reply instead. */
  answering?: Operation;
}

/** Whether some code, with the sign that ends its line, fits from a column on. */
function fits({ style }: Context, code: string, column: number): boolean {
  return !code.includes('\n') && column + code.length < style.width;
}

/** An expression that runs a MULTI, which is `start` and a chain of calls, in the place of the command that answers. */
function execution(context: Context, write: Operation, start: string, chain: Link[], layout: Layout): string {
  const { tree, style } = context;
  const { answering = write, extra = 0 } = layout;
  const { call, client } = answering;
  const { isUsed = usesOf(tree, call).length > 0 } = layout;
  const isSecond = answering !== write;
  const { hasPlainExec } = printingOf(client);
  const ending = hasPlainExec
    ? ['.exec()', ...(isUsed ? [`.then(([${isSecond ? ', ' : ''}reply]) => reply)`] : [])]
    : [];
  const links = [...chain, ...ending.map((link) => () => link)];
  const margin = style.indentAt(call.range[0]) + style.indent.repeat(extra);
  const line = (levels: number): string => style.eol + margin + style.indent.repeat(levels);
  const spelled = (levels: number, gap = ''): string =>
    start + links.map((link) => gap + link(extra + levels)).join('');
  const column = tree.lines.at(call.range[0]).column - 1 + extra * style.indent.length;
  if (hasPlainExec) return fits(context, spelled(0), column) ? spelled(0) : spelled(1, line(1));

  const helper =
    execHelper(context, client) + (isUsed && style.isTypeScript ? `<${replyType(context, answering)}>` : '');
  const oneLine = `${helper}(${spelled(0)}${isSecond ? ', 1' : ''})`;
  if (fits(context, oneLine, column)) return oneLine;
  const multi = fits(context, spelled(1), margin.length + style.indent.length) ? spelled(1) : spelled(2, line(2));
  return `${helper}(${line(1)}${multi}${isSecond ? `,${line(1)}1` : ''}${style.trailingComma}${line(0)})`;
}

/** An expression that sends a write and what follows it in one MULTI. It is a promise of the write's reply. */
export function transaction(context: Context, write: Operation, after: Link[], layout: Layout = {}): string {
  const links = [() => '.multi()', linkOf(context, write), ...after];
  return unlessMissing(
    context.model,
    layout.answering ?? write,
    execution(context, write, receiverText(write), links, layout),
  );
}

/** The declarator `reply = await call`. */
function declaratorOf({ call }: Operation): TSESTree.VariableDeclarator | undefined {
  const wait = wrapped(call).parent;
  const holder = wait?.type === 'AwaitExpression' && wait.argument === call ? wait.parent : undefined;
  return holder?.type === 'VariableDeclarator' ? holder : undefined;
}

/** Replaces a write with its MULTI, in place. */
export function sendInTransaction(context: Context, write: Operation, after: Link[]): TextEdit[] {
  // A plain `exec` types the list of replies, so `const [reply] =` can take it apart.
  const id = printingOf(write.client).hasPlainExec ? declaratorOf(write)?.id : undefined;
  const name = id?.type === 'Identifier' && !id.typeAnnotation ? id : undefined;
  const layout = name ? { isUsed: false } : {};
  return [
    ...(name ? [replace(name, `[${name.name}]`)] : []),
    replace(write.call, transaction(context, write, after, layout)),
  ];
}
