import {
  alternativesOf,
  constantIdentity,
  declaredType,
  groupBy,
  hasLiteralText,
  hasWord,
  type Key,
  lastName,
  lifeOf,
  memoize,
  type Node,
  type Operation,
  type Project,
  REPLICA_WORD,
  serverOf,
  type Text,
  type TextPart,
  valueKindOf,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';
import { mismatchesIn } from './mismatches.js';

const MISSING = constantIdentity(undefined);

const isObject = (part: TextPart): boolean =>
  typeof part !== 'string' &&
  part.id.kind === 'built' &&
  part.id.name.startsWith('{') &&
  !part.id.name.includes('toString');
/** `${user}`, where the code or a type shows that it is a record. */
const holdsRecord = ({ expression }: Text): boolean => {
  const { tree, node } = expression.definition();
  // A class from elsewhere may well print itself.
  const isRecord = (part: Node): boolean =>
    !/id$/i.test(lastName(part) ?? 'id') &&
    valueKindOf(tree, part) === 'object' &&
    declaredType(tree, part)?.type !== 'TSTypeReference';
  return node.type === 'TemplateLiteral' && node.expressions.slice(0, 10).some(isRecord);
};
const lacksPart = ({ parts }: Text): boolean =>
  parts.length > 1 && parts.some((part) => typeof part !== 'string' && part.id === MISSING);

/** A command on the same keys that gives their builder all its arguments. */
function fullCallOf(project: Project, key: Key): Operation | undefined {
  const texts = alternativesOf(project, key.expression);
  if (!texts[0] || !texts.every(lacksPart)) return undefined;
  // An `undefined` that is passed on purpose is part of the key on both sides.
  const call = key.expression.definition();
  const builders = call.node.type === 'CallExpression' ? project.calleesOf(call) : [];
  if (!builders.some(({ node }) => node.params.length > call.args.length)) return undefined;
  const { uses } = lifeOf(project, { ...texts[0], isList: false });
  return uses.slice(0, 50).find((use) => use.operation.traits.creates && !lacksPart(use.key))?.operation;
}

/** The key or channel by which a sender and a receiver find each other. */
function topicOf({ name, args, key }: Operation): string | undefined {
  const isChannel = /^(publish|p?subscribe)$/.test(name);
  const pattern = (isChannel ? args[0]?.text() : key)?.pattern ?? '';
  return hasLiteralText(pattern) ? `${isChannel} ${pattern}` : undefined;
}

/** For a command whose data only another server has or waits for, a command on that server. */
const strandedIn = memoize(({ operations }: Project): Map<Operation, Operation> => {
  const stranded = new Map<Operation, Operation>();
  const sends = ({ name, traits }: Operation): boolean => traits.creates || name === 'publish';
  for (const [topic, all] of groupBy(
    operations.filter(({ library }) => !library),
    topicOf,
  )) {
    const servers = all.map(({ client }) => serverOf(client));
    const sender = all.find(sends);
    // Two clients that one file makes from different settings are meant to differ, unless one is a replica or a copy.
    const makers = new Set(all.map(({ client }) => client.origins?.[0]?.site.tree));
    const names = all.flatMap(({ receiver }, index) => [receiver.source, servers[index]?.name]);
    if (!topic || !sender || servers.includes(undefined) || makers.size > 1 || hasWord(names, REPLICA_WORD)) continue;
    const written = new Set(servers.filter((_, index) => sends(all[index] as Operation)).map((server) => server?.name));
    const readers = all.filter((each) => !sends(each));
    const isApart = (each: Operation): boolean => !written.has(serverOf(each.client)?.name);
    if (readers.every(isApart)) for (const reader of readers) stranded.set(reader, sender);
  }
  return stranded;
});

export default defineRule({
  name: 'no-key-mismatch',
  description: 'Disallow a key that misses the one which the rest of the project uses',
  severity: 'warn',
  preset: 'recommended',
  yieldsTo: ['no-glob-in-key'],
  messages: {
    neverWritten:
      'Nothing writes `{{key}}`, so this command never finds it. The project uses `{{twin}}`, {{difference}}. Build both with one function.',
    neverRead:
      'Nothing reads `{{key}}`, so this write changes nothing for the readers of `{{twin}}`, {{difference}}. Build both with one function.',
    otherCase:
      'The writers of `{{key}}` put it in one case and this command does not, so it misses a name in any other. Build it with their function.',
    object: 'An object is part of `{{key}}`, where it becomes "[object Object]". Use one of its properties.',
    missingPart:
      'This call gives the key\'s builder too few arguments, so the key has "undefined" in it and is not the one that is written. Pass them all.',
    otherServer:
      'This command goes to {{server}}, but `{{key}}` is only sent to {{other}}. Where those differ, it never finds anything. Use one client for both.',
  },
  *check({ operations, project }) {
    for (const subject of operations) {
      const [mismatch, sender] = [mismatchesIn(project).get(subject), strandedIn(project).get(subject)];
      if (mismatch) yield mismatch;
      if (sender) {
        const [server, other] = [subject, sender].map(({ client }) => serverOf(client)?.name);
        const data = { key: subject.key ?? subject.args[0]?.text(), server, other };
        yield { subject, messageId: 'otherServer', data, related: [sender], cause: sender };
      }
      for (const key of subject.keys) {
        const fullCall = fullCallOf(project, key);
        if (fullCall) yield { subject, messageId: 'missingPart', related: [fullCall] };
        if (key.parts.length > 1 && (key.parts.some(isObject) || holdsRecord(key)))
          yield { subject, messageId: 'object', data: { key }, cause: key.expression.definition().node };
      }
    }
  },
});
