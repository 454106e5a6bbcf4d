import { locate } from '../modules/locate.js';
import { type Module, moduleAt } from '../modules/modules.js';
import type { Settings } from '../settings.js';
import { mayHoldSettings } from '../specs/client-settings.js';
import { isClientSource, startsAnalysis } from '../values/clients.js';
import { configuredClients } from '../values/imports.js';
import { bringsObject, isLibraryModule } from '../values/library-objects.js';
import { type Importers, importsOf } from './importers.js';
import { type Imported, NAMES_A_CLIENT } from './seeds.js';

/** The files that are still to be read, judged by their text alone: at first those that mention Redis, then their importers. */
export class Frontier {
  readonly #queue = new Set<Module>();
  /** By file, the exports that carry Redis. */
  readonly #carriers = new Map<string, Set<string>>();

  constructor(
    private readonly importers: Importers,
    private readonly settings: Settings,
    private readonly globals: ReadonlyMap<string, unknown>,
  ) {
    for (const module of importers.modules.values()) if (this.isRelevant(module, false)) this.#queue.add(module);
    for (const [specifier, imports] of importers.ofPackages) {
      for (const each of isClientSource(specifier) ? imports : [])
        if (startsAnalysis(specifier, (name) => each.mayUse(name))) this.#queue.add(each.importer);
    }
  }

  /** Takes each waiting file in turn, also those that are added meanwhile. */
  *drain(): Generator<Module> {
    for (const module of this.#queue) {
      this.#queue.delete(module);
      yield module;
    }
  }

  isCarried(file: string, name: string): boolean {
    return !!this.#carriers.get(file)?.has(name);
  }

  enqueueMentioning(name: string): void {
    for (const module of this.importers.modules.values()) if (module.text.includes(name)) this.#queue.add(module);
  }

  /** Whether a file's text shows that it may have to do with Redis. */
  isRelevant(module: Module, withCarriers = true): boolean {
    const { text, file } = module;
    if (module.mentionsRedis && (NAMES_A_CLIENT.test(text) || mayHoldSettings(text))) return true;
    if (!withCarriers && !this.settings.clients) return false;
    if ([...this.globals.keys()].some((name) => text.includes(name))) return true;
    return importsOf(module).some((each) => {
      const names = this.#carriers.get(locate(each.specifier, file) ?? '') ?? [];
      const isConfigured = configuredClients(this.settings, each.specifier, file).length > 0;
      const mayUse = (name: string): boolean => each.mayUse(name);
      return startsAnalysis(each.specifier, mayUse) || isConfigured || [...names].some(mayUse);
    });
  }

  /** Whether an import brings a client, a wrapper or what leads to one. */
  brings({ specifier, name }: Omit<Imported, 'node'>, file: string): boolean {
    if (isLibraryModule(specifier)) return name === '*' || bringsObject(specifier, (each) => each === name);
    if (isClientSource(specifier) || configuredClients(this.settings, specifier, file).length > 0) return true;
    const names = this.#carriers.get(locate(specifier, file) ?? '');
    return !!names && (name === '*' || names.has(name) || names.has('*'));
  }

  /** Has the files read that may use an export. */
  carry(start: string, name: string): void {
    const files = new Set([start]);
    for (const file of files) {
      this.#carriers.set(file, (this.#carriers.get(file) ?? new Set()).add(name));
      const users = this.importers.of(file).filter((each) => each.mayUse(name));
      for (const { importer, isStar } of users) {
        if (isStar) files.add(importer.file);
        else this.#queue.add(importer);
      }
    }
  }
  enqueue(file: string): void {
    const module = moduleAt(file);
    if (module) this.#queue.add(module);
  }
}
