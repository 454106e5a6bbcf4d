import {
  ACCESS_OPTIONS,
  type Client,
  conditionsOf,
  type Construction,
  constructionsIn,
  enclosingFunction,
  Expression,
  factsOf,
  type FunctionNode,
  groupBy,
  hasWord,
  HOST_OPTIONS,
  hostsOf,
  isGiven,
  isNumber,
  lacks,
  lastName,
  libraryObjectsIn,
  LOCAL_HOST,
  mayPrecede,
  memoize,
  type Model,
  type Node,
  type Option,
  optionIn,
  parametersIn,
  type Project,
  QUEUE_LIBRARIES,
  serverOf,
  settingOf,
  settingPath,
  type SplitUrl,
  treeOf,
  URL_OPTION,
  withSources,
} from '@redislint/analysis';
import { nodeOf } from '../../run-rules.js';
import type { Part } from '../rule.js';

/** Something that a client is made without, and the place that shows that it should have it. */
export interface Omission {
  option: string;
  shownBy: Part;
}

/** A project has a handful of clients for a server, and a function a handful of branches that make one. */
const MAX_SIBLINGS = 20;

const isOn = (option: Expression): boolean => option.truth() !== false && option.source !== 'undefined';

const optionsGiven = (client: Client, names: readonly string[]): Expression[] =>
  names
    .flatMap((name) => settingOf(client, name))
    .filter(isGiven)
    .filter(isOn);

const SETUP_WORD = /^(tls|ssl|secure|password|auth|prod|production|dev|development|local)$/;

/** Whether some settings are only for one kind of deployment, which may well need no TLS or password. */
function isForOneSetup(...nodes: Node[]): boolean {
  const tests = nodes.flatMap((node) => conditionsOf(node)).map(({ test }) => treeOf(test).textOf(test));
  return hasWord(tests, SETUP_WORD);
}

/** Whether a client may be given a URL beside its options. That may hold the password and the database, and ask for TLS. */
function mayHaveUrl(client: Client): boolean {
  const isUrl = (each: unknown): boolean =>
    each instanceof Expression && !each.fields() && !isNumber(each) && !hasWord([each.source], /^port$/);
  return (
    settingOf(client, URL_OPTION).some(isGiven) ||
    !!client.origins?.some(({ args }) => args.length > 1 && isUrl(args[0]))
  );
}

const logsInLater = (project: Project, client: Client): boolean =>
  project.callsOn(client).some(({ method }) => /^(auth|select)$/i.test(method));

/** The code that a value is computed by. */
const codeBehind = (value: Expression): string =>
  value
    .definitions()
    .flatMap(({ tree, node }) => withSources(tree, node).map((each) => tree.textOf(each)))
    .join('\n');

/** Cutting at a scheme or at credentials shows a URL, where a colon alone may part a host from its port. */
const CUTS_URL = /\.(split|replace)\([^,)]*(\/\/|\\\/\\\/|@)/;

