import { closest, groupBy, hasLiteralText, inputsOf, isClass, lastName, nameOf, wordsIn } from '@redislint/analysis';
import { keyEscapes } from '../../model/key-escapes.js';
import { familyOf } from '../../model/keys.js';
import { arrayLiteral, objectLiteral } from '../../model/literals.js';
import { loopAround } from '../../model/loops.js';
import type { Model } from '../../model/model.js';
import { optionOf } from '../../model/spelling.js';
import type { Command, Key } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

const SHRINKS = /^(ltrim|lrem|xtrim|xdel\w*|xackdel|zrem\w*|rename(nx)?)$/;
const SHRINKS_IN_LUA = /['"](ltrim|xtrim|xdel|zrem\w*|[lr]pop|zpopm\w+|p?expire)['"]/i;
const QUEUE_WORD =
  /^(queues?|queued|enqueue|jobs?|tasks?|pending|outbox|buffer|staging|delayed|scheduled?|retry|work|todo)$/;
const LOG_WORD =
  /^(logs?|logger|history|audit|recent|latest|feed|timeline|activity|activities|trail|journal|dlq|dead|errors|metrics|samples|analytics|telemetry|readings|chat|transcript)$/;
const SURELY_QUEUE = /^(queue|buffer)$/;
/** One list of these for everyone is a queue, and one for each user or room is a log. */
const OWN_LOG_WORD = /^(messages|notifications|events|comments|views|visits|clicks|searches|logins)$/;
const EVENT_TIME = /\.getTime\(\)$|[a-z]At$/;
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
  const texts = score ? [score, tree.definitionOf(score)].map((each) => tree.textOf(each)) : [];
  // Ids that are sorted by a record's own date are an index, which is as large as the table behind it.
  const holdsEvents = entries.some((each) => tree.textOf(each).includes('JSON.stringify('));
  return texts.some((text) => TIME.test(text) || (holdsEvents && EVENT_TIME.test(text)));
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
  // In `job:*:output`, the job is only whose output it is.
  const keyWords = wordsIn(key.pattern.replace(/(job|task)s?\W\*(?=\W+\w)/i, ''), lastName(key.node));
  const codeWords = wordsIn(nameOf(command.host), nameOf(closest(command.call, isClass)));
  const has = (words: string[], kind: RegExp): boolean => words.some((word) => kind.test(word));
  if (has(keyWords, LOG_WORD)) return has(keyWords, SURELY_QUEUE);
  if (has(keyWords, QUEUE_WORD) || has(codeWords, isRead ? SURELY_QUEUE : QUEUE_WORD)) return true;
  const isLog = has(codeWords, LOG_WORD) || (key.varies && has(keyWords, OWN_LOG_WORD));
  return command.name !== 'zadd' && !isLog && !isRead;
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

    for (const group of groupBy(appends, ({ key }) => key && familyOf(key)).values()) {
      const [{ key, traits }] = group as [Command & { key: Key }];
      const onKey = model.commandsOn(key);
      if (onKey.some(shrinks) || typesLookedAfter.has('any') || typesLookedAfter.has(traits.type ?? 'any')) continue;
      if (onKey.some((each) => each.name === 'xadd' && hasCap(model, each))) continue;
      const isPassedIn =
        !hasLiteralText(key.pattern) && [...inputsOf(tree, key.node)].some(({ kind }) => kind === 'parameter');
      // A caller's list may be a queue, but reading never shortens a stream.
      if (isPassedIn && !(model.isStrict && traits.type === 'stream')) continue;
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
