import {
  alwaysFollows,
  ancestors,
  inputsOf,
  insertAt,
  type Key,
  Model,
  nearbyOn,
  type Node,
  type Operation,
  stretchAfter,
  type TextEdit,
  usesOf,
} from '@redislint/analysis';
import { ttlFor } from '@redislint/eslint-plugin/internal';
import { type Codemod, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { changeWith, type Risk } from '../change.js';
import { commandAt, direct, isWrittenIn } from '../commands.js';
import { effectsIn, isPure } from '../effects.js';
import { isSameClient } from './pairing.js';
import { passTtl } from './pass-ttl.js';
import { typeRisk } from './queueing.js';
import { statementOf } from './route.js';
import { sendTogether } from './together.js';

/** Source text that names the same key a second time. A clock or a random number in it would not. */
function repeated(
  { model, tree, style }: Context,
  command: Operation,
  { expression, node, literal, isList }: Key,
): string {
  if (isList) decline('the keys are known only at run time');
  const isWritten = isWrittenIn(command, expression);
  if ((node.type === 'Property' || !isWritten) && literal !== undefined) return style.string(literal);
  const inputs = inputsOf(tree, node);
  const isChanged = effectsIn(model, command.call).some(
    ({ kind, root }) => kind === 'write' && (!root || inputs.has(root)),
  );
  if (!isWritten || isChanged || !isPure(model, node) || effectsIn(model, node).some(({ kind }) => kind === 'clock')) {
    decline('the key would have to be computed twice: put it in a variable');
  }
  return tree.textOf(node);
}

/** The block or list in which a command is sent whenever the code comes to it. */
function listOf({ call, batch }: Operation): Node | undefined {
  if (!batch) return call.parent.type === 'ArrayExpression' ? call.parent : undefined;
  const statement = statementOf(call);
  const isPlain = ancestors(call, statement).every(({ type }) => /^(Call|Member|Await)Expression$/.test(type));
  return isPlain && statement.type === 'ExpressionStatement' && statement.parent.type === 'BlockStatement'
    ? statement.parent
    : undefined;
}

/** The last of the writes to a key that leave together. One EXPIRE behind it serves them all. */
function lastOfRun(model: Model, command: Operation): Operation {
  const list = listOf(command);
  if (!list || !command.key || command.traits.overwrites || (command.batch && command.batch.execs.length !== 1))
    return command;
  const isLater = (other: Operation): boolean =>
    other.name === command.name &&
    other.batch === command.batch &&
    commandAt(model, other.call) === other &&
    listOf(other) === list &&
    isSameClient(model, command, other) &&
    alwaysFollows(command, other) &&
    !stretchAfter(command.call, [other.call]).nodes.some(({ type }) => type === 'ThrowStatement');
  const last = nearbyOn(model, command, command.key).findLast(isLater);
  return last ? lastOfRun(model, last) : command;
}

/** Sends an EXPIRE for each key together with a write. */
function expireAfter(
  context: Context,
  command: Operation,
  policies: { key: Key; seconds: number }[],
): { edits: TextEdit[]; risk?: Risk } {
  const [{ model, tree }, { name, batch }] = [context, command];
  if (/^(set|setnx|msetnx)$/.test(name))
    decline(`a TTL cannot be added to this ${name.toUpperCase()} with its options and its reply kept`);
  if (command.keys.length > 1 && !command.traits.overwrites) decline('the command names several keys');

  const links = policies.map(({ key, seconds }) => `.expire(${repeated(context, command, key)}, ${seconds})`);
  const isRead =
    batch?.opener?.tree !== tree ||
    batch.execs.length === 0 ||
    batch.execs.some(({ call, via }) => via.length > 1 || usesOf(tree, call).length > 0);
  if (batch && isRead) decline('an EXPIRE would shift the replies of its pipeline or MULTI');
  const [only, ...others] = policies;
  const expiring = only && others.length === 0 ? { name: 'expire', amount: only.seconds } : undefined;
  return batch
    ? { edits: [insertAt(command.call.range[1], links.join(''))], risk: typeRisk(model, command) }
    : sendTogether(
        context,
        command,
        expiring,
        links.map((link) => () => link),
      );
}

/** Gives the configured TTL to a write that takes none itself, such as HSET, or to a wrapper. For SET the plugin's inline fix does it. */
export const addTtl: Codemod = (context) => {
  const { model, finding, operation } = context;
  const isWrapped = !!operation.inner && !operation.inScript;
  const command = isWrapped ? operation : lastOfRun(model, direct(operation));
  const policies = command.keys.flatMap((key) => {
    const ttl = ttlFor(context.config, command, key);
    return ttl ? [{ key, ...ttl }] : [];
  });
  if (policies.length === 0) {
    decline(
      `no TTL is known for \`${finding.facts.key}\`: give one with --ttl or under "keys" in redislint.config.json`,
    );
  }
  const [only, ...others] = policies;
  if (isWrapped && others.length > 0) decline('the command names several keys');
  const { edits, risk } =
    isWrapped && only ? passTtl(context, command, only.seconds) : expireAfter(context, command, policies);
  const change = changeWith([risk], policies.map(({ description }) => description).join('; '), edits);
  return policies.some(({ safety }) => safety === 'unsafe') ? { ...change, safety: 'unsafe' } : change;
};
