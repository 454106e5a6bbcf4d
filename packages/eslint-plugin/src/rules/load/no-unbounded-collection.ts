import { groupBy } from '../../collections.js';
import { keyEscapes, keyIdentity } from '../../model/key-escapes.js';
import { arrayLiteral, objectLiteral } from '../../model/literals.js';
import { loopAround } from '../../model/loops.js';
import type { Model } from '../../model/model.js';
import { optionOf } from '../../model/spelling.js';
import type { Command, Key } from '../../model/types.js';
import { hasLiteralText } from '../../redis/patterns.js';
import { closest, isClass, lastName, nameOf, wordsIn } from '../../syntax/ast.js';
import { inputsOf } from '../../syntax/flow.js';
import { defineRule } from '../rule.js';

const SHRINKS = /^(ltrim|lrem|xtrim|xdel\w*|xackdel|zrem\w*|rename(nx)?)$/;
const SHRINKS_IN_LUA = /['"](ltrim|xtrim|xdel|zrem\w*|[lr]pop|zpopm\w+|p?expire)['"]/i;
const QUEUE_WORD =
  /^(queues?|queued|enqueue|jobs?|tasks?|pending|outbox|buffer|staging|delayed|scheduled?|retry|work|todo)$/;
const LOG_WORD =
  /^(logs?|logger|history|audit|recent|latest|feed|timeline|activity|activities|trail|journal|dlq|dead|errors|metrics|samples|chat|transcript)$/;
const TIME = /\bDate\.now\(|new Date\(\)|^(\w+\.)?(now\w*|ts|time|timestamp\w*|expires\w*)$/i;

const WAY_OUT: Record<string, string> = {
  list: 'Follow the push with LTRIM, or give the key a TTL.',
  stream: 'Add MAXLEN ~ or MINID ~ to the XADD: acknowledging an entry does not remove it.',
  'sorted set': 'Remove old members with ZREMRANGEBYSCORE, or give the key a TTL.',
};

function isScoredByTime({ tree, values }: Model, { args }: Command): boolean {
  const entries = args.slice(1).flatMap((each) => arrayLiteral(tree, each) ?? each);
  const scores = entries.flatMap((each) => objectLiteral(tree, each)?.properties.get('score') ?? []);
  const score = scores[0] ?? entries.find((each) => values.word(each) === undefined);
  return !!score && [score, tree.definitionOf(score)].some((each) => TIME.test(tree.textOf(each)));
}

function hasCap(model: Model, command: Command): boolean {
  const { args, isRaw, client } = command;
  const id = args.findIndex((each) => model.values.constant(each) === '*');
  // ioredis takes options as words before the id, and the others as an object after the entry.
  const hasWords = isRaw || client.dialect === 'ioredis' || (!client.dialect && !objectLiteral(model.tree, args[3]));
  const options = hasWords ? args.slice(0, id === -1 ? undefined : id) : args.slice(3);
  if (!hasWords && options.some((each) => !objectLiteral(model.tree, each))) return true;
  return !!optionOf(model, { ...command, args: options }, /^(MAXLEN|MINID|TRIM)$/);
}

function shrinks({ name, traits }: Command): boolean {
  return traits.pops || traits.deletes || traits.expires || traits.runsScript || SHRINKS.test(name);
}

/** Another file may drain a queue, and usually does so with a list that its own file never reads. */
function mayBeQueue(command: Command, key: Key, isRead: boolean): boolean {
  const keyWords = wordsIn(key.pattern, lastName(key.node));
  const words = [...keyWords, ...wordsIn(nameOf(command.host), nameOf(closest(command.call, isClass)))];
  const isLog = (word: string): boolean => LOG_WORD.test(word);
  if (keyWords.some(isLog) && !keyWords.some((word) => /^(queue|buffer)$/.test(word))) return false;
  if (words.some((word) => QUEUE_WORD.test(word))) return true;
  return command.name !== 'zadd' && !words.some(isLog) && !isRead;
}

function growthOf(model: Model, command: Command, key: Key, isRead: boolean): string | undefined {
  if (command.name === 'xadd') return hasCap(model, command) ? undefined : 'stream';
  if (command.name === 'zadd' && !isScoredByTime(model, command)) return undefined;
  if (mayBeQueue(command, key, isRead)) return undefined;
  return command.name === 'zadd' ? 'sorted set' : 'list';
}

export default defineRule({
  name: 'no-unbounded-collection',
  description: 'Disallow a list, stream or time-scored sorted set that only ever grows',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    grows:
      'Nothing trims, drains or expires the {{type}} `{{key}}`, so it grows until the server runs out of memory. {{wayOut}}',
  },
  *check(model) {
    const { tree, commands } = model;
    const appends = commands.filter(({ name, key }) => /^([lr]push|xadd|zadd)$/.test(name) && key);
    if (appends.length === 0 || commands.some(({ script }) => SHRINKS_IN_LUA.test(script?.source?.pattern ?? '')))
      return;
    // A helper that takes any key may be given this one.
    const generic = commands.filter((each) => shrinks(each) && each.key?.varies && !hasLiteralText(each.key.pattern));
    const typesLookedAfter = new Set(generic.flatMap(({ traits }) => traits.type ?? (traits.expires ? 'any' : [])));

    for (const group of groupBy(appends, ({ key }) => key && keyIdentity(key)).values()) {
      const [{ key, traits }] = group as [Command & { key: Key }];
      const onKey = model.commandsOn(key);
      if (onKey.some(shrinks) || typesLookedAfter.has('any') || typesLookedAfter.has(traits.type ?? 'any')) continue;
      if (onKey.some((each) => each.name === 'xadd' && hasCap(model, each))) continue;
      const isPassedIn =
        !hasLiteralText(key.pattern) && [...inputsOf(tree, key.node)].some(({ kind }) => kind === 'parameter');
      if (isPassedIn) continue;
      const isRead = onKey.some(({ name }) => name === 'lrange' || name === 'lindex');
      for (const command of group) {
        const type = (command.host ?? loopAround(command.call)) && growthOf(model, command, key, isRead);
        if (!type || keyEscapes(model, command.key ?? key)) continue;
        const name = hasLiteralText(key.pattern) ? key.pattern : tree.textOf(key.node);
        yield { subject: command, messageId: 'grows', data: { type, key: name, wayOut: WAY_OUT[type] ?? '' } };
      }
    }
  },
});
