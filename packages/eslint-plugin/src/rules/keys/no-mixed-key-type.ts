import {
  fullPatternOf,
  groupBy,
  hasLiteralText,
  holeNamesOf,
  identifiersIn,
  isCatchAll,
  type KeyUse,
  livesOf,
  mayHoldStructure,
  memoize,
  type Operation,
  type Project,
  serverOf,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';

const MAX_RELATED = 5;

/** What the uses of one key share. Without fixed text, only the names of its parts tell it: `domain:path`. */
function nameOfKey(use: KeyUse): string | undefined {
  const { key } = use;
  const pattern = fullPatternOf(use);
  if (isCatchAll(key)) return undefined;
  // `user:${id}` and `user:${email}` are two keys, and so are those behind two prefixes.
  const kinds = key.parts.some((_, index) => mayHoldStructure(key.parts, index)) ? holeNamesOf(key)[0] : '';
  if (hasLiteralText(pattern))
    return `${pattern} ${kinds} ${identifiersIn(key)
      .filter((word) => word !== 'id')
      .join('')}`;
  return key.parts.length > 2 && !mayHoldStructure(key.parts, 0) ? `${pattern} ${holeNamesOf(key).join()}` : undefined;
}

/** The reports of the whole project, at the commands of each key's rarest type, which is the likelier mistake. */
const conflictsIn = memoize((project: Project): Map<Operation, Report<'mixed'>> => {
  const all = [...livesOf(project).values()].flatMap(({ uses }) => uses.filter(({ operation }) => !operation.library));
  const servers = new Set(all.flatMap(({ operation }) => serverOf(operation.client)?.id ?? []));
  // With one server, a client that was made out of sight can only be on that one.
  const serverFor = ({ operation }: KeyUse): unknown => servers.size > 1 && serverOf(operation.client)?.id;
  const reports = new Map<Operation, Report<'mixed'>>();
  for (const [name, named] of groupBy(all, nameOfKey)) {
    // Code that asks for the type expects more than one.
    if (!name || named.some(({ operation }) => operation.name === 'type')) continue;
    const typed = named.filter(
      ({ operation, key }) => operation.traits.type && (operation.key?.node === key.node || operation.name === 'mget'),
    );
    for (const uses of groupBy(typed, serverFor).values()) {
      const byType = [...groupBy(uses, ({ operation }) => operation.traits.type)];
      const [rarest, ...others] = byType.sort(([, a], [, b]) => a.length - b.length);
      if (!rarest || others.length === 0) continue;
      const types = byType.map(([type]) => `a ${type}`).join(' and as ');
      const related = others.flatMap(([, each]) => each.slice(0, MAX_RELATED).map(({ operation }) => operation));
      for (const { operation, key } of rarest[1])
        reports.set(operation, { subject: operation, messageId: 'mixed', data: { key, types }, related, cause: uses });
    }
  }
  return reports;
});

export default defineRule({
  name: 'no-mixed-key-type',
  description: 'Disallow using one key as two types',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    mixed:
      "`{{key}}` is used as {{types}}. A command fails with WRONGTYPE on the other type's key, and SET replaces it. Give each type its own pattern.",
  },
  check: ({ operations, project }) => operations.flatMap((operation) => conflictsIn(project).get(operation) ?? []),
});
