import { usesOf } from '@redislint/analysis';
import { clientOption, type Command, type Model, versionIs } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import { commandsOf, type Shape } from './shape.js';

/** Writes that leave the same data in any order, as long as all are of one group. */
const COMMUTING = [/^(del|unlink)$/, /^(srem|hdel|zrem)$/, /^(sadd|pfadd)$/, /^(incr|decr)(by)?$/, /^hincrby$/];
const REMOVES = /^(del|unlink|hdel|srem|zrem\w*|lrem|ltrim|xdel|xtrim|xack|rename(nx)?|smove)$/;
/** Upstash sends each of these in a request of its own, where it gathers all others into pipelines. */
const SENT_ALONE = /^(hgetall|hkeys|lrange|smembers|xrange|xrevrange|zrange)$/;

export function changesData({ traits, name }: Command): boolean {
  return traits.writes || (traits.runsScript && !name.endsWith('_ro')) || name.endsWith('publish');
}

function isUsed({ tree }: Model, { call }: Command): boolean {
  return usesOf(tree, call).length > 0;
}

/** Whether two commands can be about one key, going by the text that their keys start with. */
export function mayShareKey(a: Command, b: Command): boolean {
  const startsOf = ({ keys }: Command): string[] => keys.map(({ pattern }) => pattern.split('*')[0] ?? '');
  if (a.keys.length === 0 || b.keys.length === 0) return a.traits.runsScript || b.traits.runsScript;
  return startsOf(a).some((one) => startsOf(b).some((other) => one.startsWith(other) || other.startsWith(one)));
}

export function removes({ name, traits }: Command): boolean {
  return REMOVES.test(name) || traits.pops;
}

function dependsOnOrder(model: Model, commands: Command[]): boolean {
  if (!commands.some(changesData)) return false;
  const commutes = COMMUTING.some((group) => commands.every(({ name }) => group.test(name)));
  return !commutes || commands.some((command) => isUsed(model, command));
}

/** Whether Upstash needs an explicit pipeline, to keep the order or to make one request of the commands. */
export function needsPipeline(model: Model, shape: Shape): boolean {
  const commands = commandsOf(shape);
  const isGathered = ({ client, name }: Command): boolean => {
    const option = clientOption(client, 'enableAutoPipelining');
    const isOff = (option.kind === 'constant' && !option.value) || versionIs(client, '>=1.34.0') === false;
    return !isOff && !SENT_ALONE.test(name);
  };
  const onUpstash = commands.filter(({ client }) => client.dialect === 'upstash');
  return onUpstash.length > 0 && (dependsOnOrder(model, commands) || !onUpstash.every(isGathered));
}

/** Declines commands that would not reach the server as they did, when all are sent at once. */
export function checkDelivery(model: Model, shape: Shape): void {
  const commands = commandsOf(shape);
  for (const { client, traits, name } of commands) {
    if (!client.library || client.mayDiffer) decline('the library of another client in the loop is unknown');
    if (traits.blocks || traits.subscribes || /^(select|watch|unwatch)$/.test(name))
      decline(`${name.toUpperCase()} needs its turn`);
    if (client.dialect === 'node-redis' && clientOption(client, 'commandsQueueMaxLength').kind === 'constant') {
      decline('the client limits how many commands can wait, so a long batch would fail');
    }
  }
  if (!dependsOnOrder(model, commands)) return;
  if (new Set(commands.map(({ receiver }) => model.tree.textOf(receiver))).size > 1) {
    decline('the commands go through several clients, so a batch would lose their order');
  }
  for (const { client, name } of commands) {
    if (client.topology === 'pool')
      decline('a pool spreads the commands over its connections, so a batch would lose their order');
    if (name === 'publish' && (model.isCluster(client) || client.topology === 'mixed')) {
      decline('a Cluster takes PUBLISH on any node, so a batch would lose the order of the messages');
    }
  }
}

/** The command that takes away what the same pass has read, which is lost if the loop then fails. */
export function consumer(model: Model, commands: Command[]): Command | undefined {
  return commands.find((command, index) => {
    const { traits, name, returnsOld, script } = command;
    const mayPop =
      !!script &&
      (!script.source ||
        /['"](\w*pop\w*|getdel|l?move|del|unlink|\w+rem\w*|ltrim|hdel)['"]/i.test(script.source.pattern));
    if (traits.pops || name === 'getset' || returnsOld || (mayPop && isUsed(model, command))) return true;
    const reads = commands.slice(0, index).filter((each) => isUsed(model, each));
    return (removes(command) || traits.overwrites || mayPop) && reads.some((read) => mayShareKey(read, command));
  });
}
