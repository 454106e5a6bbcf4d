import {
  boundNames,
  callTaking,
  closest,
  contains,
  hasWord,
  isFunction,
  lastName,
  nameOf,
  type Node,
  usesOf,
  travelsOf,
} from '@redislint/analysis';
import { objectLiteral } from '../../model/literals.js';
import { loopAround } from '../../model/loops.js';
import type { Model } from '../../model/model.js';
import { isLogged, partReads, producerOf, readsOfTarget, replyReads } from '../../model/replies.js';
import { optionOf } from '../../model/spelling.js';
import type { Command } from '../../model/types.js';
import { defineRule, type Report } from '../../model/old-rule.js';
import { cursorArgument, endsBeforeFirstStep, isGivenNumber, misjudgedCursorType } from './scan-cursor.js';
import { stopOnEmptyPage } from './scan-pages.js';

type Fault = Omit<Report<keyof typeof messages>, 'subject'>;

/** A step of this size holds up other clients for tens of milliseconds. */
const BLOCKING_COUNT = 100_000;
const SAMPLE_WORD = /^(samples?|sampled|peek|probe|preview|random)$/;

const messages = {
  onePage:
    'One {{command}} reads one page, which can be empty although there are matches, and its cursor is not followed. Call it again with the returned cursor until that is 0.',
  stopsEarly:
    'A page of {{command}} is often empty or short while more follow, so stopping there misses the rest. Stop only when the cursor is 0.',
  neverEnds:
    'The cursor is a {{type}} here, so the test for its end never matches and the scan runs for ever. Compare it with {{end}}.',
  neverStarts:
    'The cursor starts at 0, which is also its end, so this loop never runs and nothing is scanned. Use `do … while`.',
  numberCursor:
    "node-redis 5 and later throw a TypeError for a cursor that is a number. Start from '0' and pass on the returned string.",
  ignoredMatch:
    '{{library}} ignores `{{option}}`, so this {{command}} returns everything, not only the matches. Spell it `{{spelling}}`.',
  hugeCount:
    'With so large a COUNT, one step of {{command}} holds up every other client as KEYS does. Use about 1000 and follow the cursor.',
};

function optionFault(model: Model, command: Command): Fault | undefined {
  const { dialect, library = '' } = command.client;
  const [spelling, option] = dialect === 'node-redis' ? ['MATCH', 'match'] : ['match', 'MATCH'];
  const { properties } = objectLiteral(model.tree, command.args.at(-1)) ?? {};
  if (dialect && (dialect !== 'ioredis' || command.iterates) && properties?.has(option) && !properties.has(spelling)) {
    return { messageId: 'ignoredMatch', data: { library, option, spelling } };
  }
  const count = optionOf(model, command, /^COUNT$/);
  if (!count || count === 'unknown') return undefined;
  const source = lastName(producerOf(model.tree, count)) ?? '';
  const isHuge = Number(model.values.constant(count)) >= BLOCKING_COUNT || /^(MAX_SAFE_INTEGER|dbsize)$/i.test(source);
  return isHuge ? { messageId: 'hugeCount' } : undefined;
}

/** One page is enough for a sample, and for a loop that removes what it gets and starts again. */
function wantsOnePage(model: Model, command: Command): boolean {
  const declarator = closest(command.call, (node) => node.type === 'VariableDeclarator');
  const names = boundNames(declarator?.id ?? null).map(({ name }) => name);
  if (hasWord([nameOf(command.host), ...names], SAMPLE_WORD)) return true;
  const loop = loopAround(command.call);
  const removes = loop && model.commandsIn(loop).some(({ name }) => /^(del|unlink|hdel|[sz]rem)$/.test(name));
  return !!removes && !loop.type.startsWith('For') && !optionOf(model, command, /^MATCH$/);
}

function isFollowed({ values }: Model, command: Command, cursor: Node[]): boolean {
  const loop = loopAround(command.call);
  if (loop && values.constant(cursorArgument(command)) !== undefined) {
    // Every pass reads the first page again, unless the cursor goes to another call.
    return cursor.some(
      (read) => !('test' in loop && contains(loop.test, read)) && read.parent?.type !== 'BinaryExpression',
    );
  }
  return cursor.length > 0;
}

function cursorFault(model: Model, command: Command): Fault | undefined {
  const { tree } = model;
  if (isGivenNumber(model, command)) return { messageId: 'numberCursor' };
  if (endsBeforeFirstStep(model, command)) return { messageId: 'neverStarts' };
  const reply = command.batch ? [] : replyReads(tree, command);
  const cursor = partReads(tree, reply, '0', 'cursor')?.filter((read) => !isLogged(read));
  const page = partReads(tree, reply, '1', 'keys', 'members', 'entries', 'tuples', 'fields');
  if (!cursor || !page || page.length === 0) return undefined;
  if (!isFollowed(model, command, cursor)) return wantsOnePage(model, command) ? undefined : { messageId: 'onePage' };
  const stop = stopOnEmptyPage(model, command, page, cursor);
  if (stop) return { messageId: 'stopsEarly', related: [stop] };
  const type = misjudgedCursorType(model, command, cursor);
  return type && { messageId: 'neverEnds', data: { type, end: type === 'string' ? "'0'" : '0' } };
}

function iteratorFault(model: Model, command: Command): Fault | undefined {
  const { tree, values } = model;
  for (const { parent } of usesOf(tree, command.call)) {
    if (parent?.type !== 'ForOfStatement' || parent.left.type !== 'VariableDeclaration') continue;
    const stop = stopOnEmptyPage(model, command, readsOfTarget(tree, parent.left.declarations[0].id), []);
    if (stop) return { messageId: 'stopsEarly', related: [stop] };
  }
  const takesFirstPage = travelsOf(command.call, (method) => method === 'on').calls.some(({ name, call }) => {
    const [event, listener] = call.arguments;
    if (values.constant(event) !== 'data' || !listener) return false;
    const [page] = isFunction(listener) ? readsOfTarget(tree, listener.params[0]) : [];
    const settles = page ? (callTaking(page) ?? page) : listener;
    return name === 'once' || lastName(settles) === 'resolve';
  });
  return takesFirstPage ? { messageId: 'onePage' } : undefined;
}

export default defineRule({
  name: 'complete-scan',
  description: 'Require a scan to follow its cursor to the end, in small steps',
  severity: 'warn',
  preset: 'recommended',
  messages,
  /** Related: the test that stops the scan. */
  *check(model) {
    for (const command of model.commands) {
      if (!command.traits.scans) continue;
      const fault = (command.iterates ? iteratorFault : cursorFault)(model, command) ?? optionFault(model, command);
      if (fault) yield { subject: command, ...fault, data: { command: command.name.toUpperCase(), ...fault.data } };
    }
  },
});
