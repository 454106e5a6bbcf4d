import path from 'node:path';
import {
  appendTo,
  closest,
  contains,
  guardsOf,
  hasLiteralText,
  hasWord,
  inputsOf,
  lastName,
  mayPrecede,
  memoize,
  type Node,
  wordsIn,
} from '@redislint/analysis';
import { sameKey } from '../../model/keys.js';
import type { Model } from '../../model/model.js';
import type { Command, Key } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';
import { ttlFix } from './ttl-fix.js';

const SETS_A_STRING = /^(set|setnx|mset|msetnx|getset)$/;
const TTL_WORD = /^(ttl|expire|expires|expiry|expiration|touch)$/;
const LASTING_WORD =
  /^(config|configuration|settings?|system|state|version|schema|flags?|features?|enabled|cursor|checkpoint|watermark|last|heartbeat|maintenance)$/;
// "No TTL" alone may just as well describe the bug.
const LASTING_COMMENT =
  /\bpermanent\b|meant to (last|stay|persist)|(must|should) (never|not) expire|^(?=[^]*\b(ttl|expir))[^]*(on purpose|by design|intentional|deliberate)/i;

const hasTtlWord = (text: string | undefined): boolean => hasWord([text], TTL_WORD);

/** What can end a key's life in a function or file: commands by key pattern, and calls to helpers named for TTLs. */
const endingsIn = memoize((model: Model) =>
  memoize((scope: Node) => {
    const byPattern = new Map<string, Command[]>();
    for (const command of model.commandsIn(scope)) {
      const { expiry, traits, name, script, keys } = command;
      if (expiry.kind === 'none' && !traits.deletes && name !== 'persist' && !script) continue;
      for (const { pattern } of keys) appendTo(byPattern, pattern, command);
    }
    const calls = model.tree.all('CallExpression', scope);
    return { byPattern, helpers: calls.filter((call) => !model.commandAt(call) && hasTtlWord(lastName(call))) };
  }),
);

/** Whether anything in the function gives the key a TTL, on this path or beside it, or takes it away again. */
function isLookedAfter(model: Model, { call, host, traits }: Command, key: Key): boolean {
  const { byPattern, helpers } = endingsIn(model)(host ?? model.tree.program);
  const isAfter = (other: Node): boolean => other.range[1] > call.range[1];
  const ends = (other: Command): boolean => {
    if (other.expiry.kind === 'none') return isAfter(other.call) && other.keys.some((each) => sameKey(each, key));
    // A counter or a hash keeps the TTL that it was given before. SET wipes it.
    return !traits.overwrites || !mayPrecede(other.call, call);
  };
  return (
    !!byPattern.get(key.pattern)?.some(ends) ||
    !!byPattern.get('*')?.some((other) => other.traits.expires && ends(other)) ||
    helpers.some((helper) => isAfter(helper) && helper.arguments.some((each) => sameKey(model.values.text(each), key)))
  );
}

/** A generic helper stores what its caller names, for as long as its caller says. */
function isPassedThrough(model: Model, command: Command, key: Key): boolean {
  const { tree } = model;
  const { call, host } = command;
  const isParameter = (node: Node): boolean =>
    [...inputsOf(tree, node)].some(({ kind, scope }) => kind === 'parameter' && contains(scope, host ?? call));
  const dependsOnTtl = guardsOf(call).some((test) => hasTtlWord(tree.textOf(test)) && isParameter(test));
  // A function that fills the key after a miss has itself decided to cache.
  const fillsCache = model
    .siblingsOn(command, key)
    .some((other) => other.name === 'get' && mayPrecede(other.call, call));
  return dependsOnTtl || (!hasLiteralText(key.pattern) && isParameter(key.node) && !fillsCache);
}

function isMeantToLast({ tree, values }: Model, command: Command, key: Key): boolean {
  const words = wordsIn(key.pattern, key.varies ? undefined : lastName(key.node));
  const isSingleKey = !key.varies && !words.some((word) => word.startsWith('cache'));
  const stored = command.value?.type === 'ConditionalExpression' ? command.value.consequent : command.value;
  const isSwitch = /^(true|false|on|off)$/.test(String(values.constant(stored)));
  if (isSingleKey && (command.condition === 'NX' || isSwitch || words.some((word) => LASTING_WORD.test(word))))
    return true;
  // A migration moves lasting data, and its markers must outlive it.
  if (hasWord([key.pattern, path.basename(tree.file)], /^migrat(e|ed|ions?)$/)) return true;
  const statement =
    closest(command.call, (node): node is Node => /Statement$|Declaration$/.test(node.type)) ?? command.call;
  const [first, last] = [tree.lines.at(statement.range[0]).line - 2, tree.lines.at(statement.range[1]).line];
  return tree
    .commentsBetween(tree.lines.startOf(Math.max(first, 1)), tree.lines.startOf(last + 1))
    .some(({ value }) => {
      return LASTING_COMMENT.test(value.slice(0, 1000)) && !/\b(todo|fixme|bug)\b/i.test(value);
    });
}

export default defineRule({
  name: 'require-ttl',
  description: 'Require an expiry on keys that are not meant to last',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['safe', 'unsafe'],
  yieldsTo: ['valid-set-options', 'atomic-expire', 'require-lock-ttl', 'no-unbounded-collection'],
  messages: {
    noExpiry:
      '{{command}} leaves `{{key}}` with no expiry, so it stays in memory until something deletes it. Give it a TTL, or declare it `"ttl": "never"`.',
  },
  *check(model) {
    for (const command of model.commands) {
      if (!command.traits.creates || command.expiry.kind !== 'none') continue;
      const key = command.keys.find((each) => {
        const ttl = model.policyOf(command, each)?.ttl;
        const isString = SETS_A_STRING.test(command.name);
        if (ttl === 'never' || !(isString || ttl || model.isStrict)) return false;
        // A collection is often made in one function and given its TTL in another.
        if (!isString && model.commandsOn(each).some(({ expiry }) => expiry.kind !== 'none')) return false;
        if (isLookedAfter(model, command, each) || isPassedThrough(model, command, each)) return false;
        return ttl !== undefined || !isMeantToLast(model, command, each);
      });
      if (key)
        yield {
          subject: command,
          messageId: 'noExpiry',
          data: { command: command.name.toUpperCase(), key: key.pattern },
          fix: ttlFix(model, command, key),
        };
    }
  },
});
