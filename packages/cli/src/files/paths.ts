import path from 'node:path';

/** A path from a folder, by default the current one, with forward slashes. */
export function relativePath(file: string, folder = process.cwd()): string {
  return path.relative(folder, file).replaceAll(path.sep, '/') || '.';
}

/** Whether a path is the folder or lies in it. Both are absolute. */
export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** A relative path as part of a URI, safe inside a Markdown link too. */
export function uriOf(file: string, folder: string): string {
  const encoded = relativePath(file, folder).split('/').map(encodeURIComponent).join('/');
  return encoded.replaceAll('(', '%28').replaceAll(')', '%29');
}
