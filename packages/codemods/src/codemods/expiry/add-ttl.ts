import { type Key, ttlFor, usesOf } from '@redislint/eslint-plugin';
import { type Codemod, decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { insertAt } from '../../engine/edits.js';
import { isPure } from '../../engine/purity.js';
import { sendInTransaction } from './transaction.js';

/** Source text that names the same key a second time. A clock or a random number in it would not. */
function repeated({ model, tree, style }: Context, { node, literal, parts, isList }: Key): string {
  if (isList) decline('the keys are known only at run time');
  if (node.type === 'Property' && literal !== undefined) return style.string(literal);
  const inputs = [...tree.all('Identifier', node), ...tree.all('MemberExpression', node)];
  const known = inputs.map((input) => model.values.text(input).parts).flat();
  const isOfInputs = parts.every(
    (part) => typeof part === 'string' || known.some((each) => typeof each !== 'string' && each.id === part.id),
  );
  const hasCalls = tree.all('CallExpression', node).length + tree.all('NewExpression', node).length > 0;
  if (!isPure(model, node) || (hasCalls && !isOfInputs))
    decline('the key would have to be computed twice: put it in a variable');
  return tree.textOf(node);
}

/** Gives the configured TTL to a write that takes none itself, such as HSET. For SET the plugin's inline fix does it. */
export const addTtl: Codemod = (context) => {
  const { model, tree, command, finding } = context;
  const { name, batch } = command;
  const policies = command.keys.flatMap((key) => {
    const ttl = ttlFor(model, command, key);
    return ttl ? [{ key, ...ttl }] : [];
  });
  if (policies.length === 0) {
    decline(
      `no TTL is known for \`${finding.facts.key}\`: give one with --ttl or under "keys" in redislint.config.json`,
    );
  }
  if (/^(set|setnx|msetnx)$/.test(name))
    decline(`a TTL cannot be added to this ${name.toUpperCase()} with its options and its reply kept`);
  if (command.keys.length > 1 && !command.traits.overwrites) decline('the command names several keys');

  const links = policies.map(({ key, seconds }) => `.expire(${repeated(context, key)}, ${seconds})`);
  const isRead =
    !batch?.opener || batch.execs.length === 0 || batch.execs.some(({ call }) => usesOf(tree, call).length > 0);
  if (batch && isRead) decline('an EXPIRE would shift the replies of its pipeline or MULTI');
  return {
    safety: policies.some(({ safety }) => safety === 'unsafe') ? 'unsafe' : 'safe',
    description: policies.map(({ description }) => description).join('; '),
    edits: batch
      ? [insertAt(command.call.range[1], links.join(''))]
      : sendInTransaction(
          context,
          command,
          links.map((link) => () => link),
        ),
  };
};
