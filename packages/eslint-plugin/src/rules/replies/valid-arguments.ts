import {
  ABSENT,
  ALL_KEYS,
  contains,
  enclosingFunction,
  type Expression,
  fetchesAll,
  FEWEST_ARGUMENTS,
  guardsAlong,
  guardsOf,
  HAS_TWO_WORDS,
  isFromRequestBody,
  isNumber,
  isOptional,
  lastName,
  listOriginOf,
  type Model,
  NEEDS_TEXT,
  type Node,
  type Operation,
  propertyName,
  replyStyleOf,
  rootOf,
  storedValuesOf,
  TAKES_PLAIN_ITEMS,
} from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import { isStrict } from '../../config/policy.js';
import { defineRule, type Report } from '../rule.js';

const messages = {
  tooFew: '{{command}} needs at least {{count}}, so this call always fails. Pass what is missing.',
  noValue: 'A field of this {{command}} has no value, so the call always fails. Pass fields and values in pairs.',
  undefinedValue:
    '{{command}} is given `undefined`, which {{library}} {{effect}}. Pass a value, or leave the call out.',
  optionalField:
    '`{{value}}` is optional, and {{library}} throws a TypeError for a field that is `undefined`. Give it a default, or leave the field out when it is missing.',
  numberForText: '{{library}} throws a TypeError for a number where {{command}} takes text. Pass `String(…)` of it.',
  extraItems:
    '{{library}} sends only the first item to {{command}}, and drops the others in silence. Pass them as one array.',
  listAsItem: '{{library}} sends an array to {{command}} as one item, in JSON. Spread it.',
  foreignScript:
    "These are another library's arguments for {{command}}, so the script does not get them. With {{library}}, pass {{shape}}.",
  foreignEntry: '{{library}} finds no score and member in these arguments, so this ZADD fails. Pass {{shape}}.',
  noSuchMethod:
    '{{library}} has no method `{{method}}`, so this throws a TypeError. It spells commands in {{spelling}}.',
  unboundedSpread:
    'Nothing limits the length of this list, and spreading more than about 100,000 items overflows the stack. Pass the array itself, or send it in slices.',
};
type Fault = Omit<Report<keyof typeof messages>, 'subject'> | undefined;

const SCRIPT_SHAPES = {
  counted: 'the number of keys, the keys and the arguments',
  object: '`{ keys, arguments }`',
  list: 'an array of keys and one of arguments',
};
const UNDEFINED_EFFECTS = {
  stringified: 'sends as an empty string',
  refused: 'refuses with a TypeError',
  serialised: 'sends as null',
};

/** The letters that the server takes in a number: an exponent, hexadecimal digits and infinity. */
const MAY_BE_SCORE = /^[-+]?([\d.*]+e[-+\d*]+|0x[\da-f.*]+|\*?inf(inity)?\*)$/i;

const isSpread = ({ node }: Expression): boolean => node.type === 'SpreadElement';
const isOneValue = (each: Expression): boolean => /^(constant|text)$/.test(each.value().kind) && !isSpread(each);

function missing({ name, args, client, isRaw }: Operation): Fault {
  const [, count = 0] = FEWEST_ARGUMENTS.find(([names]) => names.test(name)) ?? [];
  // An array in last place may hold the rest.
  const last = args.at(-1);
  const mayHoldMore =
    args.some(isSpread) ||
    (!!last &&
      (replyStyleOf(client).takesWords || isRaw) &&
      !isOneValue(last) &&
      !/key|id$/i.test(lastName(last.node) ?? ''));
  if (args.length < count && !mayHoldMore)
    return { messageId: 'tooFew', data: { count: count === 1 ? '1 argument' : `${count} arguments` } };
  const hasOddPair =
    /^hm?set$/.test(name) &&
    args.length % 2 === 0 &&
    !!last &&
    isOneValue(last) &&
    args.slice(1).every((each, at) => (at % 2 ? !isSpread(each) && !each.items() : isOneValue(each)));
  return hasOddPair ? { messageId: 'noValue' } : undefined;
}

function wrongValue(operation: Operation): Fault {
  const { name, args, keys, client, script, isRaw } = operation;
  const { nonStrings } = replyStyleOf(client);
  const absent = [...keys.map((key) => key.expression), ...storedValuesOf(operation)].find(
    (each) => each.node.type === 'Identifier' && (each.source === 'undefined' || each.value() === ABSENT),
  );
  // A wrapper may look at what it is given, and a script may take an empty argument for none.
  const isSent =
    absent && !(script && nonStrings !== 'refused') && guardsAlong(operation).every(({ level }) => level === 0);
  if (nonStrings && isSent)
    return { messageId: 'undefinedValue', data: { effect: UNDEFINED_EFFECTS[nonStrings] }, related: [absent] };
  if (nonStrings !== 'refused') return undefined;
  const [, first = 0, last = -1] = NEEDS_TEXT.find(([names]) => names.test(name)) ?? [];
  const texts = isRaw ? args : (script?.args ?? args.slice(first, last + 1).flatMap((each) => each.items() ?? each));
  const number = guardsAlong(operation).every(({ level }) => level === 0) ? texts.find(isNumber) : undefined;
  return number && { messageId: 'numberForText', related: [number] };
}

