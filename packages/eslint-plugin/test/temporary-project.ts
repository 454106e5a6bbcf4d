import fs from 'node:fs';
import path from 'node:path';
import { inject } from 'vitest';

/** Writes files, objects as JSON, into a folder that is removed after the run. */
export function temporaryProject(files: Record<string, string | object>) {
  const root = fs.mkdtempSync(path.join(inject('scratch'), 'project-'));
  const at = (name: string) => path.join(root, name);
  const write = (name: string, content: string | object) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), typeof content === 'string' ? content : JSON.stringify(content));
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { root, at, write };
}
