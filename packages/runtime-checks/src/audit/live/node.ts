import { isCommandName } from '@redislint/analysis';
import { DANGEROUS_COMMANDS, defaultUser, namesOfOpenUsers, parseUser } from '../acl.js';
import { AuditError, exposureOf, type Fact, type Live, mapFact, type Server, valueOf } from '../facts.js';
import type { Connection } from './connection.js';
import { activityIn, type Info, parseInfo } from './info.js';

type SlowEntry = [id: number, time: number, microseconds: number, words: string[]];

export interface LiveNode {
  connection: Connection;
  server: Server & { live: Live };
  info: Info;
}

const SLOW_LOG_ENTRIES = 128;

/** Only the name, since arguments are the user's data. A renamed command's name is a secret too. */
function slowCommandOf([, , microseconds, [word = '']]: SlowEntry): { command: string; milliseconds: number } {
  const name = word.toLowerCase();
  const command = isCommandName(name) || /^[a-z]+\.[a-z]+$/.test(name) ? name : 'another command';
  return { command, milliseconds: microseconds / 1000 };
}

/** Asks one server about itself. Where CONFIG is refused, INFO still has the memory settings and the log's. */
export async function readNode(connect: () => Connection, user: string): Promise<LiveNode> {
  const connection = connect();
  const { name } = connection;
  await connection.logIn();
  const slowLog = await connection.ask<SlowEntry[]>('SLOWLOG GET', SLOW_LOG_ENTRIES);
  const infoText = await connection.ask<string>('INFO');
  const commandStats = await connection.ask<string>('INFO', 'commandstats');
  const info = parseInfo([infoText, commandStats].map(valueOf).join('\n'));
  if ((info.get('redis_mode') ?? info.get('server_mode')) === 'sentinel') {
    throw new AuditError(`${name} is a Sentinel, which holds no data: audit the servers that it watches`);
  }

  const setting = async (directive: string, infoField = ''): Promise<Fact<string>> => {
    const reply = await connection.ask<string[]>('CONFIG GET', directive);
    const value = valueOf(reply)?.[1] ?? info.get(infoField);
    if (value !== undefined) return { value };
    return 'unknown' in reply ? reply : { unknown: `the server does not show its ${directive} setting` };
  };
  const isOn = (value: string): boolean => value === 'yes' || value === '1';
  const machineMemory = Number(info.get('total_system_memory'));
  const maxClients = valueOf(await setting('maxclients'));
  if (maxClients) info.set('maxclients', maxClients);

  const acl = await connection.ask<string[]>('ACL LIST');
  const isOpen = 'unknown' in acl && (await connect().servesAnyone());
  const version = parseInt(info.get('redis_version') ?? '');
  const users =
    version < 6
      ? { value: [defaultUser(!isOpen)] }
      : mapFact(acl, (lines) => lines.map((line) => parseUser(line.split(' ').slice(1))));
  const commands = valueOf(await connection.ask<unknown[]>('COMMAND INFO', ...DANGEROUS_COMMANDS));

  const bind = await setting('bind');

  const server = {
    name,
    place: { file: name },
    maxmemory: mapFact(await setting('maxmemory', 'maxmemory'), Number),
    machineMemory: machineMemory
      ? { value: machineMemory }
      : { unknown: "the server does not show its machine's memory: give --memory" },
    policy: await setting('maxmemory-policy', 'maxmemory_policy'),
    appendOnly: mapFact(await setting('appendonly', 'aof_enabled'), isOn),
    snapshots: mapFact(await setting('save'), Boolean),
    isReplica: info.get('role') === 'slave',
    // Before Redis 7, no address at all means every address.
    exposure: mapFact(bind, (addresses) => exposureOf((addresses || '*').split(' '))),
    protectedMode: mapFact(await setting('protected-mode'), isOn),
    bindEndsProtection: version < 7 && Boolean(valueOf(bind)),
    openUsers: 'value' in users ? mapFact(users, namesOfOpenUsers) : { value: isOpen ? ['default'] : [] },
    users,
    renamed: DANGEROUS_COMMANDS.filter((_, index) => commands?.[index] === null),
    live: {
      user,
      activity: mapFact(infoText, () => activityIn(info)),
      slowCommands: mapFact(slowLog, (entries) => entries.map(slowCommandOf)),
    },
  };
  return { connection, server, info };
}