/** An optional value that goes into a hash as it is, in a function that does nothing else with it that could rule `undefined` out. */
function optionalField(operation: Operation): Fault {
  const { name, client, inner, call } = operation;
  const fn = enclosingFunction(call);
  if (name !== 'hset' || inner || !fn || replyStyleOf(client).nonStrings !== 'refused') return undefined;
  const value = storedValuesOf(operation).find(({ node, tree }) => {
    const binding = contains(call, node) && isOptional(tree, node) && tree.scopes.bindingOf(rootOf(node));
    const isOtherField = ({ parent }: Node): boolean =>
      node.type === 'MemberExpression' &&
      parent?.type === 'MemberExpression' &&
      !contains(parent, node) &&
      !parent.computed &&
      propertyName(parent) !== propertyName(node);
    return (
      binding &&
      binding.kind === 'parameter' &&
      !/^TS/.test(node.parent?.type ?? '') &&
      guardsOf(call, fn).length === 0 &&
      tree.scopes.writesTo(binding).length === 0 &&
      tree.scopes
        .referencesTo(binding)
        .every((use) => use.range[0] > call.range[1] || contains(node, use) || isOtherField(use))
    );
  });
  return value && { messageId: 'optionalField', data: { value: value.source }, related: [value] };
}

/** Whether the first item of a list shows, by its text or its name, that it is no count. */
function startsWithKey(list: Expression): boolean {
  const [first] = list.node.type === 'ArrayExpression' ? list.node.elements : [];
  if (!first) return true;
  const item = list.at(first.type === 'SpreadElement' ? first.argument : first);
  const name = first.type === 'SpreadElement' ? /keys$/i : /key$/i;
  return !isNumber(item) && (/[^\d*]/.test(item.text().pattern) || name.test(lastName(item.node) ?? ''));
}

function wrongShape({ name, args, client, method, isRaw, script }: Operation): Fault {
  const { takesItemsAs, scriptKeys, methodCase } = isRaw ? {} : replyStyleOf(client);
  const isMisspelled =
    methodCase === 'camel'
      ? method === name && HAS_TWO_WORDS.test(name)
      : method !== name && method.toLowerCase() === name;
  if (methodCase && isMisspelled)
    return { messageId: 'noSuchMethod', data: { method, spelling: `${methodCase} case` } };
  const items = TAKES_PLAIN_ITEMS.test(name) ? args.slice(ALL_KEYS.has(name) ? 0 : 1) : [];
  if (takesItemsAs === 'array' && (items.length > 1 || items.some(isSpread))) return { messageId: 'extraItems' };
  const list =
    items.length === 1 &&
    ALL_KEYS.has(name) &&
    items.find((each) => !isSpread(each) && each.definition().node.type === 'ArrayExpression');
  if (takesItemsAs === 'spread' && list) return { messageId: 'listAsItem' };
  const given = script && method.toLowerCase().startsWith('eval') ? args[1] : undefined;
  const options = given?.fields()?.properties;
  // A library that flattens arrays is content with one that starts with the count.
  const isKeyList =
    given?.node.type === 'ArrayExpression' &&
    args[2]?.node.type === 'ArrayExpression' &&
    (scriptKeys !== 'counted' || startsWithKey(given));
  const shape = options ? 'object' : isKeyList ? 'list' : given?.number() === undefined ? undefined : 'counted';
  const isForeign =
    scriptKeys && shape && (shape !== scriptKeys ? !(shape === 'counted' && args.length === 2) : options?.has('args'));
  return isForeign ? { messageId: 'foreignScript', data: { shape: SCRIPT_SHAPES[scriptKeys] } } : undefined;
}

function wrongEntry({ name, args: [, first, second], client, isRaw }: Operation): Fault {
  const { memberProperty, takesWords } = replyStyleOf(client);
  if (name !== 'zadd' || isRaw || !first) return undefined;
  if (takesWords) {
    const { pattern } = first.text();
    const isSwapped = /[a-z]\W?\*/i.test(pattern) && !MAY_BE_SCORE.test(pattern) && !!second && isNumber(second);
    return isSwapped ? { messageId: 'foreignEntry', data: { shape: 'the score and then the member' } } : undefined;
  }
  const entry = first.fields();
  const isForeign = entry
    ? !entry.isOpen && entry.properties.has('score') && !entry.properties.has(memberProperty ?? '')
    : isNumber(first);
  return memberProperty && isForeign
    ? { messageId: 'foreignEntry', data: { shape: `\`{ score, ${memberProperty} }\`` } }
    : undefined;
}

function unboundedSpread({ project }: Model, { args, inner }: Operation, config: Config): Fault {
  const spread = args.find(isSpread);
  if (inner || spread?.node.type !== 'SpreadElement') return undefined;
  const { alike } = listOriginOf(project, spread.at(spread.node.argument));
  const read = project.operationSentBy(alike.at(-1));
  const isUnbounded = alike.some(isFromRequestBody) || (isStrict(config) && !!read && fetchesAll(read));
  const isLimited = (): boolean =>
    alike.some(({ node }) => /^(slice|splice)$/.test(lastName(node) ?? '')) ||
    guardsOf(spread.node).some((test) => /length\s*[<>]=?\s*(?![01]\b)\w/.test(spread.at(test).source));
  return isUnbounded && !isLimited() ? { messageId: 'unboundedSpread', related: [spread] } : undefined;
}

export default defineRule({
  name: 'valid-arguments',
  description: 'Disallow calls that the server or the client refuses, or sends as something else',
  severity: 'warn',
  preset: 'recommended',
  messages,
  /** Related: the argument at fault. */
  *check(model, config) {
    for (const operation of model.operations) {
      const { client, name, inScript, args } = operation;
      // Some versions take options before the arguments.
      if (
        inScript ||
        !client.library ||
        client.mayDiffer ||
        lastName(args[0]?.node ?? operation.call) === 'commandOptions'
      )
        continue;
      const fault =
        wrongShape(operation) ??
        wrongEntry(operation) ??
        missing(operation) ??
        wrongValue(operation) ??
        optionalField(operation) ??
        unboundedSpread(model, operation, config);
      if (fault)
        yield {
          subject: operation,
          ...fault,
          data: { command: name.toUpperCase(), library: client.library, ...fault.data },
        };
    }
  },
});
