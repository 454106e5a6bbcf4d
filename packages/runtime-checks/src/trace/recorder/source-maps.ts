import { hash } from 'node:crypto';
import fs from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isDependency } from '../site.js';

interface Position {
  file: string;
  line: number;
  column: number;
}

/** Maps a position in a script, as V8 ran it, to its source. */
export type Mapper = (line: number, column: number) => Position;

// A test may mock these later.
const { existsSync, readFileSync } = fs;
/** The source map address of each script of the program, by the hash of its text. */
const addresses = new Map<string, string | undefined>();

/**
 * Jest, Vitest, tsx and ts-node each compile in memory and keep their maps their own way, but all of them tell a
 * debugger. Enabling one lists the scripts loaded so far.
 */
function askDebugger(): void {
  const session = new (process.getBuiltinModule('node:inspector').Session)();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => {
    if (!isDependency(params.url)) addresses.set(params.hash, params.sourceMapURL);
  });
  session.post('Debugger.enable');
  session.disconnect();
}

function mapAddress(file: string, scriptHash: string): string | undefined {
  if (!addresses.has(scriptHash)) {
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    if (hash('sha256', text) === scriptHash) return [...text.matchAll(/^\/\/# sourceMappingURL=(.+)/gm)].at(-1)?.[1];
    askDebugger();
  }
  return addresses.get(scriptHash);
}

function loadMapper(file: string, address: string): Mapper {
  const inline = address.startsWith('data:');
  const base = inline ? pathToFileURL(file) : new URL(address.trim(), pathToFileURL(file));
  const text = inline ? Buffer.from(address.slice(address.indexOf(',') + 1), 'base64') : readFileSync(base);
  const payload = JSON.parse(new TextDecoder().decode(text)) as SourceMapPayload;
  const map = new SourceMap({ ...payload, sourcesContent: [] });
  const folder = path.resolve(path.dirname(fileURLToPath(base)), pathOf(payload.sourceRoot || '.'));
  return (line, column) => {
    const entry = map.findEntry(line - 1, column - 1);
    if (!('originalSource' in entry) || !entry.originalSource) return { file, line, column };
    // webpack names sources `webpack://PROJECT/./src/a.ts`, from the folder in which it ran.
    const bundled = /^webpack:\/\/[^/]*\/(.*)/.exec(entry.originalSource)?.[1];
    const named = bundled ? path.resolve(bundled) : path.resolve(folder, pathOf(entry.originalSource));
    // Sources are URLs, but only some tools escape them.
    const source = existsSync(named) ? named : unescape(named);
    return { file: source, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  };
}

export function pathOf(script: string): string {
  return script.startsWith('file:') ? fileURLToPath(script) : script;
}

/** Positions stay as they are where a script has no map, or one that cannot be read. */
export function mapperFor(file: string, scriptHash: string): Mapper {
  try {
    const address = isDependency(file) ? undefined : mapAddress(file, scriptHash);
    if (address) return loadMapper(file, address);
  } catch {
    // The generated line is still worth reporting.
  }
  return (line, column) => ({ file, line, column });
}
