import path from 'node:path';

/** A path from a folder, by default the current one, with forward slashes. */
export function relativePath(file: string, folder = process.cwd()): string {
  return path.relative(folder, file).replaceAll(path.sep, '/') || '.';
}

/** Whether a path is the folder or lies in it. Both are absolute. */
export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}
