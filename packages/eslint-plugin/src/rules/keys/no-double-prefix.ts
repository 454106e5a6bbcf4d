import { functionsAround, keyPrefixOf, lastName, memoize } from '@redislint/analysis';
import { hasHiddenPrefix } from '../../model/key-shapes.js';
import type { Model } from '../../model/model.js';
import { listingBehind } from '../../model/origins.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

/** Code that asks a client for its prefix, to build the pattern, expects there to be one. */
const askingForPrefix = memoize(({ tree }: Model) => {
  const members = tree.all('MemberExpression');
  return functionsAround(
    members.filter((each) => lastName(each) === 'keyPrefix' && lastName(each.object) === 'options'),
  );
});

function isPrefixed(model: Model, { client, host }: Command): boolean {
  const prefix = keyPrefixOf(client);
  return prefix === undefined ? hasHiddenPrefix(client) || askingForPrefix(model).has(host) : prefix !== '';
}

export default defineRule({
  name: 'no-double-prefix',
  description: 'Disallow passing scanned names back to a client that has a keyPrefix',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    twice:
      'The names from {{scan}} already start with the `keyPrefix`, and the client adds it again, so this {{command}} misses every key. Cut the prefix off each name first.',
  },
  /** Related: the KEYS or SCAN command. */
  *check(model) {
    if (!model.commands.some(({ name }) => name === 'keys' || name === 'scan')) return;
    for (const command of model.commands) {
      const scan = command.keys.map(({ node }) => listingBehind(model, node)).find(Boolean);
      if (!scan || !isPrefixed(model, command)) continue;
      // Names from a client with no prefix may be on their way into the prefixed space.
      if (!command.traits.deletes && !isPrefixed(model, scan)) continue;
      const data = { scan: scan.name.toUpperCase(), command: command.name.toUpperCase() };
      yield { subject: command, messageId: 'twice', data, related: [scan] };
    }
  },
});
