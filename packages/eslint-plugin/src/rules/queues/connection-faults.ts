import {
  type Expression,
  isGiven,
  type LibraryObject,
  libraryObjectsIn,
  type Option,
  optionIn,
  type Origin,
  originOption,
  type Project,
  queueOption,
  type QueueSpec,
  versionIs,
  QUEUE_CLIENT,
} from '@redislint/analysis';
import type { Report } from '../rule.js';

type Fault = Report<
  'retryLimit' | 'offlineQueue' | 'keyPrefix' | 'noConnection' | 'noBlockingClient' | 'createdClient'
>;

const isNull = (option: Expression): boolean => option.value().kind === 'nothing';
/** A client that is given no limit has one of 20. */
const isLimit = (option: Option): boolean => (isGiven(option) ? !!option.number() : option === 'absent');

/** The ways in which a value's client is made. A Cluster has the options of its connections elsewhere. */
function originsOf(given: Expression, topology: 'single' | 'cluster' = 'single'): Origin[] {
  const value = given.value();
  return ((value.kind === 'client' && value.dialect === QUEUE_CLIENT.dialect && value.origins) || []).filter(
    ({ site }) => {
      const made = site.value();
      return made.kind === 'client' && made.topology === topology;
    },
  );
}

/** Where a connection, which is a client or a client's options, is given an option. */
function settingsOf(connection: Expression, name: string): Expression[] {
  return [
    ...optionIn(connection, name),
    ...originsOf(connection).flatMap((origin) => originOption(origin, name)),
    ...originsOf(connection, 'cluster').flatMap((origin) => originOption(origin, `redisOptions.${name}`)),
  ].filter(isGiven);
}

function* faultsOfGiven({ spec }: LibraryObject, connection: Expression): Generator<Fault> {
  const fault = (messageId: Fault['messageId'], at: Expression): Fault => {
    return { subject: connection, messageId, related: [at], cause: at.node };
  };
  for (const prefix of settingsOf(connection, 'keyPrefix'))
    if (!isNull(prefix) && prefix.constant() !== '') yield fault('keyPrefix', prefix);
  if (spec.kind !== 'worker' && spec.kind !== 'events') return;
  for (const origin of originsOf(connection)) {
    const limit = originOption(origin, 'maxRetriesPerRequest').find(isLimit);
    if (limit) yield fault('retryLimit', isGiven(limit) ? limit : origin.site);
  }
  for (const queues of spec.kind === 'worker' ? settingsOf(connection, 'enableOfflineQueue') : [])
    if (queues.constant() === false) yield fault('offlineQueue', queues);
}

function* faultsOfMissing(project: Project, object: LibraryObject, facts: QueueSpec): Generator<Fault> {
  const isMissing = facts.connectionOptions.every((name) => object.option(name).every((each) => each === 'absent'));
  if (!isMissing || object.spec.isManaged) return;
  const [sibling] = libraryObjectsIn(project).flatMap((each) =>
    each.spec.library === object.spec.library ? each.given : [],
  );
  const range = object.spec.kind === 'worker' ? facts.workerNeedsConnectionIn : undefined;
  if (sibling ?? (range && versionIs(object, range)))
    yield { subject: object.place, messageId: 'noConnection', related: sibling ? [sibling] : [] };
}

function* faultsOfFactory(object: LibraryObject, factory: Expression, range: string): Generator<Fault> {
  const { tree, node, source } = factory.definition();
  const [choice] = tree.all('SwitchStatement', node);
  const fallback = choice?.cases.find(({ test }) => !test);
  const isLast = choice?.parent.type === 'BlockStatement' && choice.parent.body.at(-1) === choice;
  const refusesOthers = fallback ? tree.all('ThrowStatement', fallback).length > 0 : isLast;
  if (refusesOthers && /['"]subscriber['"]/.test(source) && !source.includes('bclient'))
    yield { subject: factory, messageId: 'noBlockingClient' };
  const results = optionIn(factory, '()');
  const isRefused = (origin: Origin): boolean =>
    originOption(origin, 'maxRetriesPerRequest').every(isLimit) ||
    originOption(origin, 'enableReadyCheck').every((each) =>
      isGiven(each) ? each.constant() === true : each === 'absent',
    );
  const areAllRefused = results.every((each) => isGiven(each) && originsOf(each).some(isRefused));
  if (areAllRefused && versionIs(object, range)) yield { subject: factory, messageId: 'createdClient' };
}

/** What is wrong with the connection that a queue or worker is given. */
export function* connectionFaults(project: Project, object: LibraryObject, facts: QueueSpec): Generator<Fault> {
  const given = (name: string): Expression[] => queueOption(project, object, name).filter(isGiven);
  if (facts.checksConnection) {
    for (const connection of given('connection')) yield* faultsOfGiven(object, connection);
    yield* faultsOfMissing(project, object, facts);
  }
  if (facts.checksCreatedClientsIn)
    for (const factory of given('createClient')) yield* faultsOfFactory(object, factory, facts.checksCreatedClientsIn);
}
