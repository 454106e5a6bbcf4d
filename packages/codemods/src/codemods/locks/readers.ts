import path from 'node:path';
import {
  ancestors,
  contains,
  equalityOn,
  fullPatternOf,
  groupBy,
  hasLiteralText,
  isFunction,
  isTested,
  type KeyMention,
  memoize,
  Model,
  type Node,
  type Operation,
  Project,
  replyReads,
  sameKey,
  similarKey,
  takesKey,
  treeOf,
  usesOfKey,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import type { Risk } from '../change.js';
import { isWrittenIn } from '../commands.js';

/** Commands that neither read a key's value nor write one. */
const BLIND = /^(exists|type|p?ttl|p?expire(at|time)?|persist|del|unlink)$/;

const lists = ({ name, traits }: Operation): boolean => name === 'keys' || traits.scans;

/** Whether a command does the same whatever the lock holds, and leaves that as it is. */
const isIndifferent = ({ name, script, inScript, condition, traits, returnsOld }: Operation): boolean =>
  !script && !inScript && (BLIND.test(name) || (traits.creates && condition === 'NX' && !returnsOld));

// Many functions may take one lock, and each would go through the commands of all the others.
const notableUses = memoize((uses: KeyMention[]) =>
  uses.filter(({ operation }) => !operation || !isIndifferent(operation)),
);
const notableCommands = memoize((commands: Operation[]) => commands.filter((each) => !isIndifferent(each)));

/** By the key that the server gets, since a client with a `keyPrefix` has a shorter name for it. */
const notableByFullKey = memoize(({ operations }: Project) =>
  groupBy(notableCommands(operations), (operation) => {
    const { key } = operation;
    return key && hasLiteralText(key.pattern) ? fullPatternOf({ operation, key }) : undefined;
  }),
);

/** Whether all that is asked of a value is if there is one. */
function isPresenceTest(project: Project, use: Node): boolean {
  const other = equalityOn(use)?.other;
  return isTested(use) || (!!other && project.at(other).value().kind === 'nothing');
}

/** Whether a command is the work of another function that takes the lock itself, and so knows the value that it stored. */
function hasOwnToken(project: Project, command: Operation, acquire: Operation): boolean {
  const { tree } = command.via[0];
  const hosts = ancestors(command.call).filter(isFunction).slice(-1);
  const attempts = hosts.flatMap((host) => project.modelOf(host)?.operationsIn(host) ?? []).filter(takesKey);
  return attempts.some((other) => {
    const isApart =
      acquire.via[0].tree !== tree ||
      !contains(other.host, acquire.call) ||
      (!sameKey(other.key, acquire.key) && sameKey(other.key, command.key));
    const isUnique = other.value?.constant() === undefined;
    return isApart && isUnique && contains(other.host, command.call) && similarKey(other.key, command.key);
  });
}

/** Whether a command's caller would notice a token in the lock that `acquire` takes. */
export function readsValue(project: Project, command: Operation, acquire: Operation): boolean {
  const { name, script, inScript, returnsOld, batch, traits } = command;
  if (BLIND.test(name) || (traits.creates && !returnsOld && name !== 'getset')) return false;
  if (inScript) return readsValue(project, inScript, acquire);
  if (script)
    return !/KEYS\[1\]\)\s*[=~]=\s*ARGV/.test(script.source?.pattern ?? '') || !hasOwnToken(project, command, acquire);
  const isHarmless = (use: Node): boolean =>
    isPresenceTest(project, use) || (!!equalityOn(use) && hasOwnToken(project, command, acquire));
  return !!batch || name !== 'get' || !replyReads(command).every(isHarmless);
}

/** `line 3`, or `lib/jobs.ts:3` for a place in another file. */
function placeName({ tree }: Model, node: Node): string {
  const { file, lines } = treeOf(node);
  const { line } = lines.at(node.range[0]);
  return file === tree.file ? `line ${line}` : `${path.relative(path.dirname(tree.file), file)}:${line}`;
}

/**
 * Declines a lock that cannot hold a token until it is released, and gives the risk where the project does not show
 * that it can. `own` are the commands that the rewrite takes care of.
 */
export function tokenRisk(
  model: Model,
  acquire: Operation,
  own: Operation[],
  changesValue: boolean,
  snippet: string,
): Risk {
  const refuse = (reason: string): never => decline(reason, snippet);
  const [{ project }, { key, value }] = [model, acquire];
  if (!key || !value || !isWrittenIn(acquire, value))
    return refuse("the lock's value is not written where it is taken");
  if (acquire.optionFault) refuse('the options of the SET that takes the lock have no effect, so it is no lock yet');
  if (acquire.returnsOld && changesValue) refuse("the SET that takes the lock also reads its holder's value");
  const found = usesOfKey(project, acquire);
  const near = [
    ...(project.modelOf(acquire.call)?.siblingsOn(acquire, key) ?? []),
    ...notableCommands(project.operationsOn(key)),
    ...(notableByFullKey(project).get(fullPatternOf({ operation: acquire, key })) ?? []),
  ];
  const uses: KeyMention[] = [
    ...near.map((operation) => ({ node: operation.node, operation })),
    ...notableUses(found ?? []),
  ].filter(({ operation }) => !own.some(({ sent }) => sent.node === operation?.sent.node));
  const isFalsy = /^(|0|false|null)$/.test(String(value.constant()));
  for (const { node, operation: other } of uses) {
    if (!other || lists(other)) continue;
    const isRenewal = !changesValue && other.value?.definition().node === value.definition().node;
    if (other.traits.creates && other.condition !== 'NX' && !isRenewal)
      refuse(`${placeName(model, node)} also writes the lock's value, which would replace the token`);
    if (changesValue && (readsValue(project, other, acquire) || (isFalsy && other.name === 'get')))
      refuse(`the lock's value is read at ${placeName(model, node)}, and a token would change it`);
  }
  if (!found) return "too little is known of the lock's key to find other code that reads or writes its value";
  const unseen = uses.find(
    ({ operation: other }) => !other || lists(other) || (other.script && readsValue(project, other, acquire)),
  );
  return unseen && `the lock's key goes to code at ${placeName(model, unseen.node)} that may read or write its value`;
}
