import path from 'node:path';
import type { Settings } from '../settings.js';
import { clientOf, isClientSource, packageValue } from './clients.js';
import { locate } from '../modules/locate.js';
import { memberOf } from './members.js';
import { findExport, wholeExport } from '../modules/modules.js';
import type { ImportTerm, Term } from './terms.js';
import { UNKNOWN, type Value } from './values.js';

/** What an import brings: a configured client, an export of the project's source, or part of an outside package. */
export function importedValue(
  { importer, specifier, name }: ImportTerm,
  config: Settings,
  evaluate: (term: Term) => Value,
): Value {
  const file = isClientSource(specifier) ? undefined : locate(specifier, importer);
  const isThisModule = (module: string): boolean => {
    return module.startsWith('.')
      ? !!file && file === locate(module, path.resolve(config.root ?? '', 'index'))
      : module === specifier;
  };
  const configured = (exported: string): Value | undefined => {
    const entry = config.clients?.find((each) => each.export === exported && isThisModule(each.module));
    return entry && { ...clientOf(entry.library, importer), id: `${entry.module} ${exported}` };
  };
  const valueOf = (find: (source: string) => Term | undefined): Value | undefined => {
    const term = file && find(file);
    return term ? evaluate(term) : undefined;
  };
  const outside = file ? UNKNOWN : packageValue(specifier, importer);
  const member = (each: string): Value =>
    configured(each) ?? valueOf((source) => findExport(source, each)) ?? memberOf(outside, each);
  if (name !== '*') return member(name);
  const whole = configured('default') ?? valueOf(wholeExport) ?? outside;
  return whole.kind === 'client' ? whole : { ...(whole.kind === 'shape' && whole), kind: 'shape', member };
}
