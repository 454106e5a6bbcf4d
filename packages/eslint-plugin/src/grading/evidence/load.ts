import {
  allCallsOf,
  type ClientCall,
  type Condition,
  conditionsOf,
  contains,
  enclosingFunction,
  type Expression,
  factsOf,
  failureOf,
  globalCalled,
  hasWord,
  isInTryPart,
  lastName,
  type Loop,
  loopInputsOf,
  MIGRATION_WORD,
  nameOf,
  nearestTo,
  type Node,
  type Operation,
  type Project,
  survivesRejections,
} from '@redislint/analysis';
import { isOnlyForAdmins } from '../reach.js';
import type { Evidence } from './index.js';

/** A list or a record with no more than this is quick to send in any way. */
const FEW = 12;

function runsOnlyInJobs(project: Project, node: Node): boolean {
  let isReached = false;
  for (const { trigger } of project.entryPointsOf(node)) {
    if (trigger !== 'job' && trigger !== 'load') return false;
    isReached ||= trigger === 'job';
  }
  return isReached;
}

function fixedCount(list: Expression): number | undefined {
  const { node, args, tree } = list.definition();
  const isListing = node.type === 'CallExpression' && globalCalled(tree, node).startsWith('Object.');
  const fields = isListing ? args[0]?.fields() : undefined;
  const items = list.items();
  if (fields) return fields.isOpen ? undefined : fields.properties.size;
  return items?.every((item) => item.node.type !== 'SpreadElement') ? items.length : undefined;
}

/** Whether a list is a rest parameter, and each caller spells out a few arguments. */
function isFewArguments(project: Project, { node }: Expression): boolean {
  const fn = enclosingFunction(node);
  const rest = fn?.params.at(-1);
  if (!fn || node.type !== 'Identifier' || rest?.type !== 'RestElement' || lastName(rest.argument) !== node.name)
    return false;
  const calls = allCallsOf(project, fn) ?? [];
  return (
    calls.length > 0 &&
    calls.every(({ arguments: given }) => given.length <= FEW && given.every(({ type }) => type !== 'SpreadElement'))
  );
}

/** By its function's name, or by the fixed key with which the function marks itself done. */
function isInMigration(project: Project, sent: ClientCall): boolean {
  const siblings = nearestTo(sent, project.modelOf(sent.call)?.siblingsOf(sent) ?? []);
  const marks = siblings.flatMap(({ name, key }) =>
    name === 'set' && key && !key.varies ? [key.pattern, lastName(key.node)] : [],
  );
  return hasWord([nameOf(sent.host), ...marks], MIGRATION_WORD);
}

/** Whether a call is only for the items that equal something or pass several tests, and the others send nothing in its place. */
function isForMatches(project: Project, loop: Loop, call: Node): boolean {
  const isMatch = ({ test, holds }: Condition): boolean => {
    const { parent } = test;
    if (test.type !== 'BinaryExpression' || parent?.type !== 'IfStatement') return false;
    const other = contains(parent.consequent, call) ? parent.alternate : parent.consequent;
    return (
      (holds ? /^===?$/ : /^!==?$/).test(test.operator) &&
      project.at(test.right).value().kind !== 'nothing' &&
      !(other && project.modelOf(call)?.operationsIn(other).length) &&
      loopInputsOf(loop, test).length > 0
    );
  };
  const conditions = conditionsOf(call, loop);
  const around = conditions.filter(({ test }) => contains(test.parent, call));
  const isOnlyCommand = project
    .modelOf(call)
    ?.operationsIn(loop)
    .every((each) => each.call === call);
  return (around.length > 1 && !!isOnlyCommand) || conditions.flatMap(factsOf).some(isMatch);
}

export const ofCommandInLoop: Evidence = ({ subject, related: [part] = [] }, project) => {
  const [{ call }, loop] = [subject as ClientCall, part as Loop];
  const list = loop.type === 'ForOfStatement' ? project.at(loop.right) : undefined;
  const count = list && fixedCount(list);
  if (count && count <= FEW) return `the list has ${count} fixed items`;
  if (list && isFewArguments(project, list)) return 'each caller passes only a few items';
  if (isInMigration(project, subject as ClientCall)) return 'it is part of a migration, which runs once';
  if (isInTryPart(call, 'handler') || isForMatches(project, loop, call))
    return 'only some items take the branch that sends it';
  // The rows of a query can be any number, and then a job takes long too.
  const isLoaded = list && project.originsOf(list).some(({ isLoad }) => isLoad);
  if (!isLoaded && runsOnlyInJobs(project, call)) return 'only a background job waits for it';
  return isOnlyForAdmins(project, call) ? "only an administrator's request waits for it" : undefined;
};

export const ofPipelineResult: Evidence = ({ subject, messageId }, project) => {
  const exec = subject as ClientCall;
  const operations = exec.batch?.operations ?? [];
  if (messageId !== 'errorsDropped') return undefined;
  const isRefill =
    operations.length > 0 && operations.every(({ traits, expiry }) => traits.overwrites && expiry.kind === 'set');
  if (isRefill && runsOnlyInJobs(project, exec.call))
    return 'it only writes keys that expire, and the next run of its job writes them again';
  const { kind, isAwaited } = failureOf(exec);
  if (kind !== 'ignored') return undefined;
  if (!isAwaited) return 'nothing waits for the batch, and the code drops or only logs its failure';
  const last = project
    .modelOf(exec.call)
    ?.siblingsOf(exec)
    .findLast(({ traits, batch }) => traits.writes || batch === exec.batch);
  // A later write builds on this one, and a TTL that is worked out at run time can be refused on every call.
  const mayBeRefused = operations.some(({ expiry }) => expiry.kind === 'set' && expiry.amount?.id().varies);
  return (last && last.batch !== exec.batch) || mayBeRefused
    ? undefined
    : 'the code goes on after a failure here, and at most logs it';
};

export const ofEmptyVariadic: Evidence = ({ subject }, project) => {
  const operation = subject as Operation;
  const failure = failureOf(operation);
  const isLast =
    project
      .modelOf(operation.call)
      ?.siblingsOf(operation)
      .findLast(({ traits }) => traits.writes) === operation;
  return failure.kind === 'ignored' && (isLast || !operation.traits.writes)
    ? 'the error is caught, and an empty list leaves nothing to do'
    : undefined;
};

export const ofUnboundedRead: Evidence = ({ subject }, project) => {
  const { name, key } = subject as Operation;
  const writes = name.startsWith('h') && key ? project.operationsOn(key).filter(({ traits }) => traits.creates) : [];
  const isRecord = ({ args }: Operation): boolean => {
    const fields = args[1]?.fields();
    return fields ? !fields.isOpen && fields.properties.size <= FEW : args[1]?.constant() !== undefined;
  };
  return writes.length > 0 && writes.every(isRecord)
    ? 'the project writes only a few named fields to this hash'
    : undefined;
};

/** Not so where the failure goes past a `catch` that was meant for it, or cuts a callback's work short. */
export const ofFloatingCommand: Evidence = ({ subject, messageId }, project) =>
  messageId === 'floats' && survivesRejections(project, (subject as ClientCall).call)
    ? 'the program logs unhandled rejections and goes on'
    : undefined;
