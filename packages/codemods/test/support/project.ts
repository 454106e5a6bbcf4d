import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import ts from 'typescript';
import { afterAll } from 'vitest';
import { CLIENTS } from '../../../runtime-checks/test/support/index.js';

export type ClientName = keyof typeof CLIENTS;

export const REPOSITORY = path.join(import.meta.dirname, '../../../..');
const INSTALLED = path.join(REPOSITORY, 'packages/runtime-checks/node_modules');

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-codemods-')));
afterAll(() => fs.rmSync(root, { recursive: true }));

/** A path in a project that has one version of a client installed. The file itself does not exist. */
export function pathIn(client: ClientName, name = 'module.ts') {
  const modules = path.join(root, client, 'node_modules');
  if (!fs.existsSync(modules)) {
    fs.mkdirSync(path.join(modules, '@upstash'), { recursive: true });
    fs.writeFileSync(path.join(root, client, 'package.json'), '{ "type": "module" }');
    for (const library of ['ioredis', 'iovalkey', 'redis', '@upstash/redis']) {
      const installed = (CLIENTS[client] as Record<string, string>)[library] ?? library;
      fs.symlinkSync(path.join(INSTALLED, installed), path.join(modules, library));
    }
  }
  return path.join(root, client, name);
}

/** Rewritten texts by path, for the last test to compile. A second program would work out the clients' types again. */
export const outputs: Record<string, string> = {};

const parsed = new Map<string, ts.SourceFile | undefined>();

/** What `tsc --strict` says of each text, by its path. A test file reads the clients' types only once. */
export function typeErrors(texts: Record<string, string>) {
  const options: ts.CompilerOptions = {
    strict: true,
    noUncheckedIndexedAccess: true,
    noUnusedLocals: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    lib: ['lib.es2022.d.ts'],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: ['node'],
    typeRoots: [path.join(REPOSITORY, 'node_modules/@types')],
  };
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.readFile = (file) => texts[file] ?? ts.sys.readFile(file);
  const parse = host.getSourceFile;
  host.getSourceFile = (file, ...rest) => {
    if (file in texts || !parsed.has(file)) parsed.set(file, parse(file, ...rest));
    return parsed.get(file);
  };
  const program = ts.createProgram(Object.keys(texts), options, host);
  return Object.keys(texts).flatMap((file) =>
    program.getSemanticDiagnostics(program.getSourceFile(file)).map(({ messageText, start = 0 }) => {
      const line = texts[file].slice(0, start).split('\n').length;
      return `${path.relative(root, file)}:${line} ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
    }),
  );
}
