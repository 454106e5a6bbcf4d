import { fileURLToPath } from 'node:url';

/** The path of a file that ships in the package, such as `docs/rules/no-keys.md`. The bundle in dist/ is flat. */
export function assetPath(relativePath: string): string {
  return fileURLToPath(new URL(`../${relativePath}`, import.meta.url));
}
