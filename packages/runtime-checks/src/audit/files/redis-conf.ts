import path from 'node:path';
import { AuditError, type Server } from '../facts.js';
import { parseConf } from './conf-syntax.js';
import { openOnDisk, withIncludes } from './includes.js';
import { BYTE_ORDER_MARK } from './read.js';
import { serverFrom } from './settings.js';

/** Any text whose lines start with a word has the syntax, so a real one must also have one of these. */
const FAMILIAR =
  /^(append.*|aclfile|bind|cluster-.*|daemonize|databases|dbfilename|dir|include|io-threads|lazyfree-.*|loadmodule|log(file|level)|max(clients|memory.*)|notify-keyspace-events|port|protected-mode|rename-command|repl.*|requirepass|save|slaveof|slowlog-.*|tcp-.*|timeout|tls-.*|unixsocket|user)$/;

export function serverInConf(text: string, file: string, version?: string): Server {
  const directives = parseConf(text, file);
  if (directives.some(({ name }) => name === 'sentinel')) {
    throw new AuditError(`${file} configures Sentinel, which holds no data: audit the servers that it watches`);
  }
  if (directives.some(({ name }) => name !== BYTE_ORDER_MARK) && !directives.some(({ name }) => FAMILIAR.test(name))) {
    throw new AuditError(`${file} is neither a redis.conf nor a Compose file`);
  }
  const settings = withIncludes(directives, (name, from) => openOnDisk(path.resolve(path.dirname(from), name)));
  return serverFrom(settings, path.basename(file), { file }, version);
}
