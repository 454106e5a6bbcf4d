import { commandOf, SERVER_PROGRAM, settingsInArguments, wordsIn } from './compose-command.js';
import type { Service } from './compose-file.js';
import { type Directive, type Settings, UNKNOWN_TEXT } from './conf-syntax.js';
import type { OpenFiles } from './includes.js';

const SERVER_IMAGE = /(?:^|\/)(?:redis|valkey|keydb)(?:-(?:cluster|bundle|stack|stack-server))?(?:[:@]|$)/;

/** How a service starts its server. */
export interface Launch {
  settings: Settings;
  dataFolder: string;
  /** Whether the image itself acts on REDIS_PASSWORD. */
  readsPasswordVariable: boolean;
}

function mounted(service: Service, open: OpenFiles, file: string): Directive[] {
  return open(file, '').length > 0 ? [{ name: 'include', args: [file], place: service.placeOf('volumes') }] : [];
}

function argumentsInVariable(service: Service, name: string): Settings {
  return settingsInArguments(wordsIn(service, 'environment', service.variables[name]), service, 'environment');
}

/** Bitnami's images write a redis.conf from variables, unless one is mounted. */
function bitnamiSettings(service: Service, product: string, open: OpenFiles): Settings {
  const prefix = `${product.toUpperCase()}_`;
  const read = (name: string): string | undefined => service.variables[prefix + name] || undefined;
  const set = (variable: string, name: string, ...args: string[]): Directive => {
    return { name, args, place: service.placeOf('environment', prefix + variable) };
  };
  const folder = `/opt/bitnami/${product}/mounted-etc`;
  const ownFile = mounted(service, open, `${folder}/${product}.conf`);
  const noSnapshots = /^(yes|true|1)$/i.test(read('RDB_POLICY_DISABLED') ?? '');
  const disabled = read('DISABLE_COMMANDS')?.split(',') ?? [];
  const written = [
    set('AOF_ENABLED', 'appendonly', read('AOF_ENABLED') ?? 'yes'),
    set('RDB_POLICY', 'save', read('RDB_POLICY') ?? (noSnapshots ? '' : UNKNOWN_TEXT)),
    set('ACLFILE', 'aclfile', read('ACLFILE') ?? ''),
    ...disabled.map((command) => set('DISABLE_COMMANDS', 'rename-command', command.trim(), '')),
    ...mounted(service, open, `${folder}/overrides.conf`),
  ];
  const password = read('PASSWORD') ?? read('PASSWORD_FILE');
  return [
    ...(ownFile.length > 0 ? ownFile : written),
    set('PORT_NUMBER', 'port', read('PORT_NUMBER') ?? '6379'),
    password ? set('PASSWORD', 'requirepass', password) : set('PASSWORD', 'protected-mode', 'no'),
    ...(/^(slave|replica)$/.test(read('REPLICATION_MODE') ?? '') ? [set('REPLICATION_MODE', 'replicaof')] : []),
    ...argumentsInVariable(service, `${prefix}EXTRA_FLAGS`),
  ];
}

/** Undefined for a service that is no Redis server. */
export function launchOf(service: Service, open: OpenFiles): Launch | undefined {
  const { image = '', name, hidden } = service;
  const isKnownImage = SERVER_IMAGE.test(image) && service.build === undefined;
  const seemsRedis = SERVER_IMAGE.test(image) || (!image && /(^|[-_])(redis|valkey)([-_]?\d*)$/.test(name));
  if (!seemsRedis && !/(redis|valkey|keydb)-server/.test(String([service.entrypoint, service.command])))
    return undefined;

  const words = commandOf(service);
  const [program = ''] = words;
  const runsServer = SERVER_PROGRAM.test(program);
  if (/-(cli|sentinel|benchmark)$/.test(program) || words.includes('--sentinel')) return undefined;
  if (!seemsRedis && !runsServer) return undefined;

  const bitnami = /bitnami\w*\/(redis|valkey)/.exec(image)?.[1];
  const hasProgram = runsServer || (bitnami !== undefined && program.endsWith('/run.sh'));
  const isScript = !hasProgram && program !== '' && !/^-|\.conf$/.test(program);
  const key = service.command ? 'command' : 'entrypoint';
  const given = isScript ? [] : settingsInArguments(words.slice(hasProgram ? 1 : 0), service, key);

  const readsVariables = !runsServer && (bitnami !== undefined || image.includes('redis-stack'));
  let fromImage: Settings = [];
  if (isScript) fromImage = [{ unknown: 'a script starts the server' }];
  else if (hidden) fromImage = [{ unknown: hidden }];
  else if (!isKnownImage && !runsServer) fromImage = [{ unknown: 'its image is built from a Dockerfile' }];
  else if (service.missingEnvFile && readsVariables)
    fromImage = [{ unknown: `${service.missingEnvFile} was not found` }];
  else if (bitnami && !runsServer) fromImage = bitnamiSettings(service, bitnami, open);
  else if (readsVariables) {
    fromImage = [...mounted(service, open, '/redis-stack.conf'), ...argumentsInVariable(service, 'REDIS_ARGS')];
  }
  return {
    // The images turn protected mode off, since every client is outside the container.
    settings: [{ name: 'protected-mode', args: ['no'], place: service.placeOf() }, ...fromImage, ...given],
    dataFolder: bitnami ? `/bitnami/${bitnami}/data` : '/data',
    readsPasswordVariable: bitnami !== undefined && !runsServer,
  };
}
