import {
  ACCESS_OPTIONS,
  type Client,
  conditionsOf,
  type Construction,
  constructionsIn,
  enclosingFunction,
  type Expression,
  factsOf,
  groupBy,
  hasWord,
  HOST_OPTIONS,
  hostsOf,
  isGiven,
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
  treeOf,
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

const optionsGiven = (client: Client, names: string[]): Part[] =>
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

/** What the settings that a client takes its host from also have, or else another client of the same server. */
export function missingAccess({ project }: Model, { client, node: made }: Construction): Omission | undefined {
  const [host] = HOST_OPTIONS.flatMap((name) => settingOf(client, name)).filter(isGiven);
  if (!host || isForOneSetup(made) || hostsOf(client).every((each) => each && LOCAL_HOST.test(each))) return undefined;
  const settings = host.definitions().find(({ node }) => node.type === 'MemberExpression');
  const server = serverOf(client);
  const siblings = server ? project.clientsOf(server).slice(0, MAX_SIBLINGS) : [];
  for (const [option, names] of Object.entries(ACCESS_OPTIONS)) {
    if (!lacks(client, ...names) || project.callsOn(client).some(({ method }) => /^(auth|select)$/i.test(method)))
      continue;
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
    .filter(({ client }) => !client.object && !project.callsOn(client).some(({ method }) => method === 'auth'))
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
    if (password && lacks(made.client, 'password')) return { option: 'password', shownBy: other };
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
