import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { audit } from '../../src/index.js';
import { startLocalRedis } from '../../src/server/local.js';
import { connectTo } from '../support/index.js';

/** Each finding as `rule:messageId`, with a `!` after a Critical one. */
export const namesIn = ({ findings }) =>
  findings.map(
    ({ rule, messageId, severity }) => `${rule.replace('audit/', '')}:${messageId}${severity === 'error' ? '!' : ''}`,
  );

export const gapsIn = ({ notChecked }) => Object.fromEntries(notChecked.map(({ check, reason }) => [check, reason]));

/** The message that an audit fails with. */
export const failureOf = (target, options?) =>
  audit(target, options).then(
    () => 'it did not fail',
    (error) => (error.name === 'AuditError' ? error.message : Promise.reject(error)),
  );

/** A temporary folder with these files, removed when the test ends. Gives the path of the first. */
export function files(contents) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'redislint audit é-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(contents)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), content);
  }
  return path.join(root, Object.keys(contents)[0]);
}

export const PASSWORD = 'c0rrect-h0rse';

/** Directives with which nothing is wrong, for a queue. */
export const SOUND = [
  'maxmemory 64mb',
  'maxmemory-policy noeviction',
  'appendonly yes',
  'bind 127.0.0.1',
  `user default on >${PASSWORD} ~* &* +@all -keys -flushall -flushdb`,
  // A busy machine can make any command slow.
  'slowlog-log-slower-than 60000000',
];

/** A real server that has read these directives from a file, stopped when the test ends. */
export async function serverWith(directives, others = {}) {
  const conf = files({ 'redis.conf': '', ...others });
  fs.writeFileSync(conf, directives.join('\n').replaceAll('HERE', path.dirname(conf)));
  const server = await startLocalRedis(['--include', conf]);
  onTestFinished(server.stop);
  const redis = await connectTo({ ...server, password: directives.join().includes(PASSWORD) ? PASSWORD : undefined });
  const as = (login) => `redis://${login}@${server.host}:${server.port}`;
  return { ...server, conf, redis, as, url: as(`:${PASSWORD}`), bareUrl: server.url };
}
