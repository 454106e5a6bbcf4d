import fs from 'node:fs';
import path from 'node:path';
import {
  type Client,
  clientOption,
  filesWith,
  foldersUp,
  isOperation,
  leadingTo,
  LIBRARIES,
  LISTENS,
  manifestIn,
  memoize,
  Model,
  printingOf,
  Project,
  SERVERLESS_FILES,
  SERVERLESS_IMPORT,
} from '@redislint/analysis';

const LOOKS_LIKE_WATCH =
  /\bawait [\w.]+\.watch\(\s*[^\s)]|\.watch\([^]*\.(multi|unwatch)\(|(call|command)\(\s*\[?['"`]watch\b/i;

/** A client may be handed anywhere, so any WATCH or open MULTI in the project counts, even on a receiver out of sight. */
const holdsTransactions = memoize(
  (project: Project): boolean =>
    filesWith(project, LOOKS_LIKE_WATCH).length > 0 ||
    [...project.models.values()].some(({ calls }) =>
      calls.some((each) =>
        isOperation(each)
          ? each.name === 'watch'
          : each.method === 'multi' && /pipeline:\s*false/.test(each.sent.source),
      ),
    ),
);

/** Whether a client may have been given an option, which may be set anywhere in the project. */
export function mayHaveOption({ project }: Model, client: Client, option: string): boolean {
  const given = clientOption(client, option);
  return given.kind === 'constant' ? !!given.value : !project.isFullyRead || filesWith(project, option).length > 0;
}

/** What a new MULTI would change on a client, if anything. */
export function multiRisk(model: Model, client: Client): string | undefined {
  if (client.library && LIBRARIES[client.library].connects) {
    if (!model.project.isFullyRead) return 'a file of the project that is missing may WATCH on this client';
    if (holdsTransactions(model.project))
      return 'the project uses WATCH or an open MULTI, which another MULTI on the connection ends';
  }
  return printingOf(client).multiHazards.find(({ option, isOnByDefault }) => {
    return (isOnByDefault && clientOption(client, option).kind !== 'constant') || mayHaveOption(model, client, option);
  })?.risk;
}

/** Whether the project loads a file into a Node process that listens on a port, and deploys it in no other way. */
export const runsInNodeServer = memoize((model: Model): boolean => {
  const { file } = model.tree;
  const packages = [...foldersUp(file)].filter(manifestIn);
  const isDeployed = packages.some((folder) => SERVERLESS_FILES.some((name) => fs.existsSync(path.join(folder, name))));
  // A runtime that calls `fetch` or `handler` itself takes it from the entry's exports.
  const hosted = [
    SERVERLESS_IMPORT,
    /\bexport default\b[^;]*\bfetch\b|['"]hono['"][^]*\bexport default\b|\bexport (const|(async )?function) handler\b|\bexports\.handler\b/,
  ];
  const loads = (pattern: RegExp): boolean => {
    const entries = filesWith(model.project, pattern).map((each) => each.file);
    const loaders = leadingTo([file], entries);
    return entries.some((entry) => loaders.has(entry));
  };
  return !isDeployed && loads(LISTENS) && !hosted.some(loads);
});
