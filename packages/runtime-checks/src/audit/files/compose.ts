import path from 'node:path';
import { AuditError, type Exposure, exposureOf, type Fact, mapFact, type Server, valueOf } from '../facts.js';
import { memoryBytes } from '../sizes.js';
import { type ComposeFile, parseCompose, type Service } from './compose-file.js';
import { launchOf } from './compose-images.js';
import { mountedFiles, outlivesContainer } from './compose-mounts.js';
import type { Settings } from './conf-syntax.js';
import { withIncludes } from './includes.js';
import { withoutMark } from './read.js';
import { onlyValue, serverFrom, setting } from './settings.js';
import { UNKNOWN_TEXT } from './variables.js';

const PASSWORD_VARIABLES = ['REDIS_PASSWORD', 'VALKEY_PASSWORD', 'KEYDB_PASSWORD'];
const QUEUE_VARIABLE = /(^|_)(QUEUES?|BULL|BULLMQ|BROKER|JOBS?|SIDEKIQ|RQ)(_|$)/;

/** A container's own interfaces are private. What counts is where its port is published. */
function exposureOfPorts(service: Service, settings: Settings): Fact<Exposure> {
  if (service.hidden) return { unknown: service.hidden };
  const own = [setting(settings, 'port', '6379', onlyValue), setting(settings, 'tls-port', '0', onlyValue)].map(
    valueOf,
  );
  const published = (service.ports ?? []).flatMap((port) => {
    const short =
      typeof port === 'string' ? /^(?:\[?(.*?)\]?:(?=[^:]*:))?(?:[^:]*:)?([^:/]*)(?:\/\w+)?$/.exec(port) : [];
    const [host, target = ''] = typeof port === 'string' ? [short?.[1], short?.[2]] : [port.host_ip, port.target];
    const isAnotherPort = /^\d+$/.test(target) && !own.includes(undefined) && !own.includes(target);
    return isAnotherPort ? [] : [host || '*'];
  });
  if (published.some((host) => host.includes(UNKNOWN_TEXT))) {
    return { unknown: 'its port is published on an address from a variable that is not set here' };
  }
  return { value: exposureOf(published), place: service.placeOf('ports') };
}

/** A variable, such as QUEUE_URL, by which another service keeps a queue on this one. */
function queueSignOf(redis: Service, { services }: ComposeFile): string | undefined {
  const pointsHere = ([key, value = '']: [string, string | undefined]): boolean => {
    // A bare `redis` may name a driver, unless the variable says that it is a host.
    const host = key.endsWith('HOST') ? value : /^\w+:\/\/(?:.*@)?([\w.-]+)/.exec(value)?.[1];
    return QUEUE_VARIABLE.test(key) && host !== undefined && [redis.name, redis.container_name].includes(host);
  };
  for (const { name, variables } of services) {
    const [variable] = Object.entries(variables).find(pointsHere) ?? [];
    if (variable) return `${variable} of ${name} points to it`;
  }
  return undefined;
}

function serverOf(service: Service, compose: ComposeFile, version?: string): Server[] {
  const open = mountedFiles(service, compose);
  const launch = launchOf(service, open);
  if (!launch) return [];
  const settings = withIncludes(launch.settings, open);
  const server = serverFrom(settings, service.name, service.placeOf(), launch.version ?? version);
  const limit = memoryBytes(service.deploy?.resources?.limits?.memory ?? service.mem_limit ?? '');
  const folder = setting(settings, 'dir', '.', onlyValue);
  const hasVolume = mapFact(folder, (dir) => outlivesContainer(service, path.posix.resolve(launch.dataFolder, dir)));
  const usesOwnBind = service.network_mode === 'host' || valueOf(server.exposure) === 'private';
  return [
    {
      ...server,
      machineMemory: limit ? { value: limit } : { unknown: 'the service has no memory limit: give --memory' },
      exposure: usesOwnBind ? server.exposure : exposureOfPorts(service, settings),
      queueSign: queueSignOf(service, compose),
      container: {
        hasVolume: service.hidden ? { unknown: service.hidden } : hasVolume,
        ignoredVariable: PASSWORD_VARIABLES.find((name) => name !== launch.passwordVariable && service.variables[name]),
      },
    },
  ];
}

export function serversInCompose(text: string, file: string, only?: string, version?: string): Server[] {
  const compose = parseCompose(withoutMark(text), file);
  const servers = compose.services
    .filter(({ name }) => name === (only ?? name))
    .flatMap((service) => serverOf(service, compose, version));
  if (servers.length === 0)
    throw new AuditError(`${file} has no Redis service${only === undefined ? '' : ` named ${only}`}`);
  return servers;
}
