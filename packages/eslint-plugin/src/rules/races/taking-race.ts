import {
  awaitOf,
  closest,
  comesFrom,
  conditionsOf,
  contains,
  DISCARD_WORD,
  FILL_WORD,
  guardsOf,
  hasWord,
  isInTryPart,
  isLogCall,
  isUsedAsData,
  mayPrecede,
  methodCallOn,
  type Model,
  nearestTo,
  type Node,
  ONE_TIME_WORD,
  type Operation,
  READ_OF_PART,
  READS_ALL,
  RESET_WORD,
  returnsAfter,
  showsFound,
  SIGN_IN_WORD,
} from '@redislint/analysis';
import { isCleanUp, namesField, namesOf, onSameKey, type Race } from './race.js';

/** A function that deletes this many keys is tearing something down. */
const TEARDOWN = 3;

function endsInFailure({ tree }: Model, { call }: Operation): boolean {
  const last = closest(call, (node) => node.type === 'BlockStatement')?.body.at(-1);
  if (last?.type !== 'ReturnStatement') return last?.type === 'ThrowStatement';
  return !!last.argument && /^(null|undefined|false)$|\b4\d\d\b|\berror: *['"`]/.test(tree.textOf(last.argument));
}

/** Whether the DEL throws away a value that turned out to be bad, which two callers may as well both do. */
function isDiscarded(model: Model, read: Operation, write: Operation): boolean {
  const isForBadValue = conditionsOf(write.call).some(({ test, holds }) => {
    if (!contains(test.parent, write.call) || mayPrecede(test, read.call)) return false;
    const guard = model.at(test);
    const isVerdict = hasWord([guard.source], DISCARD_WORD) || /\bshould(Be)?(Delete|Remove|Drop)/.test(guard.source);
    return isVerdict || showsFound(model.project, guard, holds, read) === false;
  });
  return isForBadValue || isInTryPart(write.call, 'handler') || endsInFailure(model, write);
}

const isLeftToRun = ({ call, batch }: Operation): boolean =>
  !batch && !awaitOf(call) && methodCallOn(call)?.name === 'catch';

/** Whether a test decides nothing but the DEL, which then evicts a value and uses none. */
function decidesOnly({ tree }: Model, test: Node, { call }: Operation): boolean {
  const steps = (['CallExpression', 'ReturnStatement', 'ThrowStatement', 'AssignmentExpression'] as const).flatMap(
    (type): Node[] => tree.all(type, test.parent),
  );
  const own = [test, call, ...steps.filter((step) => step.type === 'CallExpression' && isLogCall(step))];
  return contains(test.parent, call) && steps.every((step) => own.some((each) => contains(each, step)));
}

/** Whether a read gives items that others add to. A hash for a sign-in, or whose fields are tested by name, is one record. */
function readsItems({ project }: Model, read: Operation, write: Operation): boolean {
  if (read.name !== 'hgetall') return READS_ALL.test(read.name);
  if (hasWord([read.key?.pattern], SIGN_IN_WORD)) return false;
  const tested = guardsOf(write.call).flatMap((test) => project.originsOf(test));
  return !tested.some(({ operation, field }) => operation === read && (field !== undefined || !!read.inner));
}

/** Whether the function goes on only with the value, or hands it to its caller. */
function isConsumed(model: Model, read: Operation, write: Operation): boolean {
  const { project, tree } = model;
  const { ofKey, ofFunction } = namesOf(write);
  // A count that is held to a limit, such as of failed logins, is being reset.
  const tests = guardsOf(write.call).filter((test) => comesFrom(project, test, read, 'ranked'));
  const isOneTime = hasWord([...ofKey, ofFunction], ONE_TIME_WORD);
  const gates = tests.filter((test) => !contains(test.parent, write.call));
  const isReturned = returnsAfter(write).some((each) => comesFrom(project, each, read));
  // Code that refuses a miss and hands out a hit uses the value up, whatever its function is called.
  const isHandedOut =
    returnsAfter(write).some((each) => comesFrom(project, each, read, 'picked')) &&
    gates.some((test) => tree.all('ThrowStatement', test.parent).length > 0);
  if (isCleanUp(write) && !isHandedOut) return false;
  // Loading a record through its store and later deleting it is the usual end of anything, and seldom a use of it.
  if ((read.inner || write.inner) && !isOneTime && !readsItems(model, read, write)) return false;
  if (/^(exists|sismember)$/.test(read.name)) return gates.length > 0 && isOneTime;
  if (gates.length > 0) return true;
  const siblings = nearestTo(write, model.siblingsOf(write));
  if (new Set(siblings.flatMap(({ traits, key }) => (traits.deletes ? key?.id : undefined) ?? [])).size >= TEARDOWN)
    return false;
  // A list of other keys to delete is being thrown away with them.
  const isIndex = siblings.some((each) => {
    const removes = each.traits.writes && !each.traits.creates && (each === write || mayPrecede(each, write));
    return removes && each.args.some((argument) => comesFrom(project, argument, read));
  });
  if (isIndex) return false;
  if (READS_ALL.test(read.name)) return !!read.batch || isUsedAsData(read.call);
  // A DEL that nobody waits for only saves the key its TTL.
  if (!isOneTime && isLeftToRun(write)) return false;
  if (isReturned) return true;
  if (tests.length > 0 && tests.every((test) => decidesOnly(model, test, write))) return false;
  const isMatched = tests.some((test) => project.originsOf(test).some(({ changes }) => changes.includes('matched')));
  return isMatched || (isOneTime && (tests.length > 0 || isUsedAsData(read.call)));
}

/** The race between a DEL and the read that takes what it deletes. */
export function takingRace(model: Model, write: Operation): Race | undefined {
  if (!write.traits.deletes && !READ_OF_PART[write.name]) return undefined;
  const { ofKey } = namesOf(write);
  if ((hasWord(ofKey, FILL_WORD) && !hasWord(ofKey, ONE_TIME_WORD)) || hasWord(ofKey, RESET_WORD)) return undefined;
  const isPair = ({ name }: Operation): boolean =>
    write.traits.deletes ? /^(get|exists)$/.test(name) || READS_ALL.test(name) : READ_OF_PART[write.name] === name;
  const read = onSameKey(model, write).findLast((each) => isPair(each) && mayPrecede(each.call, write.call));
  if (!read || !namesField(read, write)) return undefined;
  if (isDiscarded(model, read, write) || !isConsumed(model, read, write)) return undefined;
  return { kind: readsItems(model, read, write) ? 'lostItems' : 'takenTwice', read };
}
