import { createRequire } from 'node:module';
import path from 'node:path';
import { ignorePatterns, isWithin } from '@redislint/analysis';
import { type Config, ConfigError } from './config.js';
import { CONFIG_FILE, configFiles, nearestConfig } from './load.js';

/** One configuration of those that `extends` joins, and the folder that its patterns of files start from. */
interface Layer {
  config: Config;
  folder: string;
}

function locateBase(specifier: string, from: string): string | undefined {
  if (specifier.startsWith('.') || path.isAbsolute(specifier)) {
    const target = path.resolve(from, '..', specifier);
    return [target, path.join(target, CONFIG_FILE)].find((file) => configFiles.get(file));
  }
  try {
    return createRequire(from).resolve(specifier);
  } catch {
    return undefined;
  }
}

/** Bases come first. The patterns of one that lies elsewhere, as in a package, start from where it is extended. */
function layersOf(config: Config, folder = config.root ?? process.cwd(), trail: string[] = []): Layer[] {
  const own = trail.at(-1) ?? path.join(folder, CONFIG_FILE);
  const bases = [config.extends ?? []].flat().flatMap((specifier) => {
    const file = locateBase(specifier, own);
    const base = file && configFiles.get(file);
    const fault = `${own}: extends: ${JSON.stringify(specifier)}`;
    if (!base) throw new ConfigError(`${fault} is not found`);
    if (trail.includes(file)) throw new ConfigError(`${fault} leads back to this file`);
    return layersOf(base, isWithin(folder, path.dirname(file)) ? path.dirname(file) : folder, [...trail, file]);
  });
  return [...bases, { config, folder }];
}

/** People write `./` and braces, as in other tools, although .gitignore has neither. */
function asGitignore(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/.exec(glob) ?? [];
  return (
    choices?.split(',').flatMap((each) => asGitignore(before + each + after)) ?? [glob.replace(/^(!?)\.\//, '$1/')]
  );
}

const compiled = new Map<string, ReturnType<typeof ignorePatterns>>();

/** Undefined when no pattern says anything of the file. */
function matches(globs: string | string[], folder: string, file: string): boolean | undefined {
  if (globs.length === 0 || file === folder || !isWithin(file, folder)) return undefined;
  const key = JSON.stringify(globs);
  const patterns = compiled.get(key) ?? ignorePatterns().add([globs].flat().flatMap(asGitignore));
  compiled.set(key, patterns);
  const { ignored, unignored } = patterns.test(path.relative(folder, file));
  return ignored || unignored ? ignored : undefined;
}

export function isIgnored(file: string, config: Config = nearestConfig(file)): boolean {
  if (!config.ignore && !config.extends) return false;
  const opinions = layersOf(config).map((layer) => matches(layer.config.ignore ?? [], layer.folder, file));
  return opinions.findLast((each) => each !== undefined) ?? false;
}

function addTo(base: Config, { preset, keyFormat, rules, server, channels, keys, clients }: Config): Config {
  const policies = Object.entries(keys ?? {}).map(([pattern, own]) => [pattern, { ...base.keys?.[pattern], ...own }]);
  return {
    ...base,
    ...(preset && { preset }),
    ...(keyFormat !== undefined && { keyFormat }),
    ...(rules && { rules: { ...base.rules, ...rules } }),
    ...(server && { server: { ...base.server, ...server } }),
    ...(channels && { channels: { ...base.channels, ...channels } }),
    ...(keys && { keys: { ...base.keys, ...Object.fromEntries(policies) } }),
    ...(clients && { clients: [...clients, ...(base.clients ?? [])] }),
  };
}

/** Files with equal settings share one object, so that what is derived from it is derived once. */
const resolved = new Map<string, Config>();

/** The settings that hold for one file, with `extends` and `overrides` applied. */
export function configFor(file: string, config: Config): Config {
  if (!config.extends && !config.overrides) return config;
  const { root = process.cwd() } = config;
  const layers = layersOf(config);
  const parts = layers.map(({ config: each }) => ({
    ...each,
    clients: each.clients?.map(({ module, ...rest }) => ({
      module: module.startsWith('.') ? `./${path.relative(root, path.resolve(each.root ?? root, module))}` : module,
      ...rest,
    })),
  }));
  const overrides = layers.flatMap(({ config: each, folder }) =>
    (each.overrides ?? []).filter(({ files }) => matches(files, folder, file)),
  );
  const joined = [...parts, ...overrides].reduce<Config>(addTo, { root });
  const key = JSON.stringify(joined);
  if (!resolved.has(key)) resolved.set(key, joined);
  return resolved.get(key) as Config;
}

/** The settings that the nearest configuration gives a file. */
export function loadConfig(file: string): Config {
  return configFor(path.resolve(file), nearestConfig(file));
}
