import { type InvalidTestCase, RuleTester, type ValidTestCase } from '@typescript-eslint/rule-tester';
import { afterAll, describe, it } from 'vitest';
import plugin from '../src/index.js';
import { catalogue } from '../src/internal.js';
import { temporaryProject } from './temporary-project.js';

Object.assign(RuleTester, { afterAll, describe, it });

// Each puts a client named `redis` on the first line, so the code after it starts on line 2.
export const io = (code: string) => `import Redis from 'ioredis'; declare const redis: Redis;\n${code}`;
export const nr = (code: string) =>
  `import { createClient, type RedisClientType } from 'redis'; declare const redis: RedisClientType;\n${code}`;
export const up = (code: string) => `import { Redis } from '@upstash/redis'; declare const redis: Redis;\n${code}`;

/** A case's `filename` in a project with these dependencies, which decide the libraries' versions. */
export function fileWith(dependencies: Record<string, string>, files: Record<string, string | object> = {}) {
  return temporaryProject({ 'package.json': { dependencies }, ...files }).at('app.ts');
}

const filename = fileWith({ ioredis: '^5.11.0', iovalkey: '^0.4.0', redis: '^5.12.0', '@upstash/redis': '^1.41.0' });

/** ESLint gets each message already written, so an error that gives `data` is compared by its text. */
function withText(name: string, { messageId, data, ...rest }) {
  if (!data) return messageId ? { messageId, ...rest } : rest;
  const template = catalogue.find((rule) => rule.name === name).messages[messageId];
  const text = template.replace(/\{\{(\w+)\}\}/g, (_, key) => data[key]);
  return { ...rest, message: new RegExp(`^${text.replace(/\W/g, '\\$&')}`) };
}

/** Runs ESLint's rule tester. A case gives its configuration as `settings: { redis: … }`. */
export function testRule(
  name: string,
  { valid, invalid }: { valid: (string | ValidTestCase<[]>)[]; invalid: InvalidTestCase<string, []>[] },
) {
  new RuleTester().run(name, plugin.rules[name] as never, {
    valid: valid.map((each) => (typeof each === 'string' ? { filename, code: each } : { filename, ...each })),
    invalid: invalid.map((each) => ({ filename, ...each, errors: each.errors.map((error) => withText(name, error)) })),
  });
}

/** A case with one finding and no suggestion. */
export const finds = (messageId: string, code: string, rest: Partial<InvalidTestCase<string, []>> = {}) => ({
  code,
  errors: [{ messageId }],
  ...rest,
});

/** A case with one finding, whose suggestion replaces each `[before, after]`. */
export function suggests(messageId: string, code: string, ...changes: [string, string][]) {
  const output = changes.reduce((text, [before, after]) => text.replace(before, () => after), code);
  return { code, errors: [{ messageId, suggestions: [{ messageId: 'suggestion', output }] }] };
}
