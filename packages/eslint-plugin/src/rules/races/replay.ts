import {
  alwaysExits,
  hasLiteralText,
  hasWord,
  keyHasWord,
  livesAround,
  type Model,
  nearestTo,
  type Operation,
  PROOF_WORD,
  readsOf,
  runsWhenFound,
  SIGN_IN_WORD,
  statementOf,
  statementsIn,
} from '@redislint/analysis';
import { namesOf } from './race.js';

function refusesMiss({ project }: Model, read: Operation): boolean {
  return readsOf(read.call)
    .map(statementOf)
    .some((test) => {
      const exit = test.type === 'IfStatement' && alwaysExits(test.consequent) && statementsIn(test.consequent).at(-1);
      return !!exit && exit.type === 'ThrowStatement' && runsWhenFound(project, exit, read) === false;
    });
}

/** The write of a sign-in's state or nonce, when a GET accepts it and nothing in the project takes it away. */
export function unspentProof(model: Model, read: Operation): Operation | undefined {
  const { project } = model;
  const { name, key } = read;
  if (name !== 'get' || !key?.varies || !project.isFullyRead || !keyHasWord(key, PROOF_WORD)) return undefined;
  if (!hasWord([key.pattern, namesOf(read).ofFunction], SIGN_IN_WORD) || !refusesMiss(model, read)) return undefined;
  const inFile = nearestTo(read, model.operations);
  const inProject = hasLiteralText(key.pattern) ? livesAround(project, key).flatMap((life) => life.operations) : [];
  const onKey = [...inFile.filter((each) => each.key?.pattern === key.pattern), ...inProject];
  const maySpend = ({ traits, script }: Operation): boolean => !!script || (traits.writes && !traits.creates);
  const unnamed = inFile.filter((each) => each.key?.pattern === '*');
  const writes = onKey.filter(({ traits }) => traits.creates);
  // A second write may mark it as used.
  const isOnlyIssued = new Set(writes.map(({ call }) => call)).size === 1 && writes[0]?.host !== read.host;
  return isOnlyIssued && ![...onKey, ...unnamed].some(maySpend) ? writes[0] : undefined;
}
