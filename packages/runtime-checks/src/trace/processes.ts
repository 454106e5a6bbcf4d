import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { FOLDER_VARIABLE } from './environment.js';

export interface Process {
  pid: number;
  /** The name of its program's file. */
  program: string;
}

const POLL_MS = 50;
const NODE = /^node(js)?\d*$/;
const SHELL = /^((a|ba|da|k|z)?sh|busybox)$/;

/** A process may end at any moment, or belong to another user. */
function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}

const about = (pid: number, file: string): string => orEmpty(() => fs.readFileSync(`/proc/${pid}/${file}`, 'utf8'));
const programOf = (pid: number): string => path.basename(orEmpty(() => fs.readlinkSync(`/proc/${pid}/exe`)));

/** The running processes that have inherited this trace's environment, whoever their parent is by now. */
export function processesOf(folder: string): Process[] {
  const variable = `${FOLDER_VARIABLE}=${folder}`;
  if (process.platform === 'linux') {
    const pids = fs.readdirSync('/proc').map(Number);
    return pids
      .filter((pid) => pid && about(pid, 'environ').includes(variable))
      .map((pid) => ({ pid, program: programOf(pid) }));
  }
  const listing =
    spawnSync('ps', ['axeww', '-o', 'pid=,command='], { encoding: 'utf8', maxBuffer: Infinity }).stdout ?? '';
  const rows = listing.split('\n').filter((row) => row.includes(variable));
  return rows
    .map((row) => row.trim().split(/\s+/))
    .map(([pid, file = '']) => ({ pid: Number(pid), program: path.basename(file) }));
}

/** Waits for what the command left in the background, and gives those that could still use Redis from Node. */
export async function awaitBackground(folder: string, limit: AbortSignal): Promise<Process[]> {
  for (let wasEmpty = false; ; await setTimeout(wasEmpty ? 5 : POLL_MS)) {
    const running = processesOf(folder);
    if (limit.aborted) return running.filter(({ program }) => NODE.test(program) || SHELL.test(program));
    // A process shows no environment while it changes its program, so one look is not enough.
    if (wasEmpty && running.length === 0) return [];
    wasEmpty = running.length === 0;
  }
}

function withDescendants(pid: number): number[] {
  const children = about(pid, `task/${pid}/children`).split(' ').filter(Boolean);
  return [pid, ...children.map(Number).flatMap(withDescendants)];
}

/**
 * On Linux, notices the Node processes under `root` that do not load the recorder, as after `env -i`. Stops when the
 * returned function is called, which gives their number.
 */
export function watchForUntraced(root: number, preload: string): () => number {
  const untraced = new Set<number>();
  const isUntraced = (pid: number): boolean =>
    // With a second thread it has finished starting, and shows its own environment.
    !/^Threads:\s*1$/m.test(about(pid, 'status')) &&
    !about(pid, 'environ').includes(path.basename(preload)) &&
    NODE.test(programOf(pid));
  const timer = setInterval(() => {
    for (const pid of withDescendants(root)) if (isUntraced(pid)) untraced.add(pid);
  }, POLL_MS);
  return () => {
    clearInterval(timer);
    return untraced.size;
  };
}
