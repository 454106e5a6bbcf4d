import {
  guardsAlong,
  lastName,
  memoize,
  type Operation,
  PATTERN_WORD,
  type Project,
  type Text,
  wordsIn,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';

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

/** Whether a test on the way, in the function or in a wrapper, asks if the key is a pattern. */
function looksForStar(operation: Operation, fromLevel = 0): boolean {
  return guardsAlong(operation)
    .flatMap(({ test, level }) =>
      level < fromLevel ? [] : [test, ...test.tree.all('Identifier', test.node).map((name) => test.at(name))],
    )
    .some((test) => /\*|(is|has)(Pattern|Glob|Wildcard)/.test(test.tree.textOf(test.tree.definitionOf(test.node))));
}

/** The keys or channel of a command. The variable of a loop over a written list stands for each item. */
function namesOf({ name, args: [first], keys }: Operation): Text[] {
  if (first && (name === 'publish' || name === 'subscribe')) return [first.text()];
  return keys.flatMap((key) => {
    const item = key.expression.definition();
    const loop = item.tree.scopes.bindingOf(item.node)?.identifier.parent.parent?.parent;
    return (
      (loop?.type === 'ForOfStatement' &&
        item
          .at(loop.right)
          .items()
          ?.map((each) => each.text())) ||
      key
    );
  });
}

/** A name that the project also writes to really has a star in it. */
const writtenIn = memoize(({ operations }: Project) => {
  const writes = operations.filter(({ traits, name }) => traits.creates || name === 'publish');
  return new Set(writes.flatMap(namesOf).map(spelled));
});

/** A helper that is handed a `pattern` and deletes it as it is, without a look at whether it is one. */
function isUncheckedPattern(operation: Operation, key: Text): boolean {
  const { node, expression } = key;
  const words = wordsIn(lastName(node));
  if (!operation.traits.deletes || !PATTERN_WORD.test(words.at(-1) ?? '') || words.includes('or')) return false;
  const isHandedIn = expression.definitions().every((each) => /^(Identifier|MemberExpression)$/.test(each.node.type));
  return isHandedIn && !operation.inner && spelled(key) === '${…}' && !looksForStar(operation);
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
  *check({ operations, project }) {
    for (const subject of operations) {
      const { name, script, inScript } = subject;
      // Scripts and SORT take patterns among their keys.
      if (script || name.startsWith('sort')) continue;
      const key = namesOf(subject).find((each) =>
        hasWildcard(each)
          ? !writtenIn(project).has(spelled(each)) && !looksForStar(subject, 1)
          : !inScript && isUncheckedPattern(subject, each),
      );
      if (!key) continue;
      const data = {
        command: name.toUpperCase(),
        key: hasWildcard(key) ? spelled(key) : `\${${key.expression.source}}`,
      };
      yield { subject, messageId: name === 'subscribe' ? 'channel' : 'key', data };
    }
  },
});
