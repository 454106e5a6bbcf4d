import { lazyRequire, LIBRARY_NAMES } from '@redislint/analysis';
import type { z as Zod } from 'zod';
import { rules } from '../rules/index.js';
import { type Config, ConfigError, PRESETS } from './config.js';
import { parseDuration } from './duration.js';
import { unknownName } from './suggest.js';

function createSchema(z: typeof Zod): Zod.ZodType<Config> {
  const object = <Shape extends Zod.ZodRawShape>(
    shape: Shape,
    kind = 'setting',
  ): Zod.ZodObject<Shape, Zod.core.$strict> =>
    z.strictObject(shape, {
      error: (issue) =>
        issue.code === 'unrecognized_keys' ? unknownName(kind, issue.keys[0] ?? '', Object.keys(shape)) : undefined,
    });
  const accepts =
    <T>(parse: (value: T) => unknown) =>
    (value: T, context: Zod.RefinementCtx): void => {
      try {
        parse(value);
      } catch (error) {
        context.addIssue((error as Error).message);
      }
    };
  const duration = z.union([z.string(), z.number()], 'expected a duration, such as "10m"');
  const policy = object({
    ttl: duration
      .superRefine(accepts((ttl) => ttl === 'never' || parseDuration(ttl)))
      .describe('The TTL that `fix` gives these keys, such as "10m", or "never" for keys that are meant to last.'),
    maxTtl: duration.superRefine(accepts(parseDuration)).describe('The longest TTL that these keys may get.'),
  })
    .partial()
    .superRefine(
      accepts(({ ttl, maxTtl }) => {
        if (ttl && maxTtl && (ttl === 'never' || parseDuration(ttl) > parseDuration(maxTtl))) {
          throw new ConfigError('ttl is longer than maxTtl');
        }
      }),
    );
  const level = z.enum(['off', 'warn', 'error']).optional();

  const list = z.union([z.string().min(1), z.array(z.string().min(1))], 'expected a string or a list of strings');

  const byPath = {
    keys: z.record(z.string(), policy).describe('Policies by key pattern. The most specific pattern wins.'),
    channels: z
      .record(z.string(), object({ durable: z.boolean() }).partial())
      .describe('Pub/Sub channels by pattern. Messages on a durable one must not be lost.'),
    keyFormat: z
      .string()
      .superRefine(accepts((source) => new RegExp(source, 'u')))
      .describe('The regular expression that key-naming holds keys to.'),
    server: object({
      version: z
        .string('expected a version in quotes, such as "7.0"')
        .regex(/^\d+(\.\d+){0,2}$/, 'expected a version, such as "7.0"')
        .describe('The oldest Redis that the code runs on.'),
      cluster: z.boolean().describe('Whether the server is a Redis Cluster.'),
    }).partial(),
    rules: object(Object.fromEntries(rules.map(({ name }) => [name, level])), 'rule').describe(
      'Rule levels. ESLint keeps its own levels, and honours "off".',
    ),
  };

  return object({
    $schema: z.string(),
    extends: list.describe('Configuration files that this one adds to, by relative path or in a package.'),
    preset: z.enum(PRESETS).describe('The rules that the command line runs.'),
    ...byPath,
    clients: z
      .array(object({ module: z.string().min(1), export: z.string().min(1), library: z.enum(LIBRARY_NAMES) }))
      .describe('Exports that are clients, return one or name its type, in modules whose source is out of reach.'),
    ignore: z.array(z.string().min(1)).describe('Files to skip, in the syntax of .gitignore, relative to this file.'),
    overrides: z
      .array(object({ ...object(byPath).partial().shape, files: list.describe('In the syntax of .gitignore.') }))
      .describe('Settings for some files. Of several that apply, the last wins.'),
  }).partial() as Zod.ZodType<Config>;
}

// zod takes longer to load than one file takes to check, so a project with no configuration does without it.
const loadZod = (): typeof Zod => (lazyRequire('zod') as { z: typeof Zod }).z;
let schema: Zod.ZodType<Config> | undefined;

/** Checks what a user wrote. `origin` names it in the error. */
export function validateConfig(value: unknown, origin: string): Config {
  const result = (schema ??= createSchema(loadZod())).safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new ConfigError([origin, issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}

/** The JSON schema of redislint.config.json. */
export function configJsonSchema(): object {
  const z = loadZod();
  return z.toJSONSchema(createSchema(z), { target: 'draft-7' });
}
