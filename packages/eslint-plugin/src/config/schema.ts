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

  return object({
    $schema: z.string(),
    preset: z.enum(PRESETS).describe('The rules that the command line runs.'),
    keys: z.record(z.string(), policy).describe('Policies by key pattern. The most specific pattern wins.'),
    channels: z
      .record(z.string(), object({ durable: z.boolean() }).partial())
      .describe('Pub/Sub channels by pattern. Messages on a durable one must not be lost.'),
    keyFormat: z
      .string()
      .superRefine(accepts((source) => new RegExp(source, 'u')))
      .describe('The regular expression that key-naming holds keys to.'),
    clients: z
      .array(object({ module: z.string().min(1), export: z.string().min(1), library: z.enum(LIBRARY_NAMES) }))
      .describe('Exports that are clients, return one or name its type, in modules whose source is out of reach.'),
    server: object({
      version: z
        .string('expected a version in quotes, such as "7.0"')
        .regex(/^\d+(\.\d+){0,2}$/, 'expected a version, such as "7.0"')
        .describe('The oldest Redis that the code runs on.'),
      cluster: z.boolean().describe('Whether the server is a Redis Cluster.'),
    }).partial(),
    ignore: z.array(z.string().min(1)).describe('Globs of files that the command line skips, relative to this file.'),
    rules: object(Object.fromEntries(rules.map(({ name }) => [name, level])), 'rule').describe(
      'Rule levels for the command line.',
    ),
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
