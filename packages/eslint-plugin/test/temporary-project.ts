import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-test-')));
afterAll(() => fs.rmSync(parent, { recursive: true, force: true }));

/** Writes files, objects as JSON, into a folder that is removed after the test file. */
export function temporaryProject(files: Record<string, string | object>) {
  const root = fs.mkdtempSync(path.join(parent, 'project-'));
  const at = (name: string) => path.join(root, name);
  const write = (name: string, content: string | object) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), typeof content === 'string' ? content : JSON.stringify(content));
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { root, at, write };
}
