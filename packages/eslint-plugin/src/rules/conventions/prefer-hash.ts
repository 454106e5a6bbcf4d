import { editsBefore, lastName, type Node, propertyName, unwrap } from '@redislint/analysis';
import { dependencesOf } from '../../model/dependences.js';
import type { Model } from '../../model/model.js';
import { comesFrom } from '../../model/origins.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

/** The object that a write stores as JSON. Upstash serialises it by itself. */
function documentOf({ tree }: Model, { value, client }: Command): Node | undefined {
  const text = value && tree.definitionOf(value);
  if (text?.type === 'CallExpression' && lastName(text) === 'stringify') return text.arguments[0];
  return client.dialect === 'upstash' ? value : undefined;
}

/** The top-level fields in which a document differs from what was read. An unknown one is undefined. */
function changedFields(model: Model, document: Node, read: Command): (string | undefined)[] {
  const { tree } = model;
  const isWholeReply = (node: Node): boolean => comesFrom(model, node, read, 'picked');
  const edited = editsBefore(tree, unwrap(document)).map(({ field }) => field);
  const copy = tree.definitionOf(document);
  if (copy.type !== 'ObjectExpression') return isWholeReply(document) ? edited : [];
  const [original, ...changes] = copy.properties;
  if (original?.type !== 'SpreadElement' || !isWholeReply(original)) return [];
  const names = changes.map(
    (change) => propertyName(change) ?? (change.type === 'Property' ? tree.textOf(change.key) : undefined),
  );
  return [...edited, ...names];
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
  /** Related: the read. */
  *check(model) {
    for (const write of model.commands) {
      const document = write.traits.overwrites ? documentOf(model, write) : undefined;
      const read = document && dependencesOf(model, write).find(({ guard }) => !guard)?.command;
      if (!read || read.traits.type !== 'string') continue;
      const [field, ...others] = new Set(changedFields(model, document, read));
      if (field === undefined || others.length > 0) continue;
      yield { subject: write, messageId: 'oneField', data: { key: write.key?.pattern ?? '*', field }, related: [read] };
    }
  },
});
