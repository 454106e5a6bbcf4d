import {
  endingsNear,
  fullPatternOf,
  givesTtl,
  groupBy,
  hasLiteralText,
  type KeyUse as Use,
  livesOf,
  memoize,
  MILLISECONDS,
  type Model,
  type Operation,
  type Project,
  serverOf,
  textsGivenTo,
  ttlSecondsOf,
} from '@redislint/analysis';
import type { Analysis } from '../analyze.js';
import { maskerOf } from '../secrets.js';
import { faultsIn, siteOf } from './faults.js';
import type { KeyUse } from './types.js';

const UNITS = { d: 'days', h: 'hours', m: 'minutes', s: 'seconds' } as const;

/** Options that the library drops give no TTL, whatever their author meant. */
const isPlain = ({ expiry, optionFault }: Operation): boolean =>
  expiry.kind === 'none' || optionFault?.effect === 'ignored';

function describeTtl(operation: Operation): string | undefined {
  if (isPlain(operation) || !givesTtl(operation)) return undefined;
  if (operation.expiry.kind === 'unknown') return 'unknown';
  const milliseconds = Math.round((ttlSecondsOf(operation) ?? 0) * 1000);
  if (milliseconds <= 0) return 'computed';
  const [letter, unit] = Object.entries(UNITS).find(([, each]) => milliseconds % MILLISECONDS[each] === 0) ?? [];
  return unit ? `${milliseconds / MILLISECONDS[unit]}${letter}` : `${milliseconds}ms`;
}

const usesByOperation = memoize((project: Project) =>
  groupBy(
    [...livesOf(project).values()].flatMap(({ uses }) => uses),
    ({ operation }) => operation,
  ),
);

function describeUse(model: Model, { operation, key }: Use): Pick<KeyUse, 'type' | 'access' | 'ttl' | 'lacksTtl'> {
  const { name, traits, condition, optionFault } = operation;
  const isBare =
    traits.creates &&
    isPlain(operation) &&
    !endingsNear(model, operation, key).some((each) => each !== operation && givesTtl(each));
  return {
    type: traits.type,
    access: traits.writes || (traits.runsScript && !name.endsWith('_ro')) ? 'write' : 'read',
    ttl: describeTtl(operation),
    lacksTtl: !isBare ? undefined : traits.overwrites && (condition !== 'NX' || optionFault) ? 'wipes' : 'creates',
  };
}

/** What one file does with keys. It holds nothing of the syntax tree, so a whole project's can be kept. */
export function keyUsesOf({ model, findings }: Analysis): KeyUse[] {
  if (!model) return [];
  const faults = faultsIn(model, findings);
  return model.operations.flatMap((operation): KeyUse[] => {
    const { name, script, client, library, via } = operation;
    // A script that can be read is listed by its commands.
    if (script?.body) return [];
    const found = library ? undefined : serverOf(client);
    const where = { site: siteOf(operation), server: found && { id: String(found.id.serial), name: found.name } };
    const masked = (pattern: string, ...others: Use['key']['expression'][]): string =>
      [...new Set([...via, ...others].map(({ tree }) => tree))].reduce((text, tree) => maskerOf(tree)(text), pattern);
    const globs = name === 'keys' || name === 'scan' ? textsGivenTo(operation) : [];
    return [
      ...(usesByOperation(model.project).get(operation) ?? []).map((use) => ({
        ...where,
        ...describeUse(model, use),
        pattern: masked(fullPatternOf(use), ...use.key.expression.definitions()),
        faults: faults.get(operation),
      })),
      ...globs
        .filter(({ pattern }) => pattern.includes('*') && hasLiteralText(pattern))
        .filter(
          ({ pattern }) => !operation.inner || textsGivenTo(operation.inner).every((each) => each.pattern !== pattern),
        )
        .map(({ pattern }): KeyUse => ({ ...where, pattern: masked(pattern), access: 'read' })),
    ];
  });
}
