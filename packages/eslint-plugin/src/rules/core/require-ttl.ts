import { sameKey } from '../../model/keys.js';
import type { Model } from '../../model/model.js';
import type { Command, Key } from '../../model/types.js';
import { hasLiteralText } from '../../redis/patterns.js';
import { closest, contains, lastName, type Node, wordsIn } from '../../syntax/ast.js';
import { canFollow, guardsOf, inputsOf } from '../../syntax/flow.js';
import { defineRule } from '../rule.js';
import { ttlFix } from './ttl-fix.js';

const SETS_A_STRING = /^(set|setnx|mset|msetnx|getset)$/;
const TTL_WORD = /^(ttl|expire|expires|expiry|expiration|touch)$/;
const LASTING_WORD =
  /^(config|configuration|settings?|version|schema|flags?|features?|cursor|checkpoint|watermark|last|heartbeat|maintenance|migrations?)$/;
const LASTING_COMMENT =
  /\b(no|without( an?)?) (ttl|expir\w+)|\b(never|not|n't) (meant to )?expire|\b(permanent(ly)?|persistent|indefinitely|for ?ever)\b|meant to last/i;

/** Whether anything in the function gives the key a TTL, on this path or beside it, or takes it away again. */
function isLookedAfter(model: Model, command: Command, key: Key): boolean {
  const { tree, values } = model;
  const scope = command.host ?? tree.program;
  const isAfter = (call: Node): boolean => call.range[1] > command.call.range[1];
  const byCommand = model.commandsIn(scope).some((other) => {
    if (other === command) return false;
    const isSimilar = other.keys.some(
      (each) => each.pattern === key.pattern || (other.traits.expires && each.pattern === '*'),
    );
    if (other.expiry.kind !== 'none') {
      // A counter or a hash keeps the TTL that it was given before. SET wipes it.
      return isSimilar && (!command.traits.overwrites || isAfter(other.call) || !canFollow(other.call, command.call));
    }
    const isEnded = other.traits.deletes || other.name === 'persist' || !!other.script;
    return isEnded && isAfter(other.call) && other.keys.some((each) => sameKey(each, key));
  });
  return (
    byCommand ||
    tree.all('CallExpression', scope).some((call) => {
      const isTtlHelper =
        isAfter(call) && !model.commandAt(call) && wordsIn(lastName(call)).some((word) => TTL_WORD.test(word));
      return isTtlHelper && call.arguments.some((argument) => sameKey(values.text(argument), key));
    })
  );
}

/** A generic helper stores what its caller names, for as long as its caller says. */
function isPassedThrough({ tree }: Model, { call, host }: Command, key: Key): boolean {
  const isParameter = (node: Node): boolean =>
    [...inputsOf(tree, node)].some(({ kind, scope }) => kind === 'parameter' && contains(scope, host ?? call));
  const dependsOnTtl = guardsOf(call).some(
    (test) => wordsIn(tree.textOf(test)).some((word) => TTL_WORD.test(word)) && isParameter(test),
  );
  return dependsOnTtl || (!hasLiteralText(key.pattern) && isParameter(key.node));
}

function isMeantToLast({ tree }: Model, command: Command, key: Key): boolean {
  const words = wordsIn(key.pattern, key.varies ? undefined : lastName(key.node));
  const isSingleKey = !key.varies && !words.some((word) => word.startsWith('cache'));
  if (isSingleKey && (command.condition === 'NX' || words.some((word) => LASTING_WORD.test(word)))) return true;
  const statement =
    closest(command.call, (node): node is Node => /Statement$|Declaration$/.test(node.type)) ?? command.call;
  const [first, last] = [tree.lines.at(statement.range[0]).line - 2, tree.lines.at(statement.range[1]).line];
  return tree
    .commentsBetween(tree.lines.startOf(Math.max(first, 1)), tree.lines.startOf(last + 1))
    .some(({ value }) => {
      return LASTING_COMMENT.test(value) && !/\b(todo|fixme|bug|bad|wrong|leaks?|missing|should)\b/i.test(value);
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
        if (ttl === 'never' || !(isString || ttl || (model.config.preset ?? 'recommended') !== 'recommended'))
          return false;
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
