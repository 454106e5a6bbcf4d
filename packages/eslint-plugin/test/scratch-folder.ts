import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Vitest's global setup: one folder for every temporary project of the run. */
export default function setup({ provide }) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-test-')));
  provide('scratch', folder);
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
