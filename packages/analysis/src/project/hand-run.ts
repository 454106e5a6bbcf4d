import path from 'node:path';
import { memoize } from '../collections.js';
import { HAND_RUN_PATHS, type HandRun, OLD_COPY_SUFFIX } from '../specs/folders.js';
import type { Project } from './project.js';
import { hasTestPath } from './test-files.js';

const SERVES = /\.listen\(|Worker\(|SIGTERM/;
const RUNS_ON = /while \(true\)|for \(;;\)|subscribe\(|SIGINT/;

/** `main().then(() => process.exit(0))` ends whatever loads the file, so no server imports it. */
const exitsWhenDone = (text: string): boolean =>
  /^\w+\(\)\s*\.then\(\(\) => process\.exit\(0?\)\)/m.test(text) && !SERVES.test(text) && !RUNS_ON.test(text);

function kindByPath({ root, importers }: Project, file: string): HandRun | undefined {
  const relative = path.relative(root.folder, file).replaceAll(path.sep, '/');
  // A route is served, whatever its address says.
  if (/(^|\/)(route|page|\+server)\.\w+$|\/pages\/api\//.test(relative)) return undefined;
  if (hasTestPath(relative)) return 'a test helper';
  const named = HAND_RUN_PATHS.find(([pattern]) => pattern.test(relative))?.[1];
  const text = importers.modules.get(file)?.text ?? '';
  // A program that reads its arguments and ends itself, and serves nothing meanwhile.
  const isCommand = /\bprocess\.argv\b/.test(text) && /\bprocess\.exit\(0?\)/.test(text) && !SERVES.test(text);
  const original = file.replace(OLD_COPY_SUFFIX, '');
  if (original !== file && importers.modules.has(original)) return 'an old copy of a file';
  return named ?? (isCommand || exitsWhenDone(text) ? 'a hand-run script' : undefined);
}

const kindsIn = memoize<Project, Map<string, HandRun | undefined>>(() => new Map());

/** What kind of thing a file is, if a person runs it, and nothing that runs by itself imports it. */
export function handRunKindOf(project: Project, file: string): HandRun | undefined {
  const kinds = kindsIn(project);
  if (!kinds.has(file)) {
    const kind = kindByPath(project, file);
    kinds.set(file, kind);
    const isProgram = kind && exitsWhenDone(project.importers.modules.get(file)?.text ?? '');
    if (
      kind &&
      !isProgram &&
      !project.importers.of(file).every(({ importer }) => handRunKindOf(project, importer.file))
    )
      kinds.set(file, undefined);
  }
  return kinds.get(file);
}
