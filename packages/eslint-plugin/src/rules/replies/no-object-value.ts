import {
  contains,
  type Expression,
  fieldKindsOf,
  guardsAlong,
  isMutated,
  lastName,
  type Operation,
  replyStyleOf,
  storedValuesOf,
  STORES_ITEMS,
  type ValueKind,
  valueKindOf,
} from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import { defineRule } from '../rule.js';

/** What a value is where it is written, or where a wrapper's caller gives it. */
function kindOf(value: Expression): ValueKind | undefined {
  const firstInEachCall = value.definitions().filter((each, index, all) => each.frame !== all[index - 1]?.frame);
  return firstInEachCall.map(({ tree, node }) => valueKindOf(tree, node)).find(Boolean);
}

function faultOf(operation: Operation, value: Expression): ValueKind | undefined {
  const { name, args, script, client } = operation;
  const found = kindOf(value);
  const isList = (STORES_ITEMS.test(name) || /^[xz]add$/.test(name) || !!script) && args.includes(value);
  // Where a list is welcome, parsed JSON may be one.
  if (found === 'parsed' && isList && STORES_ITEMS.test(name)) return undefined;
  const kind = found === 'parsed' ? 'object' : found;
  if (replyStyleOf(client).nonStrings === 'refused') return kind === 'array' && isList ? undefined : kind;
  // A Date or a boolean becomes usable text, and the items of an array further arguments.
  if (kind !== 'array') return kind === 'Date' || kind === 'boolean' ? undefined : kind;
  const items = value.items();
  const holdsObjects = items
    ? items.some((item) => kindOf(item) === 'object')
    : value.definition().node.type !== 'ArrayExpression';
  return holdsObjects || (value === operation.value && items?.length !== 1) ? kind : undefined;
}

/** The kind of a field that a record's type declares, and that the library cannot store. */
function declaredFault({ name, args, client }: Operation): ValueKind | undefined {
  const record = /^hm?set$/.test(name) && args.length === 2 && args[1];
  const kinds =
    record && !isMutated(record.definitions())
      ? record.definitions().flatMap(({ tree, node }) => fieldKindsOf(tree, node))
      : [];
  return kinds.find((kind) => replyStyleOf(client).nonStrings === 'refused' || (kind !== 'Date' && kind !== 'boolean'));
}

function stringify({ node: { parent, range }, source }: Expression): InlineFix {
  const label = parent?.type === 'Property' && parent.shorthand ? `${source}: ` : '';
  return {
    safety: 'unsafe',
    description: 'Store the value as JSON; whatever reads it must parse it',
    edits: [{ range, text: `${label}JSON.stringify(${source})` }],
  };
}

export default defineRule({
  name: 'no-object-value',
  description: 'Disallow giving Redis an object where it takes a string',
  severity: 'error',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages: {
    mangled: '{{command}} gets {{kind}} as {{result}}, so its data is lost. Pass a string, such as JSON.',
    throws:
      '{{library}} throws a TypeError when {{command}} is given {{kind}} as a value. Pass a string, such as JSON.',
  },
  /** Related: the value. */
  *check({ operations }) {
    for (const operation of operations) {
      const { client, name, call, args } = operation;
      const { nonStrings = 'serialised' } = replyStyleOf(client);
      // Some versions take options before the arguments.
      if (nonStrings === 'serialised' || operation.inScript || lastName(args[0]?.node ?? call) === 'commandOptions')
        continue;
      const value = storedValuesOf(operation).find((each) => faultOf(operation, each));
      const kind = value ? faultOf(operation, value) : declaredFault(operation);
      // A wrapper may send a value as it is only after asking what it is.
      if (
        !kind ||
        guardsAlong(operation).some(({ test, level }) => level > 0 && /typeof|instanceof|\bis[A-Z]/.test(test.source))
      )
        continue;
      const text = `the text \`[object ${/Map|Set/.test(kind) ? kind : 'Object'}]\``;
      const isOne =
        kind === 'object' ||
        (kind === 'array' && (value === operation.value || value?.node.parent?.type === 'Property'));
      const canWrap = value && isOne && value.node.type !== 'SpreadElement' && contains(call, value.node);
      yield {
        subject: operation,
        messageId: nonStrings === 'refused' && kind !== 'text' ? 'throws' : 'mangled',
        data: {
          command: name.toUpperCase(),
          library: client.library,
          kind: kind === 'array' ? 'an array' : /text|object/.test(kind) ? 'an object' : `a ${kind}`,
          result: kind === 'array' ? 'separate arguments or plain text' : text,
        },
        related: value && [value],
        fix: canWrap ? stringify(value) : undefined,
      };
    }
  },
});
