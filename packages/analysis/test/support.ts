import { temporaryProject } from '../../eslint-plugin/test/temporary-project.js';
import { type Operation, projectOf, withUnchangedFiles } from '../src/index.js';

export const CLIENT = "import R from 'ioredis'; export const store = new R();";

/** `set user:* EX 60` */
export function describeOperation({ name, keys, expiry, condition }: Operation) {
  const ttl =
    expiry.kind === 'set'
      ? [expiry.unit, expiry.amount?.constant() ?? '?']
      : expiry.kind === 'none'
        ? []
        : [expiry.kind];
  return [name, ...keys.map(({ pattern }) => pattern), ...ttl, ...(condition ? [condition] : [])].join(' ');
}

/** Asks about a project that has these files and a client in db.ts. No name in it gives the client away. */
export function inProject<T>(
  files: Record<string, string>,
  ask: (project: ReturnType<typeof projectOf>, at: (name: string) => string) => T,
) {
  const { at } = temporaryProject({
    'package.json': { dependencies: { ioredis: '^5.4.0' } },
    'db.ts': CLIENT,
    ...files,
  });
  return withUnchangedFiles(() => ask(projectOf(at('db.ts')), at));
}

/** What the file named `app` sends. */
export function sentBy(files: Record<string, string>) {
  const name = Object.keys(files).find((each) => /(^|\/)app\./.test(each)) ?? '';
  return inProject(files, (project, at) => project.models.get(at(name))?.operations.map(describeOperation));
}
