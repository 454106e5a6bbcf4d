import {
  editsBefore,
  type Expression,
  lastName,
  type Operation,
  type Project,
  propertyName,
  sameKey,
  spellingOf,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';

/** The object that a write stores as JSON. */
function documentOf({ value, client }: Operation): Expression | undefined {
  const text = value?.definition();
  if (text?.node.type === 'CallExpression' && lastName(text.node) === 'stringify') return text.args[0];
  return spellingOf(client).serializes ? value : undefined;
}

/** The read of the written key whose whole reply a value is. */
function readBehind(project: Project, value: Expression, write: Operation): Operation | undefined {
  return project
    .originsOf(value)
    .find(
      ({ operation, changes }) =>
        operation?.traits.type === 'string' && sameKey(operation.key, write.key) && !changes.includes('picked'),
    )?.operation;
}

/** The value that a document starts from, and the top-level fields that it changes. An unknown one is undefined. */
function changesIn(document: Expression): [original?: Expression, ...fields: (string | undefined)[]] {
  const edited = document.definitions().flatMap(({ tree, node }) => editsBefore(tree, node).map(({ field }) => field));
  const copy = document.definition();
  if (copy.node.type !== 'ObjectExpression') return [document, ...edited];
  const [original, ...changes] = copy.node.properties;
  const names = changes.map(
    (change) => propertyName(change) ?? (change.type === 'Property' ? copy.tree.textOf(change.key) : undefined),
  );
  return original?.type === 'SpreadElement' ? [copy.at(original), ...edited, ...names] : [];
}

export default defineRule({
  name: 'prefer-hash',
  description: 'Enforce a hash for a record whose fields change one at a time',
  severity: 'warn',
  preset: 'strict',
  yieldsTo: ['require-lock-owner', 'no-check-then-act'],
  messages: {
    oneField:
      'All of `{{key}}` is read, parsed and written back to change `{{field}}`. Keep it in a hash, where HSET or HINCRBY changes one field in one atomic step.',
  },
  *check({ operations, project }) {
    for (const write of operations) {
      const document = write.traits.overwrites ? documentOf(write) : undefined;
      const [original, ...fields] = document ? changesIn(document) : [];
      const [field, ...others] = new Set(fields);
      const read = original && field !== undefined && others.length === 0 && readBehind(project, original, write);
      if (read) yield { subject: write, messageId: 'oneField', data: { key: write.key, field }, related: [read] };
    }
  },
});
