import {
  ancestors,
  CHANGING_WORD,
  enclosingFunction,
  type Expression,
  FREES_JOB_ID,
  hasWord,
  ingredientsOf,
  isFunction,
  isGiven,
  isLoop,
  isNumber,
  lastName,
  memoize,
  nameOf,
  namesIn,
  type Node,
  type Operation,
  type Option,
  optionIn,
  type Project,
  type Queue,
  type QueueSpec,
  receiverOf,
  RECURRING_WORD,
  REDONE_WORD,
  SCHEDULE_WORD,
  versionIs,
} from '@redislint/analysis';
import type { Report } from '../rule.js';
import { type Ending, mayBeOn, retentionOf } from './retention.js';

/** Whether a number may have a fraction, by how it is made. */
function mayBeFraction(value: Expression): boolean {
  const made = value.definition();
  const { node } = made;
  if (node.type === 'BinaryExpression')
    return node.operator === '/' || [node.left, node.right].some((side) => mayBeFraction(made.at(side)));
  if (node.type !== 'CallExpression') return !Number.isInteger(made.number() ?? 0);
  const name = lastName(node) ?? '';
  if (/^(Number|abs|min|max)$/.test(name)) return made.args.some(mayBeFraction);
  return !/^(Date\.now|(Number\.)?parseInt|Math\.(floor|ceil|round|trunc))\(/.test(made.source);
}

/** `String(id)`, `id.toString()` or a template of nothing else, where `id` is an integer. */
function printsInteger(id: Expression): boolean {
  const made = id.definition();
  const { node } = made;
  const isPrinted = node.type === 'CallExpression' && /^(to)?String$/.test(lastName(node) ?? '');
  const isAlone = node.type === 'TemplateLiteral' && id.text().pattern === '*' && node.expressions.length === 1;
  const value = isAlone
    ? node.expressions[0]
    : isPrinted && node.arguments.length + (receiverOf(node) ? 1 : 0) === 1 && (node.arguments[0] ?? receiverOf(node));
  return !!value && isNumber(made.at(value)) && !mayBeFraction(made.at(value));
}

/** An id that the library throws on. It still takes one of three parts, which its own repeated jobs have. */
export function* rejectedId(
  add: Operation,
  id: Expression,
  facts: QueueSpec,
): Generator<Report<'colonInId' | 'integerId'>> {
  const [{ pattern }, literal] = [id.text(), id.constant()];
  // The library's test lets a number pass.
  const isDigits = typeof literal === 'string' && /^\d+$/.test(literal);
  const holds = (range?: string): boolean => !!range && versionIs(add.client.object ?? {}, range) !== false;
  const parts = pattern.split(':').length;
  if (parts > 1 && parts !== 3 && holds(facts.rejectsColonInIdIn)) yield { subject: id, messageId: 'colonInId' };
  else if ((isDigits || printsInteger(id)) && holds(facts.rejectsIntegerIdIn))
    yield { subject: id, messageId: 'integerId' };
}

/** Whether code is there to add the same jobs again and again: a timer's, a cron job's, or a schedule's for a list. */
function recurs({ via, library }: Operation): boolean {
  const around = via.flatMap(({ node }) => ancestors(node));
  const names = around.flatMap((each: Node) =>
    isFunction(each)
      ? [
          nameOf(each),
          ...('decorators' in each.parent ? each.parent.decorators : []).map(({ expression }) => lastName(expression)),
        ]
      : [],
  );
  const calls = around.filter(({ type }) => type === 'CallExpression').map((each) => lastName(each));
  const isForList = around.some(isLoop) || calls.includes('map') || !!library?.method.addsList;
  return (
    calls.includes('setInterval') || hasWord(names, RECURRING_WORD) || (isForList && hasWord(names, SCHEDULE_WORD))
  );
}

function keeps(option: Option): boolean {
  if (!isGiven(option)) return false;
  const limits = [option, ...optionIn(option, 'count'), ...optionIn(option, 'age')].filter(isGiven);
  return (
    option.constant() === false || (limits.some((each) => each.number()) && limits.every((each) => each.number() !== 0))
  );
}

/** The functions that look a job up or remove one, as code does that clears the way for an id. */
const hostsFreeing = memoize((project: Project) =>
  memoize(
    (queue: Queue) =>
      new Set(mayBeOn(project, queue).flatMap(({ name, host }) => (FREES_JOB_ID.test(name) ? [host] : []))),
  ),
);

/** An id that comes again while a finished job still has it, so that the new job is dropped. */
export function* blockedId(
  project: Project,
  queue: Queue,
  add: Operation,
  job: Option,
  id: Expression,
): Generator<Report<'blockedId'>> {
  const isRepeated = optionIn(job, 'repeat').some((each) => each !== 'absent');
  const isNew =
    [...ingredientsOf(id.id())].some(({ kind }) => kind === 'result') || hasWord(namesIn(id.id()), CHANGING_WORD);
  const { pattern } = id.text();
  if (isRepeated || isNew || !/[^*]/.test(pattern)) return;
  if ([add.host, add.inner?.host].some((host) => host && hostsFreeing(project)(queue).has(host))) return;
  // Work that is done again on demand is lost after its first success. A schedule's also stops for good after a failure.
  const isRedone = hasWord([pattern, nameOf(enclosingFunction(add.sent.node))], REDONE_WORD);
  const endings: Ending[] = recurs(add) ? ['removeOnComplete', 'removeOnFail'] : isRedone ? ['removeOnComplete'] : [];
  const option = endings.find((ending) => retentionOf(project, queue, add, job, ending).every(keeps));
  if (option) yield { subject: id, messageId: 'blockedId', data: { option }, related: [add] };
}
