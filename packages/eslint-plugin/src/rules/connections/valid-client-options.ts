import {
  addressesOf,
  type Client,
  connectionSpecOf,
  type Construction,
  constructionsIn,
  type Expression,
  HOST_OPTIONS,
  isGiven,
  lacks,
  LIBRARIES,
  type Model,
  type Node,
  NODE_OPTIONS,
  SECRET_OPTIONS,
  settingOf,
  settingPath,
  type SplitUrl,
  splitUrlsIn,
  SWITCH_VARIABLE,
  treeOf,
  URL_OPTION,
  variablesIn,
  versionIs,
} from '@redislint/analysis';
import { nodeOf } from '../../run-rules.js';
import { defineRule, type Report } from '../rule.js';
import { droppedParameter, lostBySplit, missingAccess, omissionsByHost } from './sibling-options.js';

const messages = {
  ignored: '{{library}} ignores `{{option}}` here, so the client connects without it. Use {{instead}}.',
  urlIgnored:
    '{{library}} takes no URL as an argument of its own, so this client connects to localhost. Give it as `{ url }`.',
  secretAsAddress:
    "This client's address comes from `{{variable}}`, which is its secret, so it cannot connect and may print the secret in an error. Give it the URL.",
  urlParts:
    'Taking this URL apart by hand loses {{lost}}, so a URL that needs that fails or reaches the wrong data. Give the client the URL itself, or carry every part over.',
  omitted:
    'This client is made without the {{option}} that the project sets for the same server, so it cannot connect, or uses other keys, wherever that is needed. Share one set of options.',
  dropped:
    '`{{option}}` reaches the client on another branch and not on this one, so a caller that gives it is ignored. Pass it here too.',
  textAsSwitch: "`{{variable}}` is text, so setting it to `false` or `0` turns this on. Compare it with `'true'`.",
};
type Fault = Report<keyof typeof messages>;

const LOST = {
  TLS: 'the TLS of `rediss://`',
  database: 'its database number',
  password: 'its password',
  decoding: "the decoding of its password's special characters",
};

const listed = (lost: SplitUrl['lost']): string => new Intl.ListFormat('en-GB').format(lost.map((part) => LOST[part]));

const written = (client: Client, option: string): Expression | undefined => settingOf(client, option).find(isGiven);

function ignoredOption(made: Construction): Fault | undefined {
  const { client } = made;
  const spec = connectionSpecOf(client);
  if (!spec || !client.library || !versionIs(client, spec.versions)) return undefined;
  const { library } = client;
  const [first] = addressesOf(client);
  const isPositional = !!first && first === client.origins?.[0]?.args[0];
  if (
    spec.ignoresUrlArgument &&
    isPositional &&
    (/^(constant|text)$/.test(first.value().kind) || /^process\.env\.\w+_UR[LI]$/.test(first.definition().source))
  )
    return { subject: made, messageId: 'urlIgnored', data: { library } };
  const isCluster = client.topology === 'cluster' && !!LIBRARIES[library].clusterOptions;
  const rows = isCluster
    ? NODE_OPTIONS.map((option): [string, string[]] => [option, [settingPath(client, option)]])
    : client.topology === 'single'
      ? Object.entries(spec.ignores ?? {})
      : [];
  for (const [option, instead] of rows) {
    const given = written(client, option);
    // An address of its own before the options makes up for the one that is ignored.
    const hasAddress = instead.includes('host') && (client.origins?.[0]?.args.length ?? 0) > 1;
    if (!given || given.truth() === false || hasAddress || !lacks(client, ...instead)) continue;
    const advice = option === URL_OPTION ? 'the URL as the first argument' : `\`${instead[0]}\``;
    return { subject: made, messageId: 'ignored', data: { library, option, instead: advice }, related: [given] };
  }
  return undefined;
}

function secretAsAddress(made: Construction): Fault | undefined {
  const address = [URL_OPTION, ...HOST_OPTIONS].map((option) => written(made.client, option)).find(Boolean);
  const [variable, ...others] = address ? variablesIn(address.id()) : [];
  const isSecret = SECRET_OPTIONS.some((word) => variable?.toLowerCase().endsWith(`_${word}`));
  return isSecret && others.length === 0 && address?.text().pattern === '*'
    ? { subject: made, messageId: 'secretAsAddress', data: { variable }, related: [address] }
    : undefined;
}

function splitAddress(model: Model, made: Construction): Fault | undefined {
  const lost = lostBySplit(model, made);
  return lost.length > 0 ? { subject: made, messageId: 'urlParts', data: { lost: listed(lost) } } : undefined;
}

/** The reads of an environment variable that switches a part of the connection, where the code takes it for a boolean. */
function textsAsSwitches({ tree }: Model): Node[] {
  return (SWITCH_VARIABLE.test(tree.text) ? tree.all('MemberExpression') : []).filter((node) => {
    const { parent } = node;
    if (node.object.type !== 'MemberExpression' || SWITCH_VARIABLE.exec(tree.textOf(node))?.[0] !== tree.textOf(node))
      return false;
    if (parent.type === 'LogicalExpression')
      return (
        parent.operator !== '&&' &&
        tree.textOf(parent.right) === 'false' &&
        parent.parent.type !== 'CallExpression' &&
        parent.parent.type !== 'BinaryExpression'
      );
    return parent.type === 'CallExpression'
      ? tree.textOf(parent.callee) === 'Boolean'
      : parent.type === 'UnaryExpression' && tree.textOf(parent.parent).startsWith('!!');
  });
}

export default defineRule({
  name: 'valid-client-options',
  description: "Disallow settings that do not reach a client's connection",
  severity: 'warn',
  preset: 'recommended',
  messages,
  /** Related: where the option is written. */
  *check(model): Iterable<Fault> {
    for (const made of constructionsIn(model)) {
      const fault = ignoredOption(made) ?? secretAsAddress(made) ?? splitAddress(model, made);
      const dropped = !fault && droppedParameter(model, made);
      const omission = dropped || (!fault && missingAccess(model, made));
      if (fault) yield fault;
      else if (omission)
        yield {
          subject: made,
          messageId: dropped ? 'dropped' : 'omitted',
          data: { option: omission.option },
          related: [omission.shownBy],
        };
    }
    for (const [subject, { option, shownBy }] of omissionsByHost(model.project))
      if (treeOf(nodeOf(subject)) === model.tree)
        yield { subject, messageId: 'omitted', data: { option }, related: [shownBy], cause: nodeOf(shownBy) };
    for (const { node, options, lost } of splitUrlsIn(model))
      if (lost.length > 0)
        yield { subject: node, messageId: 'urlParts', data: { lost: listed(lost) }, related: [options] };
    for (const node of textsAsSwitches(model))
      yield { subject: node, messageId: 'textAsSwitch', data: { variable: model.tree.textOf(node) } };
  },
});
