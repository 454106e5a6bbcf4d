import fs from 'node:fs';
import path from 'node:path';
import {
  type Client,
  clientOption,
  foldersUp,
  leadingTo,
  LISTENS,
  manifestIn,
  memoize,
  SERVERLESS_FILES,
  SERVERLESS_IMPORT,
} from '@redislint/analysis';
import { type Model } from '@redislint/eslint-plugin/internal';
import { filesWith, isPartial, modelOf, treesWith } from './files.js';

const LOOKS_LIKE_WATCH =
  /\bawait [\w.]+\.watch\(\s*[^\s)]|\.watch\([^]*\.(multi|unwatch)\(|(call|command)\(\s*\[?['"`]watch\b/i;

/** A client may be handed anywhere, so any WATCH or open MULTI in the project counts, even on a receiver out of sight. */
const holdsTransactions = memoize((model: Model): boolean =>
  treesWith(model, /\.watch\s*\(|\.WATCH\b|['"`](watch|WATCH)['"`]\s*,|pipeline:\s*false/).some((tree) => {
    if (LOOKS_LIKE_WATCH.test(tree.text)) return true;
    const { clientCalls, commands } = modelOf(model, tree);
    const opensMulti = clientCalls.some(
      ({ method, call }) => method === 'multi' && /pipeline:\s*false/.test(tree.textOf(call)),
    );
    return opensMulti || commands.some(({ name }) => name === 'watch');
  }),
);

/** Whether a client may have been given an option, which may be set anywhere in the project. */
export function mayHaveOption(model: Model, client: Client, option: string): boolean {
  const given = clientOption(client, option);
  return given.kind === 'constant' ? !!given.value : isPartial(model) || filesWith(model, option).length > 0;
}

/** What a new MULTI would change on a client, if anything. */
export function multiRisk(model: Model, client: Client): string | undefined {
  if (client.dialect === 'upstash') {
    const gathers = clientOption(client, 'enableAutoPipelining');
    return gathers.kind === 'constant' && !gathers.value
      ? undefined
      : 'a MULTI can overtake the commands that Upstash gathers into one request';
  }
  if (isPartial(model)) return 'a file of the project that is missing may WATCH on this client';
  if (holdsTransactions(model))
    return 'the project uses WATCH or an open MULTI, which another MULTI on the connection ends';
  if (client.dialect !== 'ioredis') return undefined;
  if (mayHaveOption(model, client, 'enableAutoPipelining'))
    return 'a MULTI overtakes the commands that auto-pipelining has queued';
  return mayHaveOption(model, client, 'reconnectOnError')
    ? '`reconnectOnError` does not send a MULTI again'
    : undefined;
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
    const entries = filesWith(model, pattern);
    const loaders = leadingTo([file], entries);
    return entries.some((entry) => loaders.has(entry));
  };
  return !isDeployed && loads(LISTENS) && !hosted.some(loads);
});
