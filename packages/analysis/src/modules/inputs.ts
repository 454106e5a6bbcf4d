import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export interface GitCall {
  cwd: string;
  args: string[];
  input?: string;
  /** It must not get what a hook is told of its own repository, which is wrong for any other. */
  isForAnyRepository?: boolean;
}

/** All that a result was made from. While none of it changes, the result stays the same. */
export interface Inputs {
  /** Files whose content was asked for, and folders that were listed. */
  read: Set<string>;
  /** Paths of which only the existence was asked. */
  probed: Set<string>;
  git: (GitCall & { answer: string })[];
}

let inputs: Inputs | undefined;

/** From now on, keeps note of what is asked of the disk and of git. */
export function recordInputs(): Inputs {
  return (inputs = { read: new Set(), probed: new Set(), git: [] });
}

export function noteInput(kind: 'read' | 'probed', file: string): void {
  inputs?.[kind].add(file);
}

export function exists(file: string): boolean {
  noteInput('probed', file);
  return fs.existsSync(file);
}

export function answerOf({ status, stdout }: SpawnSyncReturns<Buffer>): string {
  return `${status} ${createHash('sha256')
    .update(stdout ?? '')
    .digest('base64')}`;
}

export function runGit(call: GitCall): SpawnSyncReturns<Buffer> {
  const { cwd, args, input = '', isForAnyRepository } = call;
  const own = {
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_CEILING_DIRECTORIES: path.dirname(cwd),
  };
  const env = isForAnyRepository ? { ...process.env, ...own } : process.env;
  // A repository's settings may name a program to watch its files, and none of its programs is run.
  const result = spawnSync('git', ['-c', 'core.fsmonitor=', ...args], { cwd, env, input, maxBuffer: Infinity });
  inputs?.git.push({ ...call, answer: answerOf(result) });
  return result;
}
