import path from 'node:path';
import { isMap, isNode, LineCounter, parseDocument, visit } from 'yaml';
import { z } from 'zod';
import { AuditError, type Place } from '../facts.js';
import { faultAt } from './conf-syntax.js';
import { interpolate, unsetVariable, type Variables, variablesIn } from './variables.js';

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const list = <T extends z.ZodType>(item: T): z.ZodOptional<z.ZodNullable<z.ZodArray<T>>> => z.array(item).nullish();
const words = z.union([text, z.array(text)]).nullish();
const grants = list(z.union([text, z.object({ source: text, target: text.optional() })]));
const limits = z.object({ memory: text.optional() });
const contents = z.record(z.string(), z.object({ file: text, content: text }).partial().nullable()).nullish();

/** Only what the audit reads. */
const SERVICE = z
  .object({
    image: text,
    build: z.unknown(),
    extends: z.union([text, z.object({ service: text, file: text.optional() })]),
    container_name: text,
    entrypoint: words,
    command: words,
    environment: z.union([z.array(text), z.record(z.string(), text.nullable())]).nullable(),
    env_file: z.union([text, list(z.union([text, z.object({ path: text }).transform((entry) => entry.path)]))]),
    network_mode: text,
    ports: list(z.union([text, z.object({ target: text, host_ip: text.optional() })])),
    volumes: list(z.union([text, z.object({ type: text.optional(), source: text.optional(), target: text })])),
    configs: grants,
    secrets: grants,
    mem_limit: text,
    deploy: z.object({ resources: z.object({ limits: limits.nullish() }).nullish() }).nullable(),
  })
  .partial();
const COMPOSE = z.object({ services: z.record(z.string(), SERVICE.nullable()), configs: contents, secrets: contents });

export type Service = z.infer<typeof SERVICE> & {
  name: string;
  /** Its `environment` over its `env_file`. */
  variables: Variables;
  /** An `env_file` that is not here, and may set any other variable. */
  missingEnvFile?: string;
  /** Why some of its settings cannot be seen. */
  hidden?: string;
  /** The line under one of its keys that has some text, or the nearest that can be found. */
  placeOf(key?: string, needle?: string): Place;
};

export type ComposeFile = Omit<z.infer<typeof COMPOSE>, 'services'> & { file: string; services: Service[] };

function variablesOf(
  { environment, env_file }: z.infer<typeof SERVICE>,
  folder: string,
  outer: Variables,
): Pick<Service, 'variables' | 'missingEnvFile'> {
  const pairs = Array.isArray(environment)
    ? environment.map((pair) => pair.split(/=(.*)/s))
    : Object.entries(environment ?? {});
  const files = [env_file ?? []].flat();
  const fromFiles = files.map((file) => variablesIn(path.resolve(folder, file)));
  const own = pairs.map(([name = '', value]) => [name, value ?? outer[name] ?? unsetVariable(name)]);
  return {
    variables: Object.assign({}, ...fromFiles, Object.fromEntries(own)),
    missingEnvFile: files[fromFiles.indexOf(undefined)],
  };
}

/** A key's value in a YAML map, and the offsets from the key's start to the value's end. */
function entryIn(map: unknown, key?: string): { value: unknown; start?: number; end?: number } | undefined {
  const pair = isMap(map) ? map.items.find((item) => String(item.key) === key) : undefined;
  const rangeOf = (node: unknown): number[] => (isNode(node) && node.range) || [];
  return pair && { value: pair.value, start: rangeOf(pair.key)[0], end: rangeOf(pair.value)[1] };
}

/** Reads a Compose file as Compose would: with its anchors, its `extends`, and the variables of its folder's .env. */
export function parseCompose(source: string, file: string): ComposeFile {
  const folder = path.dirname(file);
  const lines = new LineCounter();
  const at = (offset?: number): Place => ({
    file,
    line: offset === undefined ? undefined : lines.linePos(offset).line,
  });
  // A pretty error quotes the line, which may hold a password.
  const document = parseDocument(source, { merge: true, lineCounter: lines, prettyErrors: false, logLevel: 'silent' });
  const [fault] = document.errors;
  if (fault) throw faultAt(at(fault.pos[0]), `not valid YAML: ${fault.code.toLowerCase().replaceAll('_', ' ')}`);

  const outer = { ...variablesIn(path.join(folder, '.env')), ...process.env };
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string') node.value = interpolate(node.value, outer);
    },
  });
  let parsed;
  try {
    parsed = COMPOSE.safeParse(document.toJS({ maxAliasCount: 10_000 }));
  } catch (error) {
    throw new AuditError(`${file}: not valid YAML: ${(error as Error).message}`);
  }
  if (!parsed.success) {
    const where = parsed.error.issues[0]?.path.join('.') || 'services';
    throw new AuditError(`${file} is not a Compose file: ${where} is missing or has the wrong form`);
  }

  const { services } = parsed.data;
  const resolve = (name: string, seen: string[]): Service => {
    const own = services[name] ?? {};
    const parent = typeof own.extends === 'string' ? { service: own.extends, file: undefined } : own.extends;
    const canRead = parent && !parent.file && Object.hasOwn(services, parent.service) && !seen.includes(parent.service);
    const base = canRead ? resolve(parent.service, [...seen, name]) : undefined;
    const { variables, missingEnvFile = base?.missingEnvFile } = variablesOf(own, folder, outer);
    return {
      ...base,
      ...own,
      name,
      ports: [...(base?.ports ?? []), ...(own.ports ?? [])],
      volumes: [...(base?.volumes ?? []), ...(own.volumes ?? [])],
      variables: { ...base?.variables, ...variables },
      missingEnvFile,
      hidden: parent && !base ? `it extends ${parent.service} of ${parent.file ?? 'no file'}` : base?.hidden,
      placeOf(key, needle = '') {
        const service = entryIn(document.get('services'), name);
        const { start, end } = entryIn(service?.value, key) ?? {};
        return at(start === undefined ? service?.start : start + Math.max(0, source.slice(start, end).indexOf(needle)));
      },
    };
  };
  return { ...parsed.data, file, services: Object.keys(services).map((name) => resolve(name, [])) };
}
