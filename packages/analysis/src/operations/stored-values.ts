import { STORES_ITEMS } from '../specs/arguments.js';
import { isMutated } from '../values/definitions.js';
import type { Expression } from '../values/expression.js';
import { replyStyleOf } from './replies.js';
import type { Operation } from './types.js';

const itemsIn = (each: Expression): Expression[] => each.items() ?? [each];

/** The values of an object literal, unless an assignment may have replaced one. */
function valuesIn(record: Expression | undefined): Expression[] {
  const { properties } = record?.fields() ?? {};
  if (!record || !properties || isMutated(record.definitions())) return [];
  const literal = record.definition();
  const computed = literal.tree
    .childrenOf(literal.node)
    .flatMap((each) => (each.type === 'Property' && each.computed ? literal.at(each.value) : []));
  return [...properties.values(), ...computed];
}

/** The values that a command stores or sends, with the lists and maps that the library spreads taken apart. */
export function storedValuesOf({ name, args, value, script, client, isRaw }: Operation): Expression[] {
  const takesWords = replyStyleOf(client).takesWords || isRaw;
  if (value) return [value];
  if (script) return script.args;
  if (/^(s?publish|append)$/.test(name)) return args.slice(1, 2);
  if (/^(lset|hsetnx)$/.test(name)) return args.slice(2, 3);
  if (STORES_ITEMS.test(name)) return args.slice(1).flatMap(itemsIn);
  if (/^(hm?set|mset(nx)?)$/.test(name)) {
    const pairs = args.slice(name.startsWith('h') ? 1 : 0);
    return pairs.length === 1 || pairs[0]?.fields() ? valuesIn(pairs[0]) : pairs.filter((_, index) => index % 2);
  }
  if (name === 'xadd') return takesWords ? args.slice(2).flatMap(itemsIn) : valuesIn(args[2]);
  if (name !== 'zadd') return [];
  const entries = args.slice(1).flatMap(itemsIn);
  return takesWords ? entries : entries.flatMap((entry) => entry.fields()?.properties.get('value') ?? []);
}
