import {
  addressesOf,
  ancestors,
  branchesOf,
  type Client,
  constructionsIn,
  type Construction,
  enclosingFunction,
  hostsOf,
  isGiven,
  isResolved,
  LOCAL_HOST,
  type Model,
  type Node,
  SECRET_OPTIONS,
  settingOf,
  wordsIn,
} from '@redislint/analysis';
import { credentialsIn } from '../../credentials/credentials.js';
import { type CredentialKind, secretsInAddress } from '../../credentials/roles.js';
import { mayBeSecret } from '../../secrets.js';
import { defineRule, type Part } from '../rule.js';

interface Secret {
  kind: CredentialKind;
  text: string;
  node: Node;
  /** The call that gets it. */
  sink: Node;
}

const PLACEHOLDER = /^([x*.#_-]+|<.*>|\[.*\]|\{.*\}|%.*%|%s|\$[A-Z_]+)$|^(your|replace|insert|change_?me)/i;
const PLACEHOLDER_WORD =
  /^(my|the|a|redis|upstash|rest|auth|user|db|(my)?(pass|password|secret)|pwd|token|key|here|change|me|example|sample|placeholder|dummy|fake|test|testing|todo|dev|local|none|foobared|redacted|x+|1(23\d*)?)$/;

function isReal({ text, kind }: Secret): boolean {
  if (kind === 'key') return /PRIVATE KEY-----[^-]{40}/.test(text);
  const words = wordsIn(text.replace(/\d+$/, ' $&'));
  const isPlaceholder =
    PLACEHOLDER.test(text) || (words.length > 0 && words.every((word) => PLACEHOLDER_WORD.test(word)));
  return kind !== 'other' && mayBeSecret(text, kind) && !isPlaceholder;
}

/** A piece of a template is the whole secret only where an address's punctuation sets it apart. */
function ownSecrets({ tree }: Model): Secret[] {
  return credentialsIn(tree).flatMap(({ kind, node, range, sink }) => {
    const isPiece = node.type === 'TemplateElement' && /^\}|\$$/.test(tree.text.slice(range[0] - 1, range[1] + 1));
    return isPiece ? [] : { kind, node, sink, text: tree.text.slice(...range) };
  });
}

/** The constants of other files that a client is made with. */
function importedSecrets({ tree }: Model, { client, node: sink }: Construction): Secret[] {
  const options = SECRET_OPTIONS.flatMap((kind) => settingOf(client, kind).map((given) => ({ kind, given })));
  return [...options, ...addressesOf(client).map((given) => ({ kind: undefined, given }))].flatMap(({ kind, given }) =>
    (isGiven(given) ? branchesOf(given).filter(isGiven) : []).flatMap((each): Secret[] => {
      const [text, node] = [each.constant(), each.node];
      if (each.tree === tree || typeof text !== 'string') return [];
      if (kind) return [{ kind, text, node, sink }];
      return secretsInAddress(text, false).map(({ role, range }) => ({
        kind: role,
        text: text.slice(...range),
        node,
        sink,
      }));
    }),
  );
}

/** Whether a secret is only ever sent to this machine. Two fallbacks, for the host and the secret, go together. */
function staysLocal(client: Client, { node }: Secret): boolean {
  const hosts = hostsOf(client);
  const named = hosts.filter((host) => host !== undefined);
  const isFallback = ancestors(node, enclosingFunction(node)).some(({ type }) =>
    /^(LogicalExpression|ConditionalExpression|AssignmentPattern)$/.test(type),
  );
  return (
    named.every((host) => LOCAL_HOST.test(host)) && (named.length === hosts.length || (isFallback && named.length > 0))
  );
}

/** What a sink is to Redis. Sinks are found by their names, so some are another library's. */
function targetOf(model: Model, sink: Node): { subject: Part; client: Client } | undefined {
  const known = model.operationsAt(sink)[0] ?? constructionsIn(model).find(({ node }) => node === sink);
  const value = known?.client ?? model.at(sink).value();
  return value.kind === 'client' && (known ?? isResolved(value))
    ? { subject: known ?? sink, client: value }
    : undefined;
}

export default defineRule({
  name: 'no-hardcoded-credentials',
  description: 'Disallow a Redis password or token in the source',
  severity: 'error',
  preset: 'recommended',
  messages: {
    inSource:
      'This client gets a {{kind}} that is written in the source, so everyone who can read the code or its history can use the server. Read it from the environment, and change it on the server.',
  },
  /** Related: where the secret is written. */
  *check(model) {
    // Most files only send commands that take no secret.
    if (constructionsIn(model).length === 0 && model.direct.every(({ key, name }) => key && name !== 'migrate')) return;
    const secrets = [...ownSecrets(model), ...constructionsIn(model).flatMap((made) => importedSecrets(model, made))];
    for (const secret of secrets.filter(isReal)) {
      const target = targetOf(model, secret.sink);
      if (!target || staysLocal(target.client, secret)) continue;
      const kind = secret.kind === 'key' ? 'private key' : secret.kind;
      yield { subject: target.subject, messageId: 'inSource', data: { kind }, related: [secret.node] };
    }
  },
});