/** What a client loses of a URL from which its host is cut with `split`. */
export function lostBySplit({ project }: Model, { client, node }: Construction): SplitUrl['lost'] {
  const [host] = optionsGiven(client, HOST_OPTIONS);
  const code = host ? codeBehind(host) : '';
  if (!code.includes('.split(') || !CUTS_URL.test(code) || mayHaveUrl(client) || logsInLater(project, client))
    return [];
  // Other forms of URL may take another branch.
  const asksForm = conditionsOf(node).some(({ test }) => /[(<>=]/.test(treeOf(test).textOf(test)));
  if (asksForm || isForOneSetup(node)) return [];
  const password = optionsGiven(client, ['password']).map(codeBehind).join();
  // A setting for the host, a web address, and one whose password is kept apart only say where the server is.
  if (/[_A-Z]HOST\b|_REST_|https?\b/.test(code) || (password && !password.includes('.split('))) return [];
  const lost = (['TLS', 'database', 'password'] as const).filter((part) => lacks(client, ...ACCESS_OPTIONS[part]));
  return password && !/decode|unescape/i.test(password) ? [...lost, 'decoding'] : lost;
}

/** What the settings that a client takes its host from also have, or else another client of the same server. */
export function missingAccess({ project }: Model, { client, node: made }: Construction): Omission | undefined {
  const [host] = HOST_OPTIONS.flatMap((name) => settingOf(client, name)).filter(isGiven);
  if (
    !host ||
    mayHaveUrl(client) ||
    isForOneSetup(made) ||
    hostsOf(client).every((each) => each && LOCAL_HOST.test(each))
  )
    return undefined;
  const settings = host.definitions().find(({ node }) => node.type === 'MemberExpression');
  const server = serverOf(client);
  const siblings = server ? project.clientsOf(server).slice(0, MAX_SIBLINGS) : [];
  for (const [option, names] of Object.entries(ACCESS_OPTIONS)) {
    if (!lacks(client, ...names) || logsInLater(project, client)) continue;
    const beside =
      settings?.node.type === 'MemberExpression'
        ? names
            .flatMap((name) => optionIn(settings.at((settings.node as { object: Node }).object), name))
            .filter(isGiven)
        : [];
    // Clients of one server may well use different databases.
    const elsewhere = option === 'database' ? [] : siblings.flatMap((each) => optionsGiven(each.client, names));
    const [shownBy] = [...beside.filter((each) => each.truth() !== false), ...elsewhere];
    if (shownBy) return { option, shownBy };
  }
  return undefined;
}

/** A client's options, or those that a queue library is given for its connections. */
interface Settings {
  place: Part;
  /** The variable or configuration key of its host, which shows one server however each file reads it, and any port of its own. */
  host?: string;
  option: (name: string) => Option[];
}

function settingsAt(place: Part, option: Settings['option']): Settings {
  const host = HOST_OPTIONS.flatMap(option).find(isGiven);
  const name = host && /\w*REDIS\w*HOST\w*/.exec(host.definition().source)?.[0];
  // A URL may hold the password and ask for TLS.
  if (!name || option('url').some(isGiven) || isForOneSetup(nodeOf(place), host.node)) return { place, option };
  const port = option('port').find(isGiven)?.definition().source ?? '';
  return { place, option, host: /^(?!6379)\d+$/.test(port) ? `${name}:${port}` : name };
}

/** For each client or queue, the TLS or password that it lacks and another with the same host's setting has. */
export const omissionsByHost = memoize((project: Project): Map<Part, Omission> => {
  const ofClients = [...project.models.values()]
    .flatMap(constructionsIn)
    .filter(
      ({ client }) =>
        !client.object && !mayHaveUrl(client) && !project.callsOn(client).some(({ method }) => method === 'auth'),
    )
    .map((made) => settingsAt(made, (name) => settingOf(made.client, name)));
  const ofQueues = libraryObjectsIn(project).flatMap((object) =>
    (QUEUE_LIBRARIES[object.spec.library] ? ['connection', 'redis'] : [])
      .flatMap((name) => object.option(name))
      .filter(isGiven)
      .map((connection) => settingsAt(object.place, (name) => optionIn(connection, name))),
  );
  const omissions = new Map<Part, Omission>();
  for (const [host, siblings] of groupBy([...ofClients, ...ofQueues], (each) => each.host)) {
    for (const option of host ? (['TLS', 'password'] as const) : []) {
      const optionsOf = (each: Settings): Option[] => ACCESS_OPTIONS[option].flatMap(each.option);
      const shownBy = siblings.flatMap(optionsOf).filter(isGiven).find(isOn);
      const lacking = siblings.filter((each) => optionsOf(each).every((one) => one === 'absent'));
      if (shownBy) for (const { place } of lacking) omissions.set(place, { option, shownBy });
    }
  }
  return omissions;
});

const byFunction = memoize((model: Model) => groupBy(constructionsIn(model), ({ node }) => enclosingFunction(node)));

/** Whether a caller's `keyPrefix` reaches only the other of two clients that differ just in how the server is found. */
function dropsPrefix({ client, node }: Construction, other: Construction, fn: FunctionNode | undefined): boolean {
  const placesIn = (each: Client): string[] => ['keyPrefix', settingPath(each, 'keyPrefix')];
  const isPassed = optionsGiven(other.client, placesIn(other.client)).some(
    (each) => parametersIn(each.node, fn).length > 0,
  );
  if (!isPassed || client.library !== other.client.library || !lacks(client, ...placesIn(client))) return false;
  const tests = [node, other.node]
    .flatMap((each) => conditionsOf(each, fn))
    .map(({ test }) => treeOf(test).textOf(test));
  const isOfAddress = (test: string): boolean =>
    hasWord([test], /^(ur[li]|host|cluster|sentinels?)$/) && !/prefix|queue|bull/i.test(test);
  return tests.length > 0 && tests.every(isOfAddress);
}

/** A factory's address or options that reach the client on another branch, and not on this one. */
export function droppedParameter(model: Model, made: Construction): Omission | undefined {
  const fn = enclosingFunction(made.node);
  const others = fn
    ? (byFunction(model).get(fn) ?? [])
        .slice(0, MAX_SIBLINGS)
        .filter(({ node }) => node !== made.node && !mayPrecede(node, made.node) && !mayPrecede(made.node, node))
    : [];
  const inputs = (node: Node): Node[] => parametersIn(node, fn);
  const own = made.node.arguments.flatMap(inputs);
  for (const other of others) {
    // Sentinels only say where the server is. It wants the same password however it is found.
    const [password] =
      optionsGiven(made.client, ['sentinels']).length > 0 ? optionsGiven(other.client, ['password']) : [];
    if (password && !mayHaveUrl(made.client) && lacks(made.client, 'password'))
      return { option: 'password', shownBy: other };
    if (dropsPrefix(made, other, fn)) return { option: 'keyPrefix', shownBy: other };
    for (const parameter of other.node.arguments.flatMap(inputs).filter((each) => !own.includes(each))) {
      const name = lastName(parameter) ?? '';
      const facts = conditionsOf(made.node, fn)
        .flatMap(factsOf)
        .filter(({ test }) => inputs(test).includes(parameter));
      const isOptions = /opt(ion)?s$/i.test(name) && facts.length === 0;
      // A test of the address's form leaves it in force, while any other may show that there is none.
      const isAddress =
        /ur[li]$/i.test(name) &&
        facts.length > 0 &&
        facts.every(({ test }) => /\.startsWith\(/.test(treeOf(test).textOf(test)));
      if ((isOptions || isAddress) && other.client.topology === made.client.topology)
        return { option: name, shownBy: other };
    }
  }
  return undefined;
}
