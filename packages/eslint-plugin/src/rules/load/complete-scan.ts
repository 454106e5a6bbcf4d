import {
  boundNames,
  callTaking,
  closest,
  contains,
  hasWord,
  isFunction,
  isLogged,
  lastName,
  loopAround,
  type Model,
  nameOf,
  type Node,
  type Operation,
  optionOf,
  PAGE_FIELDS,
  partReads,
  producerOf,
  readsOfTarget,
  replyReads,
  replyStyleOf,
  requestReaching,
  SAMPLE_WORD,
  siteReads,
  travelsOf,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';
import { cursorArgument, endsBeforeFirstStep, isGivenNumber, misjudgedCursorType } from './scan-cursor.js';
import { stopOnEmptyPage } from './scan-pages.js';

type Fault = Omit<Report<keyof typeof messages>, 'subject'>;

/** A step of this size holds up other clients for tens of milliseconds. */
const BLOCKING_COUNT = 100_000;

const messages = {
  onePage:
    'One {{command}} reads one page, which can be empty although there are matches, and its cursor is not followed. {{advice}}',
  stopsEarly:
    'A page of {{command}} is often empty or short while more follow, so stopping there misses the rest. Stop only when the cursor is 0.',
  neverEnds:
    'The cursor is a {{type}} here, so the test for its end never matches and the scan runs for ever. Compare it with {{end}}.',
  neverStarts:
    'The cursor starts at 0, which is also its end, so this loop never runs and nothing is scanned. Use `do … while`.',
  numberCursor:
    "This version of {{library}} throws a TypeError for a cursor that is a number. Start from '0' and pass on the returned string.",
  ignoredMatch:
    '{{library}} ignores `{{option}}`, so this {{command}} returns everything, not only the matches. Spell it `{{spelling}}`.',
  hugeCount:
    'With so large a COUNT, one step of {{command}} holds up every other client as KEYS does. Use about 1000 and follow the cursor.',
};

const FOLLOW = 'Call it again with the returned cursor until that is 0.';
const LOOK_UP =
  'A request cannot wait for a walk of every key either, so keep these keys in a set or a hash and read that.';

function optionFault(command: Operation): Fault | undefined {
  const { matchOption: spelling, takesWords } = replyStyleOf(command.client);
  const names = [...(command.args.at(-1)?.fields()?.properties.keys() ?? [])];
  const option = names.find((name) => name.toLowerCase() === 'match');
  if (spelling && (!takesWords || command.iterates) && option && !names.includes(spelling)) {
    return { messageId: 'ignoredMatch', data: { option, spelling } };
  }
  const count = optionOf(command, /^COUNT$/);
  if (!count || count === 'unknown') return undefined;
  const source = lastName(producerOf(count.definition().node)) ?? '';
  const isHuge = Number(count.constant()) >= BLOCKING_COUNT || /^(MAX_SAFE_INTEGER|dbsize)$/i.test(source);
  return isHuge ? { messageId: 'hugeCount' } : undefined;
}

/** One page is enough for a sample, and for a loop that removes what it gets and starts again. */
function wantsOnePage(model: Model, command: Operation): boolean {
  const declarator = closest(command.call, (node) => node.type === 'VariableDeclarator');
  const names = boundNames(declarator?.id ?? null).map(({ name }) => name);
  if (hasWord([nameOf(command.host), ...names], SAMPLE_WORD)) return true;
  const loop = loopAround(command.call);
  const removes = loop && model.operationsIn(loop).some(({ name }) => /^(del|unlink|hdel|[sz]rem)$/.test(name));
  return !!removes && !loop.type.startsWith('For') && !optionOf(command, /^MATCH$/);
}

function isFollowed(command: Operation, cursor: Node[]): boolean {
  const loop = loopAround(command.call);
  if (loop && cursorArgument(command)?.constant() !== undefined) {
    // Every pass reads the first page again, unless the cursor goes to another call.
    return cursor.some(
      (read) => !('test' in loop && contains(loop.test, read)) && read.parent?.type !== 'BinaryExpression',
    );
  }
  return cursor.length > 0;
}

function cursorFault(model: Model, command: Operation): Fault | undefined {
  if (isGivenNumber(command)) return { messageId: 'numberCursor' };
  if (endsBeforeFirstStep(model, command)) return { messageId: 'neverStarts' };
  const reply = command.batch || !siteReads(command) ? [] : replyReads(command);
  const cursor = partReads(reply, '0', 'cursor')?.filter((read) => !isLogged(read));
  const page = partReads(reply, ...PAGE_FIELDS);
  if (!cursor || !page || page.length === 0) return undefined;
  if (!isFollowed(command, cursor)) return wantsOnePage(model, command) ? undefined : { messageId: 'onePage' };
  const stop = stopOnEmptyPage(model, command, page, cursor);
  if (stop) return { messageId: 'stopsEarly', related: [stop] };
  const type = misjudgedCursorType(model, command, cursor);
  return type && { messageId: 'neverEnds', data: { type, end: type === 'string' ? "'0'" : '0' } };
}

function iteratorFault(model: Model, command: Operation): Fault | undefined {
  for (const { parent } of siteReads(command) ?? []) {
    if (parent?.type !== 'ForOfStatement' || parent.left.type !== 'VariableDeclaration') continue;
    const stop = stopOnEmptyPage(model, command, readsOfTarget(parent.left.declarations[0].id), []);
    if (stop) return { messageId: 'stopsEarly', related: [stop] };
  }
  const takesFirstPage = travelsOf(command.call, (method) => method === 'on').calls.some(({ name, call }) => {
    const [event, listener] = call.arguments;
    if (!event || !listener || model.at(event).constant() !== 'data') return false;
    const [page] = isFunction(listener) ? readsOfTarget(listener.params[0]) : [];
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
    for (const command of model.operations) {
      if (!command.traits.scans || command.inScript) continue;
      const fault = (command.iterates ? iteratorFault : cursorFault)(model, command) ?? optionFault(command);
      if (!fault) continue;
      const isLookup =
        fault.messageId === 'onePage' && command.name === 'scan' && requestReaching(model.project, command.call);
      const data = {
        command: command.name.toUpperCase(),
        library: command.client.library,
        advice: isLookup ? LOOK_UP : FOLLOW,
      };
      yield { subject: command, ...fault, data: { ...data, ...fault.data } };
    }
  },
});
