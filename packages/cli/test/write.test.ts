import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { replaceFile } from '../src/files/write.js';
import { project } from './project.js';

test('writes through a link, and keeps the mode and the owner', () => {
  const { at, read } = project({ 'a.ts': 'old' });
  fs.symlinkSync('a.ts', at('link.ts'));
  // Only root can give a file away.
  const owner = process.getuid() === 0 ? { uid: 1234, gid: 5678 } : { uid: process.getuid(), gid: process.getgid() };
  fs.chownSync(at('a.ts'), owner.uid, owner.gid);
  fs.chmodSync(at('a.ts'), 0o762);
  replaceFile(at('link.ts'), 'new');
  expect(read('a.ts')).toBe('new');
  expect(fs.statSync(at('a.ts'))).toMatchObject({ ...owner, mode: 0o100762 });
});

test('writes where the owner cannot be kept', () => {
  const { at, read } = project({ 'a.ts': 'old' });
  const chown = vi.spyOn(fs, 'chownSync').mockImplementation(() => {
    throw new Error('EPERM: operation not permitted');
  });
  onTestFinished(() => chown.mockRestore());
  replaceFile(at('a.ts'), 'new');
  expect(read('a.ts')).toBe('new');
});

test("does not follow a link that has the temporary file's name", () => {
  const { at, read, root } = project({ 'a.ts': 'old', other: 'kept' });
  fs.symlinkSync('other', at(`a.ts.${process.pid}.tmp`));
  replaceFile(at('a.ts'), 'new');
  expect([read('a.ts'), read('other'), fs.readdirSync(root)]).toEqual(['new', 'kept', ['a.ts', 'other']]);
});
