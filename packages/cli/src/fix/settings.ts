import type { RewriteOptions } from '@redislint/codemods';
import { catalogue, type Config, validateConfig } from '@redislint/eslint-plugin/internal';
import { UsageError } from '../errors.js';
import { rulesNamed, type Selection } from '../selection.js';

/** What the options and the user's answers add to each file's configuration. */
export class Settings {
  readonly #rules?: string[];
  readonly #ttls = new Map<string, string>();
  #configs = new WeakMap<object, Config>();

  constructor(
    private readonly selection: Selection,
    private readonly options: { ttl?: string[]; rule?: string[]; unsafe?: boolean },
  ) {
    this.#rules = options.rule && rulesNamed(options.rule);
    for (const given of options.ttl ?? []) {
      const [, pattern = '*', ttl = ''] = /^(?:(.*)=)?(.*)$/s.exec(given) ?? [];
      if (!pattern.trim())
        throw new UsageError(`--ttl ${given}: give a key pattern and a duration, such as 'cache:*=10m'`);
      this.addTtl(pattern.trim(), ttl.trim());
    }
  }

  /** Throws a ConfigError for what is no duration, or is longer than a configuration's `maxTtl`. */
  addTtl(pattern: string, ttl: string, config: Config = {}): void {
    validateConfig({ keys: { [pattern]: { ...config.keys?.[pattern], ttl } } }, '--ttl');
    this.#ttls.set(pattern, ttl);
    this.#configs = new WeakMap();
  }

  configFor(file: string): Config {
    const own = this.selection.configFor(file);
    const config = this.#configs.get(own) ?? this.#extend(own);
    this.#configs.set(own, config);
    return config;
  }

  optionsFor(file: string): RewriteOptions {
    return {
      config: this.configFor(file),
      unsafe: this.options.unsafe,
      rules: this.#rules,
      filter: (findings, text, model) => this.selection.narrow(file, text, findings, model),
    };
  }

  #extend(own: Config): Config {
    // A rule that is asked for by name runs even outside the preset, unless the configuration switches it off.
    const asked = catalogue.filter(({ name }) => this.#rules?.includes(name));
    const rules = { ...Object.fromEntries(asked.map(({ name, severity }) => [name, severity])), ...own.rules };
    if (this.#ttls.size === 0) return { ...own, rules };
    const given = Object.fromEntries(
      [...this.#ttls].map(([pattern, ttl]) => [pattern, { ...own.keys?.[pattern], ttl }]),
    );
    validateConfig({ keys: given }, '--ttl');
    return { ...own, rules, keys: { ...own.keys, ...given } };
  }
}
