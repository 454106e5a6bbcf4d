import path from 'node:path';
import { changed } from '../collections.js';
import type { Export } from '../modules/exports.js';
import { locate } from '../modules/locate.js';
import { findExport, wholeExport } from '../modules/modules.js';
import type { Settings } from '../settings.js';
import { clientOf, isClientSource, packageValue } from './clients.js';
import type { Evaluator } from './evaluator.js';
import { Expression } from './expression.js';
import { identityOf } from './identity.js';
import { memberOf } from './members.js';
import type { ImportTerm } from './terms.js';
import { UNKNOWN, type Value } from './values.js';

/** The entries of `clients` in the configuration that are about an imported module. */
export function configuredClients(
  { clients = [], root = '' }: Settings,
  specifier: string,
  importer: string,
): NonNullable<Settings['clients']> {
  return clients.filter(({ module }) => {
    if (!module.startsWith('.')) return module === specifier;
    const file = locate(specifier, importer);
    return !!file && file === locate(module, path.resolve(root, 'index'));
  });
}

/** What an import brings: a configured client, an export of the project's source, or part of an outside package. */
export function importedValue({ importer, specifier, name }: ImportTerm, evaluator: Evaluator): Value {
  const { settings, top } = evaluator;
  const file = isClientSource(specifier) ? undefined : locate(specifier, importer);
  const configured = (exported: string): Value | undefined => {
    const entry = configuredClients(settings, specifier, importer).find((each) => each.export === exported);
    const id = entry && identityOf('member', exported, [identityOf('global', entry.module)]);
    return entry && { ...clientOf(entry.library, importer), id };
  };
  const valueOf = (found: Export | undefined): Value | undefined => found && evaluator.evaluate(found.term, top);
  const outside = file ? UNKNOWN : packageValue(specifier, importer);
  const member = (each: string): Value =>
    configured(each) ?? valueOf(file ? findExport(file, each) : undefined) ?? memberOf(outside, each);
  if (name !== '*') return member(name);
  const whole = configured('default') ?? valueOf(file ? wholeExport(file) : undefined) ?? outside;
  if (whole.kind === 'client') return whole;
  const shape = whole.kind === 'shape' ? whole : undefined;
  const spelled = (each: string): Expression | undefined => {
    const node = file && findExport(file, each)?.node;
    return node ? new Expression(node, top) : shape?.spelled?.(each);
  };
  return changed(shape ?? { kind: 'shape' }, { member, spelled });
}
