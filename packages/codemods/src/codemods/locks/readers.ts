import { contains, equalityOn, isTested, type Node, usesOf } from '@redislint/analysis';
import { type Command, locksOf, type Model, sameKey, similarKey } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import type { Risk } from '../change.js';
import { placeName } from '../project/files.js';
import { usesOfKey } from '../project/keys.js';

/** Commands that neither read a key's value nor write one. */
const BLIND = /^(exists|type|p?ttl|p?expire(at|time)?|persist|del|unlink)$/;

const lists = ({ name, traits }: Command): boolean => name === 'keys' || traits.scans;

/** Whether all that is asked of a value is if there is one. */
function isPresenceTest(model: Model, use: Node): boolean {
  const other = equalityOn(use)?.other;
  return isTested(use) || (!!other && model.values.of(other).kind === 'nothing');
}

/** Whether a command is the work of another function that takes the lock itself, and so knows the value that it stored. */
function hasOwnToken(model: Model, command: Command, acquire: Command): boolean {
  return locksOf(model).some(({ acquire: other }) => {
    const isApart =
      !model.commands.includes(acquire) ||
      !contains(other.host, acquire.call) ||
      (!sameKey(other.key, acquire.key) && sameKey(other.key, command.key));
    const isUnique = model.values.constant(other.value) === undefined;
    return isApart && isUnique && contains(other.host, command.call) && similarKey(other.key, command.key);
  });
}

/** Whether a command's caller would notice a token in the lock that `acquire` takes. */
export function readsValue(model: Model, command: Command, acquire: Command): boolean {
  const { name, script, returnsOld, batch, call, traits } = command;
  if (script)
    return !/KEYS\[1\]\)\s*[=~]=\s*ARGV/.test(script.source?.pattern ?? '') || !hasOwnToken(model, command, acquire);
  if (BLIND.test(name) || (traits.creates && !returnsOld && name !== 'getset')) return false;
  const isHarmless = (use: Node): boolean =>
    isPresenceTest(model, use) || (!!equalityOn(use) && hasOwnToken(model, command, acquire));
  return !!batch || name !== 'get' || !usesOf(model.tree, call).every(isHarmless);
}

/**
 * Declines a lock that cannot hold a token until it is released, and gives the risk where the project does not show
 * that it can. `own` are the commands that the rewrite takes care of.
 */
export function tokenRisk(
  model: Model,
  acquire: Command,
  own: Command[],
  changesValue: boolean,
  snippet: string,
): Risk {
  const refuse = (reason: string): never => decline(reason, snippet);
  const { key, value } = acquire;
  if (!key || !value) return refuse('a script takes the lock, so the token has to go through that script');
  if (acquire.optionFault) refuse('the options of the SET that takes the lock have no effect, so it is no lock yet');
  if (acquire.returnsOld && changesValue) refuse("the SET that takes the lock also reads its holder's value");
  const found = usesOfKey(model, key);
  const near = model.commandsOn(key).map((command) => ({ model, node: command.node, command }));
  const uses = [...near, ...(found ?? [])].filter(({ command }) => !command || !own.includes(command));
  const isFalsy = /^(|0|false|null)$/.test(String(model.values.constant(value)));
  for (const { model: other, node, command } of uses) {
    if (!command || lists(command)) continue;
    const place = placeName(model, other, node.range[0]);
    const stored = other === model && command.value && model.tree.definitionOf(command.value);
    const isRenewal = !changesValue && stored === model.tree.definitionOf(value);
    if (command.traits.creates && command.condition !== 'NX' && !isRenewal) {
      refuse(`${place} also writes the lock's value, which would replace the token`);
    }
    if (changesValue && (readsValue(other, command, acquire) || (isFalsy && command.name === 'get'))) {
      refuse(`the lock's value is read at ${place}, and a token would change it`);
    }
  }
  if (!found) return "too little is known of the lock's key to find other code that reads or writes its value";
  const unseen = uses.find(
    ({ model: other, command }) =>
      !command || lists(command) || (command.script && readsValue(other, command, acquire)),
  );
  return (
    unseen &&
    `the lock's key goes to code at ${placeName(model, unseen.model, unseen.node.range[0])} that may read or write its value`
  );
}
