import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const CHECKOUT = path.join(import.meta.dirname, '../../..');
export const CLI = path.join(CHECKOUT, 'dist/cli.js');

/** The environment without whatever the machine's CI runner, terminal or git set-up would add to the output. */
export const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GITHUB_|GIT_|FORCE_COLOR$|CI$)/.test(name))),
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: '1',
};

/** A temporary folder with these files, removed when the test ends. `run` spawns the built command line in it. */
export function project(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const at = (name) => path.join(root, name);
  const self = {
    root,
    at,
    read: (name) => fs.readFileSync(at(name), 'utf8'),
    /** Text and buffers are written as they are, and other values as JSON. */
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        const raw = typeof content === 'string' || Buffer.isBuffer(content);
        fs.mkdirSync(path.dirname(at(name)), { recursive: true });
        fs.writeFileSync(at(name), raw ? content : JSON.stringify(content));
      }
      return self;
    },
    run(args, { cwd = '.', env = {}, ...options } = {}) {
      const all = { cwd: at(cwd), env: { ...ENV, ...env }, encoding: 'utf8', maxBuffer: 2 ** 28, ...options };
      const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], all);
      return { status, stdout, stderr };
    },
    git(...args) {
      const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
      return execFileSync('git', [...identity, ...args], { cwd: root, env: ENV, encoding: 'utf8', stdio: 'pipe' });
    },
    /** Commits everything. The first call makes the repository, on the branch `main`. */
    commit() {
      if (!fs.existsSync(at('.git'))) self.git('init', '--quiet', '--initial-branch=main');
      self.git('add', '--all');
      self.git('commit', '--quiet', '--allow-empty', '--message=Change');
      return self;
    },
  };
  return self.write(files);
}
