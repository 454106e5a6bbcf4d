import { LIBRARIES } from '../redis/libraries.js';
import type { Client } from '../resolve/values.js';
import { quoteOf } from '../syntax/quote.js';
import type { Tree } from '../syntax/tree.js';
import type { WriteOptions } from './types.js';

/** The source text of SET's options as the client's library reads them. Undefined when any of them is unknown. */
export function spellSetOptions(tree: Tree, { library }: Client, options: WriteOptions): string | undefined {
  const { expiry, condition, returnsOld } = options;
  if (!library || expiry.kind === 'unknown' || (condition && condition !== 'NX' && condition !== 'XX'))
    return undefined;
  const entries: [word: string, amount?: string][] = [];
  if (expiry.kind === 'set') {
    if (!expiry.amount) return undefined;
    entries.push([expiry.unit, tree.textOf(expiry.amount)]);
  }
  if (expiry.kind === 'keep') entries.push(['KEEPTTL']);
  if (condition) entries.push([condition]);
  if (returnsOld) entries.push(['GET']);
  if (entries.length === 0) return undefined;

  const style = LIBRARIES[library].setOptions;
  const quote = quoteOf(tree);
  if (style === 'words')
    return entries.flatMap(([word, amount]) => [quote + word + quote, amount ?? []].flat()).join(', ');
  // The flat options are the one spelling that node-redis 4, 5 and 6 all read.
  const nameOf = (word: string): string => (style === 'upper' ? word : word.toLowerCase().replace('ttl', 'Ttl'));
  return `{ ${entries.map(([word, amount]) => `${nameOf(word)}: ${amount ?? 'true'}`).join(', ')} }`;
}
