import fs from 'node:fs';
import path from 'node:path';

/** What a traced process needs to know. */
export interface TraceSettings {
  folder: string;
  readerPid: number;
  /** The configured key patterns. */
  patterns: string[];
}

/** Names the spool's folder, which holds the settings. */
export const FOLDER_VARIABLE = 'REDISLINT_TRACE';
const SETTINGS_FILE = 'settings.json';
const SHIM_FOLDER = 'redislint-bin';

export function readSettings(folder: string): TraceSettings {
  return JSON.parse(fs.readFileSync(path.join(folder, SETTINGS_FILE), 'utf8')) as TraceSettings;
}

function requireOption(preload: string): string {
  return `--require "${preload.replace(/["\\]/g, '\\$&')}"`;
}

/** An environment in which every Node process and worker is traced. A trace within a trace keeps its own folder. */
export function traced(env: NodeJS.ProcessEnv, folder: string, preload: string): NodeJS.ProcessEnv {
  const option = requireOption(preload);
  const options = env.NODE_OPTIONS ?? '';
  const NODE_OPTIONS = options.includes(option) ? options : `${option} ${options}`.trim();
  return { [FOLDER_VARIABLE]: folder, ...env, NODE_OPTIONS };
}

/**
 * Scripts such as `NODE_OPTIONS=--experimental-vm-modules jest` replace the option that loads the recorder, and task
 * runners drop variables that they do not know. A `node` ahead of the real one in PATH puts both back.
 */
function nodeShim(folder: string, preload: string): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  return `#!/bin/sh
option=${quoted(requireOption(preload))}
case "$NODE_OPTIONS" in *"$option"*) ;; *) export NODE_OPTIONS="$option $NODE_OPTIONS" ;; esac
[ -n "$${FOLDER_VARIABLE}" ] || export ${FOLDER_VARIABLE}=${quoted(folder)}
set -f; IFS=:
for folder in $PATH; do
  case "$folder" in */${SHIM_FOLDER}) continue ;; esac
  [ -f "$folder/node" ] && [ -x "$folder/node" ] && exec "$folder/node" "$@"
done
exec ${quoted(process.execPath)} "$@"
`;
}

/** Fills the spool's folder, and gives the environment for the traced command. */
export function prepareEnvironment(
  settings: TraceSettings,
  preload: string,
  env: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  const { folder } = settings;
  fs.writeFileSync(path.join(folder, SETTINGS_FILE), JSON.stringify(settings));
  const result = traced({ ...env, [FOLDER_VARIABLE]: folder }, folder, preload);
  if (process.platform === 'win32') return result;
  const bin = path.join(folder, SHIM_FOLDER);
  fs.mkdirSync(bin);
  fs.writeFileSync(path.join(bin, 'node'), nodeShim(folder, preload), { mode: 0o700 });
  return { ...result, PATH: [bin, env.PATH].filter(Boolean).join(path.delimiter) };
}
