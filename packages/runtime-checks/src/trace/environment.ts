import fs from 'node:fs';
import path from 'node:path';
import type { KeyEvidence } from '../key-pattern.js';
import type { Address } from './sockets.js';

/** What a traced process needs to know. */
export interface TraceSettings {
  folder: string;
  readerPid: number;
  keys: KeyEvidence;
  /** Whether each command's event gets its whole call stack. */
  wholeStacks?: boolean;
}

/** Names the spool's folder, which holds the settings. */
export const FOLDER_VARIABLE = 'REDISLINT_TRACE';
/** The URL of the only Redis that may be reached. It is no setting, because it must outlast the folder. */
const SERVER_VARIABLE = 'REDISLINT_ONLY_REDIS';
const SETTINGS_FILE = 'settings.json';
const SHIM_FOLDER = 'redislint-bin';

export function readSettings(folder: string): TraceSettings {
  return JSON.parse(fs.readFileSync(path.join(folder, SETTINGS_FILE), 'utf8')) as TraceSettings;
}

export function onlyServer(env: NodeJS.ProcessEnv): Address | undefined {
  const url = env[SERVER_VARIABLE];
  return url ? { host: new URL(url).hostname, port: Number(new URL(url).port) } : undefined;
}

/** The variables that make a process part of the trace. */
export function traceVariables(env: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    [FOLDER_VARIABLE, SERVER_VARIABLE].flatMap((name) => (env[name] ? [[name, env[name]]] : [])),
  );
}

function requireOption(preload: string): string {
  return `--require "${preload.replace(/["\\]/g, '\\$&')}"`;
}

/** An environment in which every Node process and worker is traced. A trace within a trace keeps its own folder. */
export function traced(env: NodeJS.ProcessEnv, variables: Record<string, string>, preload: string): NodeJS.ProcessEnv {
  const option = requireOption(preload);
  const options = env.NODE_OPTIONS ?? '';
  const NODE_OPTIONS = options.includes(option) ? options : `${option} ${options}`.trim();
  const all: NodeJS.ProcessEnv = { ...variables };
  // Node passes inherited properties on too.
  for (const name in env) all[name] = env[name] ?? all[name];
  return { ...all, NODE_OPTIONS };
}

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * A script that runs `body`, and then the program of its name that is next in PATH. It sets no variable of its own,
 * since the program may have one of that name. Debian's sh would drop those with a `.` or `-` in their names.
 */
function shim(name: string, body: string, fallback: string): string {
  return `#!${fs.existsSync('/bin/bash') ? '/bin/bash -p' : '/bin/sh'}
${body}
exec "$(set -f; IFS=:
  for folder in $PATH; do
    [ "\${folder##*/}" != ${SHIM_FOLDER} ] && [ -f "$folder/${name}" ] && [ -x "$folder/${name}" ] && echo "$folder/${name}" && exit
  done
  echo ${quoted(fallback)})" "$@"
`;
}

/**
 * Scripts such as `NODE_OPTIONS=--experimental-vm-modules jest` replace the option that loads the recorder, and task
 * runners drop variables that they do not know. A `node` ahead of the real one in PATH puts both back.
 */
function nodeShim(variables: Record<string, string>, preload: string): string {
  const option = quoted(requireOption(preload));
  const lines = [
    `case "$NODE_OPTIONS" in *${option}*) ;; *) export NODE_OPTIONS=${option}" $NODE_OPTIONS" ;; esac`,
    ...Object.entries(variables).map(([name, value]) => `[ -n "$${name}" ] || export ${name}=${quoted(value)}`),
  ];
  return shim('node', lines.join('\n'), process.execPath);
}

/** Takes the address and the credentials out of the arguments, as of `redis-cli -p 6379 flushall` in a test script. */
function cliShim(program: string, { host, port }: Address): string {
  const body = `for argument do
  shift
  if [ -n "$REDISLINT_SKIP" ]; then REDISLINT_SKIP=; continue; fi
  case "$argument" in -[hpsua] | --user | --pass) REDISLINT_SKIP=1 ;; --tls) ;; *) set -- "$@" "$argument" ;; esac
done
unset REDISCLI_AUTH
set -- -h ${quoted(host)} -p ${port} "$@"`;
  return shim(path.basename(program), body, program);
}

/** The first of these programs in PATH. */
export function findProgram(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => path.resolve(folder, name))).find(fs.existsSync);
}

/** Fills the spool's folder, and gives the environment for the traced command. */
export function prepareEnvironment(
  settings: TraceSettings,
  preload: string,
  given: NodeJS.ProcessEnv,
  redisUrl?: string,
): NodeJS.ProcessEnv {
  const { folder } = settings;
  fs.writeFileSync(path.join(folder, SETTINGS_FILE), JSON.stringify(settings));
  const server = redisUrl && { [SERVER_VARIABLE]: redisUrl, REDIS_URL: redisUrl };
  const env = traced({ ...given, ...server, [FOLDER_VARIABLE]: folder }, {}, preload);
  if (process.platform === 'win32') return env;
  const bin = path.join(folder, SHIM_FOLDER);
  fs.mkdirSync(bin);
  const addShim = (name: string, text: string): void => fs.writeFileSync(path.join(bin, name), text, { mode: 0o700 });
  addShim('node', nodeShim(traceVariables(env), preload));
  const only = onlyServer(env);
  for (const name of ['redis-cli', 'valkey-cli']) {
    const program = findProgram([name]);
    if (only && program) addShim(name, cliShim(program, only));
  }
  return { ...env, PATH: [bin, env.PATH].filter(Boolean).join(path.delimiter) };
}
