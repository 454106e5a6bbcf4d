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
  HOST_OPTIONS,
  hostsOf,
  isGiven,
  lacks,
  lastName,
  LOCAL_HOST,
  mayPrecede,
  memoize,
  type Model,
  type Node,
  optionIn,
  parametersIn,
  type Project,
  serverOf,
  settingOf,
  treeOf,
} from '@redislint/analysis';
import type { Part } from '../rule.js';

/** Something that a client is made without, and the place that shows that it should have it. */
export interface Omission {
  option: string;
  shownBy: Part;
}

/** A project has a handful of clients for a server, and a function a handful of branches that make one. */
const MAX_SIBLINGS = 20;

const optionsGiven = (client: Client, names: string[]): Expression[] =>
  names
    .flatMap((name) => settingOf(client, name))
    .filter(isGiven)
    .filter((each) => each.truth() !== false && each.source !== 'undefined');

/** What the settings that a client takes its host from also have, or else another client of the same server. */
export function missingAccess({ project }: Model, { client }: Construction): Omission | undefined {
  const [host] = HOST_OPTIONS.flatMap((name) => settingOf(client, name)).filter(isGiven);
  if (!host || hostsOf(client).every((each) => each && LOCAL_HOST.test(each))) return undefined;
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

/** What a client of the same host has, and the options that a queue library is given for its connections lack. */
export function missingFromQueue(project: Project, connection: Expression): Omission | undefined {
  const settingName = ({ source }: Expression): string | undefined => /\w*REDIS\w*HOST\w*/.exec(source)?.[0];
  const host = optionIn(connection, 'host').find(isGiven);
  const name = host && settingName(host.definition());
  if (!name) return undefined;
  const siblings = [...project.models.values()]
    .flatMap(constructionsIn)
    .filter(({ client }) => optionsGiven(client, HOST_OPTIONS).some((each) => settingName(each.definition()) === name));
  for (const [option, names] of Object.entries(ACCESS_OPTIONS)) {
    const isLacking =
      option !== 'database' && names.every((each) => optionIn(connection, each).every((one) => one === 'absent'));
    const [shownBy] = isLacking ? siblings.flatMap(({ client }) => optionsGiven(client, names)) : [];
    if (shownBy) return { option, shownBy };
  }
  return undefined;
}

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
