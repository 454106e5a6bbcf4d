import { split } from 'shlex';
import type { Service } from './compose-file.js';
import { type Directive, faultAt, type Settings } from './conf-syntax.js';
import { interpolate, isWhollyUnknown, notAsEmpty, UNKNOWN_TEXT, unsetVariable } from './variables.js';

export const SERVER_PROGRAM = /(?:^|\/)(?:redis|valkey|keydb|redis-stack)-server$/;
const SERVER_IN_SCRIPT =
  /\b(?:redis|valkey|keydb|redis-stack)-server\b(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\n;&|<>'"\\])*/gs;
const TAKES_TWO = new Set(['rename-command', 'replicaof', 'slaveof']);

export function wordsIn(service: Service, key: string, command: string | string[] | null | undefined): string[] {
  try {
    return typeof command === 'string' ? split(command) : (command ?? []);
  } catch {
    throw faultAt(service.placeOf(key), `a quote in the ${key} of ${service.name} is not closed`);
  }
}

/** The program that a service runs and its arguments, seen through `sh -c`. Empty where the image decides. */
export function commandOf(service: Service): string[] {
  const words = (['entrypoint', 'command'] as const).flatMap((key) => wordsIn(service, key, service[key]));
  const shell = words.findIndex((word, index) => /(^|\/)(ba|a|da)?sh$/.test(word) && words[index + 1]?.startsWith('-'));
  const script = shell === -1 ? undefined : words.slice(shell + 1).find((word) => !word.startsWith('-'));
  const server = words.findIndex((word) => SERVER_PROGRAM.test(word));
  if (script === undefined) return words.slice(Math.max(0, server));

  const plain = script.replace(/^[ \t]*#.*|\$\([^()]*\)|`[^`]*`/gm, UNKNOWN_TEXT);
  // The script or the image may set a variable that the service does not.
  const filled = interpolate(plain, service.variables, (name) => notAsEmpty(unsetVariable(name)));
  const [only, second] = filled.match(SERVER_IN_SCRIPT) ?? [];
  // Which of two commands a script runs is not ours to guess.
  if (second !== undefined) return ['redis-server', UNKNOWN_TEXT];
  return only === undefined
    ? [/\bredis-(cli|sentinel)\b/.exec(filled)?.[0] ?? 'sh']
    : wordsIn(service, 'command', only);
}

/** The arguments of redis-server as the directives that they stand for: a file to read, then `--name value…`. */
export function settingsInArguments(args: string[], service: Service, key: string): Settings {
  const settings: Settings = [];
  let current: Directive | undefined;
  for (const word of args) {
    // A variable may be one value. Where none is due, it may hold whole options.
    const isValueDue = current && current.args.length < (TAKES_TWO.has(current.name) ? 2 : 1);
    if (word.startsWith('--') && (current?.name !== 'requirepass' || current.args.length > 0)) {
      const [option = '', ...values] = word.split(' ');
      current = { name: option.slice(2).toLowerCase(), args: values, place: service.placeOf(key, option) };
      settings.push(current);
    } else if (current ? isWhollyUnknown(word) && !isValueDue : word.includes(UNKNOWN_TEXT)) {
      settings.push({ unknown: 'its command is put together when it starts' });
    } else if (current) {
      current.args.push(word);
    } else {
      settings.push({ name: 'include', args: [word], place: service.placeOf(key) });
    }
  }
  return settings;
}
