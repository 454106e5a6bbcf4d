import fs from 'node:fs';
import path from 'node:path';
import { foldersUp, isWithin } from '@redislint/analysis';
import { tsconfigsAbove } from './tsconfig.js';

/** Names that mean output wherever they are in a project. */
const OUTPUT =
  /^(dist([-_.]\w+)?|_{0,2}generated_{0,2}|\.(next|nuxt|output|svelte-kit|vercel|netlify|serverless|wrangler|open-next|webpack))$/;
/** Names that source has too, as in `app/api/build/route.js`. They mean output at the top of a package. */
const OUTPUT_AT_TOP = /^(\.?build|out|output|bundle|compiled|cjs|esm|umd|coverage)$/;

const HEADER = /^(?:\s*(?:\/\/.*|\/\*[^]*?\*\/|#!.*|(['"])use \w+\1;?))*/;
const NOTICE =
  /@generated|\b(do not|don't) (edit|modify) (this file|manually|by hand|directly)|\b(file|code|module) (is|was|has been) (auto(matically)?[- ]?)?generated|^\W*((code )?generated (by|from|with|file|code)|auto(matically)?[- ]?generated|do not (edit|modify)\W*$)/im;
const SOURCE_MAP = /^\/[/*][#@] sourceMappingURL=/m;
const COMPILER =
  /^(Object\.defineProperty\(exports, ["']__esModule|var (__toESM|__commonJS|__awaiter|__importDefault|__webpack_\w+) =)|^\/\*{6}\//m;

const has = (folder: string, name: string): boolean => fs.existsSync(path.join(folder, name));
const isPackage = (folder: string): boolean =>
  folder === process.cwd() || ['package.json', '.git'].some((name) => has(folder, name));

function outputFolder(file: string, isScript: boolean): string | undefined {
  const folders = [...foldersUp(file)];
  // The names above the outermost package, or above the repository, are those of the machine.
  const top = folders.find((each) => has(each, '.git')) ?? folders.findLast(isPackage);
  for (const folder of folders.slice(0, top ? folders.indexOf(top) : 0)) {
    const [name, isAtTop] = [path.basename(folder), isPackage(path.dirname(folder))];
    if (OUTPUT.test(name) || (isScript && isAtTop && OUTPUT_AT_TOP.test(name))) return name;
  }
  return undefined;
}

function isInOutDir(file: string): boolean {
  return [...tsconfigsAbove(file)].some(({ file: tsconfig, options }) => {
    const outDir = options.outDir && path.resolve(options.outDir);
    return outDir && isWithin(file, outDir) && !isWithin(tsconfig, outDir);
  });
}

/** The file of the same name that a script was built from: beside it, or in `src` where it is in `lib`. */
function sourceTwin(file: string): string | undefined {
  const names = [file, file.replace(/^(.*[\\/])lib(?=[\\/])/, '$1src')].map((each) => each.replace(/js(x?)$/, 'ts$1'));
  return names.find((each) => fs.existsSync(each));
}

function isMinified(file: string, text: string): boolean {
  // A long line of data has few calls, and people put a space after a comma.
  const isDense = (line: string): boolean => line.length > 200 && (line.match(/\)[,;{}][\w$]/g)?.length ?? 0) >= 4;
  return /[.-](min|bundle)\.\w+$/.test(file) || text.split('\n').some(isDense);
}

/** What shows that a tool wrote a file, and will write it again. */
export function signOfGeneration(file: string, text: string): string | undefined {
  const isScript = /\.[cm]?jsx?$/.test(file);
  const folder = outputFolder(file, isScript);
  if (folder) return `it is in ${folder}/`;
  if (NOTICE.test(HEADER.exec(text)?.[0] ?? '')) return 'its header says so';
  if (/\.(gen|generated)\.\w+$/.test(file)) return 'its name says so';
  if (SOURCE_MAP.test(text)) return 'it has a source map';
  if (!isScript) return undefined;
  if (isMinified(file, text)) return 'it is minified';
  if (COMPILER.test(text) || sourceTwin(file)) return 'it is compiled';
  return isInOutDir(file) ? "it is in a tsconfig's outDir" : undefined;
}
