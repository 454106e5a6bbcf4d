import {
  appendTo,
  fillOf,
  groupBy,
  hasLiteralText,
  isCacheEntry,
  keyEscapes,
  livesAround,
  memoize,
  type Model,
  type Operation,
  patternCovers,
  type Project,
  type Range,
  textsGivenTo,
} from '@redislint/analysis';
import type { Finding } from '../finding.js';
import type { KeyFault, KeyFinding, KeySite } from './types.js';

const KIND_BY_RULE: Record<string, KeyFinding['kind'] | undefined> = {
  'no-mixed-key-type': 'mixed-types',
  'no-key-mismatch': 'key-mismatch',
  'require-ttl': 'wiped-ttl',
};

export function siteOf({ node, name, via: [{ tree }] }: Operation): KeySite {
  return { file: tree.file, ...tree.lines.at(node.range[0]), command: name };
}

const byStart = memoize(({ operations }: Model) => groupBy(operations, ({ node }) => node.range[0]));

const globsIn = memoize(({ operations }: Project): string[] => {
  const texts = operations.filter(({ name }) => name === 'keys' || name === 'scan').flatMap(textsGivenTo);
  return [...new Set(texts.map(({ pattern }) => pattern))].filter(hasLiteralText);
});

/** Whether a write with no TTL stores a copy that nothing else in the project changes. */
function isStale(model: Model, write: Operation): boolean {
  const { key, value } = write;
  if (!key || !isCacheEntry(model, write, key)) return false;
  const isUpdate =
    value && !fillOf(model.project, write) && model.project.originsOf(value).some(({ operation }) => operation);
  const isSwept = globsIn(model.project).some(
    (glob) => patternCovers(glob, key.pattern) || patternCovers(key.pattern, glob),
  );
  if (isUpdate || isSwept) return false;
  const [life, ...alike] = livesAround(model.project, key);
  if (!life || alike.some(({ deletes, timings }) => deletes.length > 0 || timings.some(({ traits }) => traits.expires)))
    return false;
  const changes = life.operations.slice(0, 50).filter(({ traits }) => traits.writes);
  const isFill = (other: Operation): boolean => other === write || !!fillOf(model.project, other);
  return changes.every(isFill) && !keyEscapes(model.project, life);
}

/** The findings of a file that are about a key's other uses, by their commands. */
export function faultsIn(model: Model, findings: Finding[]): Map<Operation, KeyFault[]> {
  const faults = new Map<Operation, KeyFault[]>();
  const at = (file: string, [start]: Range): Operation[] => {
    const home = model.project.models.get(file);
    return (home && byStart(home).get(start)) ?? [];
  };
  for (const { rule, level, message, range, related, facts } of findings) {
    const kind = KIND_BY_RULE[rule];
    const operation = at(model.tree.file, range).find(({ name }) => name === facts.command);
    if (!kind || !operation || level === 'minor') continue;
    const causes = related.flatMap((place) =>
      place.role === 'cause' ? (at(place.file, place.range).find(({ traits }) => !traits.runsScript) ?? []) : [],
    );
    if (kind !== 'wiped-ttl' || (causes.length > 0 && operation.traits.overwrites))
      appendTo(faults, operation, { kind, message, causes: causes.map(siteOf) });
    else if (isStale(model, operation)) {
      const harm = `\`${facts.key}\` is cached with no TTL, and nothing deletes or rewrites it, so readers get the first value for ever. Give it a TTL, or delete it when its source changes.`;
      appendTo(faults, operation, { kind: 'stale-cache', message: harm, causes: [] });
    }
  }
  return faults;
}
