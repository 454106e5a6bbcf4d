import {
  functionsAround,
  hasHiddenPrefix,
  keyPrefixOf,
  lastName,
  listingBehind,
  memoize,
  type Operation,
  type Tree,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';

/** Code that asks a client for its prefix, to build the pattern, expects there to be one. */
const askingForPrefix = memoize((tree: Tree) => {
  const members = tree.all('MemberExpression');
  return functionsAround(
    members.filter((each) => lastName(each) === 'keyPrefix' && lastName(each.object) === 'options'),
  );
});

function isPrefixed({ client, host, via: [{ tree }] }: Operation): boolean {
  const prefix = keyPrefixOf(client);
  return prefix === undefined ? hasHiddenPrefix(client) || askingForPrefix(tree).has(host) : prefix !== '';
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
  *check({ operations, project }) {
    for (const subject of operations) {
      const { keys, traits, name, library, inScript } = subject;
      const lists = library || inScript ? [] : keys.filter(({ pattern }) => pattern === '*');
      if (lists.length === 0 || !isPrefixed(subject)) continue;
      const scan = lists.map(({ expression }) => listingBehind(project, expression)).find(Boolean);
      // Names from a client with no prefix may be on their way into the prefixed space.
      if (!scan || (!traits.deletes && !isPrefixed(scan))) continue;
      const data = { scan: scan.name.toUpperCase(), command: name.toUpperCase() };
      yield { subject, messageId: 'twice', data, related: [scan] };
    }
  },
});
