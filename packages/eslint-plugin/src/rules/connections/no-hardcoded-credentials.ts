import { clientOption, isFunction, type Node, propertyName, rootOf, unwrap, wordsIn } from '@redislint/analysis';
import { objectLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';
import type { Connection } from '../../model/types.js';
import { mayBeSecret, QUERY_PASSWORD, SECRET_OPTION, type SecretKind, URL_PASSWORD } from '../../secrets.js';
import { defineRule } from '../../model/old-rule.js';
import { literalText, writtenValues } from './written-values.js';

interface Secret {
  kind: SecretKind;
  node: Node;
}

const LOCAL_HOST = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1\]?|host\.docker\.internal|[\w-]+\.localhost)(:\d+)?$/i;
const PLACEHOLDER = /^([x*.#_-]+|<.*>|\[.*\]|\{.*\}|%.*%|%s|\$[A-Z_]+)$|^(your|replace|insert|change_?me)/i;
const PLACEHOLDER_WORD =
  /^(my|the|a|redis|upstash|rest|auth|user|db|(my)?(pass|password|secret)|pwd|token|key|here|change|me|example|sample|placeholder|dummy|fake|test|testing|todo|dev|local|none|foobared|redacted|x+|1(23\d*)?)$/;
/** Stands in a URL for a part that is no literal. */
const HOLE = '\0';

const isLocalAddress = (address: string): boolean => LOCAL_HOST.test(address.replace(/^\w+:\/\/|\/.*/g, ''));

function isReal(text: string, kind: SecretKind): boolean {
  const words = wordsIn(text.replace(/\d+$/, ' $&'));
  const isPlaceholder =
    PLACEHOLDER.test(text) || (words.length > 0 && words.every((word) => PLACEHOLDER_WORD.test(word)));
  return mayBeSecret(text, kind) && !isPlaceholder;
}

function secretsIn(model: Model, value: Node, kind: SecretKind): Secret[] {
  return writtenValues(model, value).flatMap((node) =>
    isReal(literalText(model, node) ?? '', kind) ? { kind, node } : [],
  );
}

function piecesOf(model: Model, node: Node): (string | Node)[] {
  const inner = unwrap(node);
  if (inner.type === 'BinaryExpression') return [inner.left, inner.right].flatMap((side) => piecesOf(model, side));
  if (inner.type !== 'TemplateLiteral') return [literalText(model, inner) ?? inner];
  return inner.quasis.flatMap(({ value }, index) => [value.raw, ...inner.expressions.slice(index, index + 1)]);
}

/** Whether a secret is only ever sent to this machine. Two fallbacks, for the host and the secret, go together. */
function staysLocal(model: Model, hosts: Node[], secret?: Node): boolean {
  const isUnknown = (node: Node): boolean => literalText(model, node) === undefined;
  const choices = hosts.flatMap((host) => writtenValues(model, host));
  const named = choices.flatMap((node) => literalText(model, node) ?? []);
  const isFallback = named.length > 0 && !!secret && writtenValues(model, secret).some(isUnknown);
  return named.every(isLocalAddress) && (isFallback || !choices.some(isUnknown));
}

function secretsInUrl(model: Model, node: Node): Secret[] {
  const pieces = piecesOf(model, node);
  const url = pieces.map((piece) => (typeof piece === 'string' ? piece : HOLE)).join('');
  const [match] = [...url.matchAll(URL_PASSWORD), ...url.matchAll(QUERY_PASSWORD)];
  const [start, end] = match?.indices?.[2] ?? [];
  if (!match || start === undefined || end === undefined) return [];
  const holes = pieces.filter((piece) => typeof piece !== 'string');
  const holeAt = (offset: number): Node[] => holes.slice(url.slice(0, offset).split(HOLE).length - 1).slice(0, 1);
  const hostStart = url[end] === '@' ? end + 1 : url.indexOf('://') + 3;
  const [host = ''] = url.slice(hostStart).split(/[/?]|:(?!:|1\])/, 1);
  const password = url.slice(start, end);
  const [variable] = password === HOLE ? holeAt(start) : [];
  if (host === HOLE ? staysLocal(model, holeAt(hostStart), variable) : isLocalAddress(host)) return [];
  if (variable) return secretsIn(model, variable, 'password');
  return !password.includes(HOLE) && isReal(password, 'password') ? [{ kind: 'password', node }] : [];
}

/** Every option, nested ones too, under its own name. An address among the arguments counts as `url`. */
function optionsIn(model: Model, value: Node | null, name: string, seen = new Set<Node>()): [string, Node][] {
  if (!value || seen.has(value)) return [];
  seen.add(value);
  if (value.type === 'SpreadElement') return optionsIn(model, value.argument, 'spread', seen);
  if (value.type === 'Property') return optionsIn(model, value.value, propertyName(value) ?? '', seen);
  const nested = writtenValues(model, value).flatMap((each): (Node | null)[] => {
    return each.type === 'ObjectExpression' ? each.properties : each.type === 'ArrayExpression' ? each.elements : [];
  });
  return nested.length > 0 ? nested.flatMap((each) => optionsIn(model, each, 'url', seen)) : [[name, value]];
}

/** A password in options that another file writes out. */
function importedSecret(model: Model, { node, client }: Connection): Secret | undefined {
  const given = node.arguments.find((each) => model.tree.scopes.bindingOf(rootOf(each))?.kind === 'import');
  const [password, ...hosts] = given
    ? ['password', 'host', 'socket.host', 'url'].map((name) => clientOption(client, name))
    : [];
  const isRemote = hosts.some((host) => {
    return host.kind === 'constant' ? !isLocalAddress(String(host.value)) : host.kind !== 'nothing';
  });
  const isSecret = password?.kind === 'constant' && isReal(String(password.value), 'password');
  return given && isSecret && isRemote ? { kind: 'password', node: given } : undefined;
}

function addressesIn(model: Model, options: [string, Node][]): Node[] {
  const addresses = options.filter(([name]) => /^(host|url|spread)$/.test(name)).map(([, value]) => value);
  return addresses.filter((value) => model.values.number(value) === undefined);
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
    const addresses = new Map<unknown, Node[]>();
    for (const connection of model.connections) {
      const options = connection.node.arguments.flatMap((argument) => optionsIn(model, argument, 'url'));
      const hosts = addressesIn(model, options);
      // A duplicate or a factory's client goes to an address that is given elsewhere.
      const isAddressed = connection.via === 'constructor' || hosts.length > 0;
      if (isAddressed) addresses.set(connection.client.id, hosts);
      const [secret = importedSecret(model, connection)] = options.flatMap(([name, value]) => {
        if (name === 'url') return writtenValues(model, value).flatMap((each) => secretsInUrl(model, each));
        const isSent = SECRET_OPTION.test(name) && !(isAddressed && staysLocal(model, hosts, value));
        return isSent ? secretsIn(model, value, name === 'token' ? 'token' : 'password') : [];
      });
      if (secret)
        yield { subject: connection, messageId: 'inSource', data: { kind: secret.kind }, related: [secret.node] };
    }

    for (const command of model.commands) {
      const last = command.name === 'auth' && command.args.findLast((each) => !isFunction(each));
      if (!last) continue;
      const value = objectLiteral(model.tree, last)?.properties.get('password') ?? last;
      const hosts = addresses.get(command.client.id);
      const [secret] = hosts && staysLocal(model, hosts, value) ? [] : secretsIn(model, value, 'password');
      if (secret)
        yield { subject: command, messageId: 'inSource', data: { kind: secret.kind }, related: [secret.node] };
    }
  },
});
