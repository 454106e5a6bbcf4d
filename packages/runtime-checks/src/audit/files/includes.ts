import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { faultAt, parseConf, type Settings } from './conf-syntax.js';
import { readText } from './read.js';
import { spelledOut } from './variables.js';

/** The files that a path in a configuration names, as the server would find them. None if they are out of reach. */
export type OpenFiles = (path: string, from: string) => { file: string; text: string }[];

const MAX_INCLUDED_FILES = 200;
const WILDCARD = /[*?[]/;

/** The file at a path, or those that a wildcard in its last part matches, in the order of their names. */
export function openOnDisk(path: string): ReturnType<OpenFiles> {
  const [folder, name] = [dirname(path), basename(path)];
  const isMatch = WILDCARD.test(name) && fs.existsSync(`${folder}/`) && picomatch(name);
  const names = isMatch ? fs.readdirSync(folder).filter((each) => isMatch(each)) : [name];
  return names.sort().flatMap((each) => {
    const file = join(folder, each);
    const text = readText(file);
    return text === undefined ? [] : [{ file, text }];
  });
}

/** Puts what each `include` names in its place, and the users of an `aclfile` after it. */
export function withIncludes(settings: Settings, open: OpenFiles): Settings {
  let included = 0;
  const expand = (entry: Settings[number]): Settings => {
    if ('unknown' in entry || !['include', 'aclfile'].includes(entry.name) || !entry.args[0]) return [entry];
    const [path] = entry.args;
    const files = open(path, entry.place.file);
    if ((included += files.length) > MAX_INCLUDED_FILES) {
      throw faultAt(entry.place, `over ${MAX_INCLUDED_FILES} files are included; does one include itself?`);
    }
    const read = files.flatMap(({ file, text }) => parseConf(text, file));
    // An `aclfile` that still has its argument is one that was not found.
    if (entry.name === 'aclfile') return files.length > 0 ? [{ ...entry, args: [] }, ...read] : [entry];
    // A wildcard that matches nothing here may well match on the server's own machine.
    return files.length > 0 ? read.flatMap(expand) : [{ unknown: `${spelledOut(path)} was not found` }];
  };
  return settings.flatMap(expand);
}
