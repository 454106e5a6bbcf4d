import {
  ARITY_WITHOUT_OPTIONS,
  contains,
  type Expiry,
  type Expression,
  isAmount,
  isFunction,
  LIBRARIES,
  type Operation,
  type OptionFault,
  SET_OPTIONS_EXAMPLE,
  setStyleOf,
  spellingOf,
  spellSetOptions,
  timeOf,
  writeOptions,
} from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import { defineRule } from '../rule.js';

const OPTION_WORD = /^(EX|PX|EXAT|PXAT|NX|XX|KEEPTTL|GET)$/i;
const TTL_PROPERTY = /^(ttl|expires?(In)?|expiry|expiration(Ttl)?|maxAge)$/i;

function hasStrayOptions({ name, args, traits }: Operation): boolean {
  const extra = args.slice(ARITY_WITHOUT_OPTIONS[name] ?? args.length);
  const last = extra.at(-1);
  if (!last) return false;
  // A collection takes any number of values, and `EX` may be one, but hardly the last but one before a number.
  if (traits.type !== 'string' && /^(EX|PX)$/.test(String(extra.at(-2)?.constant()))) return isAmount(last);
  const names = [...(last.fields()?.properties.keys() ?? [])];
  const isOptions = names.length > 0 && names.every((each) => /^(EX|PX|NX|expiration)$/i.test(each));
  if (traits.type !== 'string') return isOptions && (name !== 'hset' || args.length !== 3 || !!args[1]?.fields());
  return isOptions || extra.some((each) => OPTION_WORD.test(each.word() ?? '') || isAmount(each));
}

/** The two branches of an argument that is a conditional expression. */
function branchesOf(argument: Expression): Expression[] {
  const { node } = argument;
  const choice = (node.type === 'SpreadElement' ? argument.at(node.argument) : argument).definition();
  return choice.node.type === 'ConditionalExpression'
    ? [choice.at(choice.node.consequent), choice.at(choice.node.alternate)]
    : [];
}

/** Where `undefined` is sent as an empty word, `ttl ? 'EX' : undefined` does not leave the option out. */
function hasEmptyWord({ name, args, client, inScript }: Operation): boolean {
  if (name !== 'set' || inScript || !spellingOf(client).sendsEmptyWords) return false;
  return args.slice(2).some((argument) => {
    const words = branchesOf(argument).map((each) => (each.value().kind === 'nothing' ? '' : each.word()));
    return words.includes('') && words.some((word) => OPTION_WORD.test(word ?? ''));
  });
}

/** A fault in options that are given only sometimes, as in `ttl ? { EX: ttl } : undefined`. */
function optionalFault({ name, args, client, isRaw }: Operation): OptionFault | undefined {
  if (name !== 'set') return undefined;
  const isEmpty = (branch: Expression): boolean =>
    branch.value().kind === 'nothing' || /^(\{\}|\[\])$/.test(branch.source);
  const given = args.map((argument, index) => {
    const branches = index > 1 ? branchesOf(argument) : [];
    return (branches.some(isEmpty) && branches.find((each) => !isEmpty(each))) || argument;
  });
  return writeOptions(name, given, client, isRaw).optionFault;
}

/** The expiry that the author meant, also where an amount stands with no unit. */
function intendedExpiry({ expiry, optionFault }: Operation): Expiry {
  const amount = optionFault?.at;
  if (expiry.kind !== 'unknown' || !amount || !isAmount(amount)) return expiry;
  return { kind: 'set', unit: timeOf(amount).unit === 'milliseconds' ? 'PX' : 'EX', amount };
}

function respell(operation: Operation): InlineFix | undefined {
  const { args, client, condition, isRaw, sent } = operation;
  const [{ tree }, options, expiry] = [sent, args.slice(2), intendedExpiry(operation)];
  const amount = expiry.kind === 'set' ? expiry.amount : undefined;
  if (isRaw || args.some((each) => each.tree !== tree || !contains(sent.node, each.node))) return undefined;
  if (amount && (OPTION_WORD.test(amount.word() ?? '') || isFunction(amount.definition().node))) return undefined;
  if (amount && (amount.tree !== tree || !contains(sent.node, amount.node))) return undefined;
  // Each thing that was written must be accounted for, or the new spelling would drop it.
  const written = options.flatMap((option) => {
    const fields = option.node.type === 'ObjectExpression' && option.fields();
    if (!fields) return option.node === amount?.node ? [] : (option.word() ?? '?');
    const names = [...fields.properties].flatMap(([name, value]) => {
      if (value.node === amount?.node) return TTL_PROPERTY.test(name) ? [] : name;
      return value.constant() !== undefined || name === 'expiration' ? name : '?';
    });
    return fields.isOpen ? '?' : names;
  });
  const count = (pattern: RegExp): number => written.filter((word) => pattern.test(word)).length;
  const conditions = count(/^(NX|XX|condition)$/i);
  const isUnderstood = written.every((word) => OPTION_WORD.test(word) || /^(expiration|condition)$/.test(word));
  if (!isUnderstood || count(/^(EX|PX|KEEPTTL|expiration)/i) > 1 || conditions > 1) return undefined;

  const text = spellSetOptions(tree, client, {
    ...operation,
    expiry,
    condition: conditions > 0 ? condition : undefined,
  });
  const range = [options[0]?.node.range[0] ?? 0, options.at(-1)?.node.range[1] ?? 0] as const;
  const isBracketed = /[()]/.test(tree.text.slice(args[1]?.node.range[1], range[0]));
  if (!text || isBracketed || tree.commentsBetween(...range).length > 0) return undefined;
  const description = `Write \`${text}\`. The options then take effect.`;
  return { safety: 'unsafe', description, edits: [{ range, text }] };
}

export default defineRule({
  name: 'valid-set-options',
  description: "Require SET's options in the spelling that the library reads",
  severity: 'error',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages: {
    ignored:
      '{{library}} ignores options spelled like this and sends a plain SET: the key gets no TTL, and NX always succeeds. Write them as `{{example}}`.',
    rejected: 'With these options the SET fails every time. {{library}} takes them as `{{example}}`.',
    emptyWord:
      '{{library}} sends a missing option as an empty word, and the SET then fails. Spread a list of options, or make two calls.',
    stray: "{{command}} does not take SET's options: they are dropped, stored as data or refused. {{advice}}",
  },
  *check({ operations }) {
    for (const subject of operations) {
      const { client, name, traits, isRaw, optionFault } = subject;
      const style = setStyleOf(client) ?? (client.library && LIBRARIES[client.library].setOptions);
      if (!style) continue;
      const [fault, library] = [optionFault ?? optionalFault(subject), spellingOf(client).title ?? client.library];
      if (fault) {
        const data = { library, example: SET_OPTIONS_EXAMPLE[isRaw ? 'words' : style] };
        yield { subject, messageId: fault.effect, data, fix: optionFault && respell(subject) };
      } else if (hasEmptyWord(subject)) {
        yield { subject, messageId: 'emptyWord', data: { library } };
      } else if (hasStrayOptions(subject)) {
        const isSet = traits.type === 'string' && name.includes('set');
        const advice = isSet ? 'Use SET.' : 'Send EXPIRE with it in one MULTI.';
        yield { subject, messageId: 'stray', data: { command: name.toUpperCase(), advice } };
      }
    }
  },
});
