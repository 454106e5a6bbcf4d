import { argumentsFor, guardsOf, lastName, wordsIn } from '@redislint/analysis';
import { arrayLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';
import type { Command, Text } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

/** Stars that are data: a wildcard domain, a media type and a cron schedule. */
const LITERAL_STAR = /\*\.[\w-]+\.|(\*|image|text|application|audio|video)\/\*|\* \*/;

/** The text with `${…}` for its run-time parts, so that a `*` in it is one that the source spells. */
function spelled({ parts }: Text): string {
  return parts.map((part) => (typeof part === 'string' ? part : '${…}')).join('');
}

function hasWildcard(key: Text): boolean {
  const text = spelled(key);
  return text.includes('*') && !LITERAL_STAR.test(text);
}

function looksForStar({ tree }: Model, { call }: Command): boolean {
  const inputs = guardsOf(call).flatMap((test) => [
    test,
    ...tree.all('Identifier', test).map((name) => tree.definitionOf(name)),
  ]);
  return inputs.some((test) => /\*|(is|has)(Pattern|Glob|Wildcard)/.test(tree.textOf(test)));
}

/**
 * The keys or channel of a command. The variable of a loop over a written list stands for each item,
 * and a parameter for what this file passes too.
 */
function namesOf(model: Model, command: Command): Text[] {
  const { tree, values } = model;
  const { name, args, keys } = command;
  if (args[0] && (name === 'publish' || name === 'subscribe')) return [values.text(args[0])];
  return keys.flatMap((key) => {
    const loop = tree.scopes.bindingOf(key.node)?.identifier.parent.parent?.parent;
    const items = loop?.type === 'ForOfStatement' ? arrayLiteral(tree, loop.right) : undefined;
    const passed = argumentsFor(tree, key.node).filter(() => !looksForStar(model, command));
    return items?.map((item) => values.text(item)) ?? [...passed.map((each) => values.text(each)), key];
  });
}

/** A helper that is handed a `pattern` and deletes it as it is, without a look at whether it is one. */
function isUncheckedPattern(model: Model, command: Command, key: Text): boolean {
  const words = wordsIn(lastName(key.node));
  const isNamed = /^(pattern|glob|wildcard)$/.test(words.at(-1) ?? '') && !words.includes('or');
  if (!command.traits.deletes || !isNamed || spelled(key) !== '${…}' || key.node.type !== 'Identifier') return false;
  return !looksForStar(model, command);
}

export default defineRule({
  name: 'no-glob-in-key',
  description: 'Disallow wildcards where a command takes an exact name',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    key: '{{command}} does not expand wildcards: it looks for one key named `{{key}}`, finds none and reports no error. Find the keys with SCAN, or keep their names in a set.',
    channel:
      'SUBSCRIBE does not expand wildcards: it listens on one channel named `{{key}}`, and no message arrives. Use PSUBSCRIBE.',
  },
  *check(model) {
    // A name that this file also writes to really has a star in it.
    const writes = model.commands.filter(({ traits, name }) => traits.creates || name === 'publish');
    const written = new Set(writes.flatMap((write) => namesOf(model, write)).map(spelled));
    for (const command of model.commands) {
      // Scripts and SORT take patterns among their keys.
      if (command.script || command.name.startsWith('sort')) continue;
      const key = namesOf(model, command).find((each) => {
        return (hasWildcard(each) && !written.has(spelled(each))) || isUncheckedPattern(model, command, each);
      });
      if (!key) continue;
      const name = hasWildcard(key) ? spelled(key) : `\${${model.tree.textOf(key.node)}}`;
      const messageId = command.name === 'subscribe' ? 'channel' : 'key';
      yield { subject: command, messageId, data: { command: command.name.toUpperCase(), key: name } };
    }
  },
});
