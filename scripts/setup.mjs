import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');

/** Runs a step in the checkout with its output on stderr, which leaves stdout to the results. Exits if it fails. */
export function step(command, args) {
  // npm and npx are batch files on Windows.
  const shell = process.platform === 'win32' && command === 'npx';
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], shell });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 2);
}

/** Installs the workspace. pnpm then runs `prepare`, which builds. */
export function installAndBuild() {
  step('npx', ['-y', 'pnpm@10', 'install', '--frozen-lockfile', '--config.confirmModulesPurge=false']);
}
