import { contains, isWrite, lastName, type Node, propertyName, type Tree, unwrap } from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import { arrayLiteral, objectLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';
import { fieldKindsOf, type ValueKind, valueKindOf } from './value-kinds.js';

const TAKES_ITEMS = /^([lr]pushx?|sadd|pfadd)$/;

/** The values in an object literal and in those that it spreads, less those that a later one replaces. */
function fieldsOf(tree: Tree, node: Node | undefined): Node[] {
  const object = node && tree.definitionOf(node);
  const parts = object?.type === 'ObjectExpression' ? object.properties : [];
  const entries = parts.flatMap((part): [unknown, Node][] => {
    if (part.type === 'Property') return [[propertyName(part) ?? part, part.value]];
    return [...(objectLiteral(tree, part.argument)?.properties ?? [])];
  });
  return node && isChanged(tree, node) ? [] : [...new Map(entries).values()];
}

/** `record.tags = JSON.stringify(record.tags)` may have put a field right. */
function isChanged(tree: Tree, node: Node): boolean {
  const binding = tree.scopes.bindingOf(unwrap(node));
  return (
    !!binding &&
    tree.scopes.referencesTo(binding).some(({ parent }) => parent.type === 'MemberExpression' && isWrite(parent))
  );
}

/** The kind of a field that a record's type declares, and that the library cannot store. */
function declaredFault({ tree }: Model, { name, args, client }: Command): ValueKind | undefined {
  const record = /^hm?set$/.test(name) && args.length === 2 && args[1];
  const kinds = record && !isChanged(tree, record) ? fieldKindsOf(tree, record) : [];
  return kinds.find((kind) => client.dialect === 'node-redis' || (kind !== 'Date' && kind !== 'boolean'));
}

/** The values that a command stores or sends, with the lists and maps that the library spreads taken apart. */
function valuesOf({ tree }: Model, { name, args, value, script, client, isRaw }: Command): Node[] {
  const items = (node: Node): Node[] => arrayLiteral(tree, node) ?? [node];

  const takesWords = client.dialect === 'ioredis' || isRaw;
  if (value) return [value];
  if (script) return script.args;
  if (/^(s?publish|append)$/.test(name)) return args.slice(1, 2);
  if (/^(lset|hsetnx)$/.test(name)) return args.slice(2, 3);
  if (TAKES_ITEMS.test(name)) return args.slice(1).flatMap(items);
  if (/^(hm?set|mset(nx)?)$/.test(name)) {
    const pairs = args.slice(name.startsWith('h') ? 1 : 0);
    return pairs.length === 1 || objectLiteral(tree, pairs[0])
      ? fieldsOf(tree, pairs[0])
      : pairs.filter((_, index) => index % 2);
  }
  if (name === 'xadd') return takesWords ? args.slice(2).flatMap(items) : fieldsOf(tree, args[2]);
  if (name !== 'zadd') return [];
  const entries = args.slice(1).flatMap(items);
  return takesWords ? entries : entries.flatMap((entry) => objectLiteral(tree, entry)?.properties.get('value') ?? []);
}

function faultOf({ tree }: Model, command: Command, value: Node): ValueKind | undefined {
  const found = valueKindOf(tree, value);
  const isList = /^([lr]pushx?|sadd|pfadd|[xz]add|eval\w*)$/.test(command.name) && value.parent === command.call;
  // Where a list is welcome, parsed JSON may be one.
  if (found === 'parsed' && isList && TAKES_ITEMS.test(command.name)) return undefined;
  const kind = found === 'parsed' ? 'object' : found;
  if (command.client.dialect === 'node-redis') return kind === 'array' && isList ? undefined : kind;
  // ioredis turns a Date or a boolean into usable text, and the items of an array into further arguments.
  if (kind !== 'array') return kind === 'Date' || kind === 'boolean' ? undefined : kind;
  const items = arrayLiteral(tree, value);
  const holdsObjects = !items || items.some((item) => valueKindOf(tree, item) === 'object');
  const isOpen = tree.definitionOf(value).type === 'ArrayExpression' && !items;
  return (holdsObjects && !isOpen) || (value === command.value && items?.length !== 1) ? kind : undefined;
}

function stringify({ tree }: Model, value: Node): InlineFix {
  const { parent } = value;
  const label = parent?.type === 'Property' && parent.shorthand ? `${tree.textOf(value)}: ` : '';
  return {
    safety: 'unsafe',
    description: 'Store the value as JSON; whatever reads it must parse it',
    edits: [{ range: value.range, text: `${label}JSON.stringify(${tree.textOf(value)})` }],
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
    throws: 'node-redis throws a TypeError when {{command}} is given {{kind}} as a value. Pass a string, such as JSON.',
  },
  /** Related: the value. */
  *check(model) {
    for (const command of model.commands) {
      const { dialect } = command.client;
      // node-redis 4 takes options before the arguments.
      if (!dialect || dialect === 'upstash' || lastName(command.args[0] ?? command.call) === 'commandOptions') continue;
      const value = valuesOf(model, command).find((each) => faultOf(model, command, each));
      const kind = value ? faultOf(model, command, value) : declaredFault(model, command);
      if (!kind) continue;
      const text = `the text \`[object ${/Map|Set/.test(kind) ? kind : 'Object'}]\``;
      const isOne =
        kind === 'object' || (kind === 'array' && (value === command.value || value?.parent?.type === 'Property'));
      const canWrap = value && isOne && value.type !== 'SpreadElement' && contains(command.call, value);
      yield {
        subject: command,
        messageId: dialect === 'node-redis' && kind !== 'text' ? 'throws' : 'mangled',
        data: {
          command: command.name.toUpperCase(),
          kind: kind === 'array' ? 'an array' : /text|object/.test(kind) ? 'an object' : `a ${kind}`,
          result: kind === 'array' ? 'separate arguments or plain text' : text,
        },
        related: value && [value],
        fix: canWrap ? stringify(model, value) : undefined,
      };
    }
  },
});
