import { commandOf, SERVER_PROGRAM, settingsInArguments, wordsIn } from './compose-command.js';
import type { Service } from './compose-file.js';
import type { Directive, Settings } from './conf-syntax.js';
import type { OpenFiles } from './includes.js';
import { notAsEmpty } from './variables.js';

const SERVER_IMAGE = /(?:^|\/)(?:redis|valkey|keydb)(?:-(?:cluster|bundle|stack|stack-server))?(?:[:@]|$)/;

/** How a service starts its server. */
export interface Launch {
  settings: Settings;
  dataFolder: string;
  /** The variable that the image itself takes a password from. */
  passwordVariable?: string;
  /** The version of Redis that it behaves like, where the image shows that. */
  version?: string;
}

function mounted(service: Service, open: OpenFiles, file: string): Directive[] {
  return open(file, '').length > 0 ? [{ name: 'include', args: [file], place: service.placeOf('volumes') }] : [];
}

function argumentsInVariable(service: Service, name: string): Settings {
  return settingsInArguments(wordsIn(service, 'environment', service.variables[name]), service, 'environment');
}

/** KeyDB was forked from Redis 6, and Valkey from 7. An image with no number in its tag is the newest. */
function versionOf(image: string): string | undefined {
  const [, product, tag = 'latest'] = /(redis|valkey|keydb)[\w-]*(?::([^@]*)|$)/.exec(image.replace(/.*\//, '')) ?? [];
  if (product !== 'redis') return product && (product === 'keydb' ? '6' : '7');
  return /^\d+/.exec(tag)?.[0] ?? (/^[a-z]/.test(tag) ? '7' : undefined);
}

/** Bitnami's images write a redis.conf from variables, unless one is mounted. */
function bitnamiSettings(service: Service, product: string, open: OpenFiles, ownFile: Directive[]): Settings {
  const prefix = `${product.toUpperCase()}_`;
  const read = (name: string): string | undefined => service.variables[prefix + name] || undefined;
  const set = (variable: string, name: string, ...args: string[]): Directive => {
    return { name, args, place: service.placeOf('environment', prefix + variable) };
  };
  const password = read('PASSWORD_FILE') ?? read('PASSWORD') ?? '';
  // Without this, the image refuses to start with no password.
  const mayBeEmpty = /^(yes|true|1)$/i.test(service.variables.ALLOW_EMPTY_PASSWORD ?? '');
  const disabled = read('DISABLE_COMMANDS')?.split(',') ?? [];
  const written = [
    set('AOF_ENABLED', 'appendonly', read('AOF_ENABLED') ?? 'yes'),
    set(read('RDB_POLICY') ? 'RDB_POLICY' : 'AOF_ENABLED', 'save', read('RDB_POLICY')?.replaceAll('#', ' ') ?? ''),
    set('PORT_NUMBER', 'port', read('PORT_NUMBER') ?? '6379'),
    set('PASSWORD', 'requirepass', mayBeEmpty ? password : notAsEmpty(password)),
    set('ACL', 'aclfile', read('ACLFILE') ?? read('ACL_FILE') ?? ''),
    ...disabled.map((command) => set('DISABLE_COMMANDS', 'rename-command', command.trim(), '')),
    ...mounted(service, open, `/opt/bitnami/${product}/mounted-etc/overrides.conf`),
  ];
  return [
    ...(ownFile.length > 0 ? ownFile : written),
    ...(/^(slave|replica)$/.test(read('REPLICATION_MODE') ?? '') ? [set('REPLICATION_MODE', 'replicaof')] : []),
    ...argumentsInVariable(service, `${prefix}EXTRA_FLAGS`),
  ];
}

/** Valkey's own image puts a variable's words after the command. A shell in between keeps them from the server. */
function appendedByValkey(service: Service): Settings {
  const [program = ''] = wordsIn(service, 'command', service.command);
  if (service.entrypoint !== undefined || /(^|\/)(ba|a|da)?sh$/.test(program)) return [];
  return service.missingEnvFile && service.variables.VALKEY_EXTRA_FLAGS === undefined
    ? [{ unknown: `${service.missingEnvFile} was not found` }]
    : argumentsInVariable(service, 'VALKEY_EXTRA_FLAGS');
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

  const bitnami = /bitnami\w*\/(redis|valkey|keydb)/.exec(image)?.[1];
  const ownFile = bitnami ? mounted(service, open, `/opt/bitnami/${bitnami}/mounted-etc/${bitnami}.conf`) : [];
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
  else if (bitnami && !runsServer) fromImage = bitnamiSettings(service, bitnami, open, ownFile);
  else if (readsVariables) {
    fromImage = [...mounted(service, open, '/redis-stack.conf'), ...argumentsInVariable(service, 'REDIS_ARGS')];
  }
  const appended = !bitnami && /(^|\/)valkey[^/]*$/.test(image) ? appendedByValkey(service) : [];
  return {
    // The images turn protected mode off, since every client is outside the container.
    settings: [{ name: 'protected-mode', args: ['no'], place: service.placeOf() }, ...fromImage, ...given, ...appended],
    dataFolder: bitnami ? `/bitnami/${bitnami}/data` : '/data',
    passwordVariable: bitnami && !runsServer && ownFile.length === 0 ? `${bitnami.toUpperCase()}_PASSWORD` : undefined,
    version: isKnownImage ? versionOf(image) : undefined,
  };
}
