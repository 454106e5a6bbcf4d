import path from 'node:path';

export { isWithin } from '@redislint/analysis';

/** A path from a folder, by default the current one, with forward slashes. */
export function relativePath(file: string, folder = process.cwd()): string {
  return path.relative(folder, file).replaceAll(path.sep, '/') || '.';
}

/** A relative path as part of a URI, safe inside a Markdown link too. */
export function uriOf(file: string, folder: string): string {
  const encoded = relativePath(file, folder).split('/').map(encodeURIComponent).join('/');
  return encoded.replaceAll('(', '%28').replaceAll(')', '%29');
}
