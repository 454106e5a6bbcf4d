import { isFunction, type Node } from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import { objectLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';
import { spellSetOptions } from '../../model/spelling.js';
import { timeOf } from '../../model/times.js';
import type { Command, Expiry, OptionFault } from '../../model/types.js';
import { isAmount, writeOptions } from '../../model/write-options.js';
import { defineRule, type Report } from '../../model/old-rule.js';

const EXAMPLES = { ioredis: "'EX', 60, 'NX'", 'node-redis': '{ EX: 60, NX: true }', upstash: '{ ex: 60, nx: true }' };
const OPTION_WORD = /^(EX|PX|EXAT|PXAT|NX|XX|KEEPTTL|GET)$/i;
const TTL_PROPERTY = /^(ttl|expires?(In)?|expiry|expiration(Ttl)?|maxAge)$/i;

/** Commands that people give SET's options to, by how many arguments they really take. */
const ARITY: Record<string, number | undefined> = {
  setnx: 2,
  getset: 2,
  setex: 3,
  psetex: 3,
  incr: 1,
  incrby: 2,
  hset: 2,
  hmset: 2,
  sadd: 2,
  lpush: 2,
  rpush: 2,
};

function hasStrayOptions({ tree, values }: Model, { name, args, traits, client }: Command): boolean {
  const extra = args.slice(ARITY[name] ?? args.length);
  if (!client.library || extra.length === 0) return false;
  // A collection takes any number of values, and `EX` may be one, but hardly the last but one before a number.
  if (traits.type !== 'string' && /^(EX|PX)$/.test(String(values.constant(extra.at(-2))))) {
    return isAmount({ tree, values }, extra.at(-1) as Node);
  }
  const names = [...(objectLiteral(tree, extra.at(-1))?.properties.keys() ?? [])];
  const isOptions = names.length > 0 && names.every((each) => /^(EX|PX|NX|expiration)$/i.test(each));
  if (traits.type !== 'string')
    return isOptions && (name !== 'hset' || args.length !== 3 || !!objectLiteral(tree, args[1]));
  return (
    isOptions || extra.some((each) => OPTION_WORD.test(values.word(each) ?? '') || isAmount({ tree, values }, each))
  );
}

/** The two branches of an argument that is a conditional expression. */
function branchesOf({ tree }: Model, argument: Node): Node[] {
  const choice = tree.definitionOf(argument.type === 'SpreadElement' ? argument.argument : argument);
  return choice.type === 'ConditionalExpression' ? [choice.consequent, choice.alternate] : [];
}

/** ioredis sends `undefined` as an empty word, so `ttl ? 'EX' : undefined` does not leave the option out. */
function hasEmptyWord(model: Model, { name, args, client }: Command): boolean {
  if (name !== 'set' || client.dialect !== 'ioredis') return false;
  const { values } = model;
  return args.slice(2).some((argument) => {
    const words = branchesOf(model, argument).map((each) =>
      values.of(each).kind === 'nothing' ? '' : values.word(each),
    );
    return words.includes('') && words.some((word) => OPTION_WORD.test(word ?? ''));
  });
}

/** A fault in options that are given only sometimes, as in `ttl ? { EX: ttl } : undefined`. */
function optionalFault(model: Model, { name, args, client, isRaw }: Command): OptionFault | undefined {
  if (name !== 'set') return undefined;
  const { tree, values } = model;
  const isEmpty = (node: Node): boolean =>
    values.of(node).kind === 'nothing' || /^(\{\}|\[\])$/.test(tree.textOf(node));
  const given = args.map((argument) => {
    const branches = branchesOf(model, argument);
    return branches.some(isEmpty) ? (branches.find((each) => !isEmpty(each)) ?? argument) : argument;
  });
  return writeOptions(model, name, given, client, isRaw).optionFault;
}

/** The expiry that the author meant, also where an amount stands with no unit. */
function intendedExpiry(model: Model, { expiry, optionFault }: Command): Expiry {
  const amount = optionFault?.node;
  if (expiry.kind !== 'unknown' || !amount || !isAmount(model, amount)) return expiry;
  return { kind: 'set', unit: timeOf(model, amount).unit === 'milliseconds' ? 'PX' : 'EX', amount };
}

function respell(model: Model, command: Command): InlineFix | undefined {
  const { tree, values } = model;
  const options = command.args.slice(2);
  const expiry = intendedExpiry(model, command);
  const amount = expiry.kind === 'set' ? expiry.amount : undefined;
  // Each thing that was written must be accounted for, or the new spelling would drop it.
  const written = options.flatMap((option) => {
    if (option === amount) return [];
    if (option.type !== 'ObjectExpression') return [values.word(option) ?? '?'];
    const literal = objectLiteral(tree, option);
    return [
      ...(literal?.isOpen ? ['?'] : []),
      ...[...(literal?.properties ?? [])].flatMap(([name, value]) => {
        if (value === amount && TTL_PROPERTY.test(name)) return [];
        return value === amount || values.constant(value) !== undefined || name === 'expiration' ? name : '?';
      }),
    ];
  });
  const count = (pattern: RegExp): number => written.filter((word) => pattern.test(word)).length;
  const isUnderstood = written.every((word) => OPTION_WORD.test(word) || /^(expiration|condition)$/.test(word));
  const isAmbiguous = count(/^(EX|PX|KEEPTTL|expiration)/i) > 1 || count(/^(NX|XX|condition)$/i) > 1;
  if (!isUnderstood || isAmbiguous || command.isRaw || OPTION_WORD.test(values.word(amount) ?? '')) return undefined;
  if (amount && isFunction(tree.definitionOf(amount))) return undefined;

  const isOpen = command.condition === 'unknown' && count(/^(NX|XX|condition)$/i) === 0;
  const text = spellSetOptions(tree, command.client, {
    ...command,
    expiry,
    condition: isOpen ? undefined : command.condition,
  });
  const range = [options[0]?.range[0] ?? 0, options.at(-1)?.range[1] ?? 0] as const;
  if (
    !text ||
    tree.commentsBetween(...range).length > 0 ||
    /[()]/.test(tree.text.slice(command.args[1]?.range[1], range[0]))
  )
    return undefined;
  return {
    safety: 'unsafe',
    description: `Write \`${text}\`. The options then take effect.`,
    edits: [{ range, text }],
  };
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
  *check(model): Iterable<Report<'ignored' | 'rejected' | 'emptyWord' | 'stray'>> {
    for (const command of model.commands) {
      const { client, name, traits, isRaw } = command;
      const optionFault = command.optionFault ?? optionalFault(model, command);
      if (optionFault && client.dialect) {
        const library = client.dialect === 'upstash' ? 'Upstash' : String(client.library);
        const data = { library, example: EXAMPLES[isRaw ? 'ioredis' : client.dialect] };
        yield {
          subject: command,
          messageId: optionFault.effect,
          data,
          fix: command.optionFault && respell(model, command),
        };
      } else if (hasEmptyWord(model, command)) {
        yield { subject: command, messageId: 'emptyWord', data: { library: String(client.library) } };
      } else if (hasStrayOptions(model, command)) {
        const advice =
          traits.type === 'string' && name.includes('set') ? 'Use SET.' : 'Send EXPIRE with it in one MULTI.';
        yield { subject: command, messageId: 'stray', data: { command: name.toUpperCase(), advice } };
      }
    }
  },
});
