import { functionCalled, lastName, type Node, receiverOf, unwrap } from '@redislint/analysis';
import { type Model } from '@redislint/eslint-plugin/internal';

/** A `collection` is a Set, a Map, or an array whose type may be `any`. What is `lazy` runs code for each item, as a generator does. */
export type ItemsKind = 'array' | 'collection' | 'lazy' | 'unknown';

const ARRAY_METHOD = /^(map|filter|flatMap|flat|split|slice|concat|sort|toSorted|reverse)$/;
const ARRAY_REPLY = /^(keys|smembers|lrange|hkeys|hvals|mget|z(rev)?range(byscore|bylex)?|sinter|sunion|sdiff)$/;

function kindOfType(type: string): ItemsKind {
  if (/^(Iterable|Iterator|Generator)/.test(type)) return 'lazy';
  if (/^(Readonly)?(Set|Map)<[^|]*>$/.test(type)) return 'collection';
  return /^((Readonly)?Array<[^|]*>|([^|]*|\(.*\)|\{.*\})\[\])$/s.test(type) ? 'array' : 'unknown';
}

/** What a loop goes over, as far as this file shows. */
export function kindOf(model: Model, items: Node): ItemsKind {
  const { tree } = model;
  const annotation = tree.scopes.bindingOf(unwrap(items))?.identifier.typeAnnotation;
  if (annotation) return kindOfType(tree.textOf(annotation.typeAnnotation));
  const source = tree.definitionOf(items);
  if (source.type === 'ArrayExpression') return 'array';
  if (source.type === 'AwaitExpression') return kindOf(model, source.argument);
  if (source.type === 'NewExpression') return /^(Set|Map)$/.test(lastName(source) ?? '') ? 'collection' : 'unknown';
  if (source.type !== 'CallExpression') return 'unknown';
  const command = model.commandAt(source);
  if (command) return ARRAY_REPLY.test(command.name) ? 'array' : 'unknown';
  if (/^(Object\.(keys|values|entries)|Array\.(from|of))$/.test(tree.textOf(source.callee))) return 'array';

  const receiver = receiverOf(source);
  const kind = receiver && kindOf(model, receiver);
  if (kind && ARRAY_METHOD.test(lastName(source) ?? ''))
    return kind !== 'unknown' ? kind : /\.[cm]?jsx?$/.test(tree.file) ? 'array' : 'collection';
  if (kind && /^(keys|values|entries)$/.test(lastName(source) ?? '')) return kind === 'array' ? 'collection' : kind;
  const fn = functionCalled(tree, source);
  if (fn?.generator) return 'lazy';
  const type = fn?.returnType && tree.textOf(fn.returnType.typeAnnotation);
  return type ? kindOfType(type.replace(/^Promise<(.*)>$/s, '$1')) : 'unknown';
}
