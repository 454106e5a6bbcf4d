import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { connectTo, startRedis } from '../../../runtime-checks/test/support/index.js';
import { CHECKOUT, project } from '../project.js';

export const LIBRARIES = ['ioredis', 'ioredis5', 'iovalkey', 'redis', 'redis5', 'redis4'];
export const MODULES = path.join(CHECKOUT, 'packages/runtime-checks/node_modules');

/** One server for the test file, emptied before each test. */
export function sharedRedis() {
  const shared = { url: '', server: undefined, client: undefined };
  beforeAll(async () => {
    shared.server = await startRedis();
    shared.client = await connectTo(shared.server);
    shared.url = shared.server.url;
  });
  beforeEach(() => shared.client.flushall());
  afterAll(async () => {
    shared.client.disconnect();
    await shared.server.stop();
  });
  return shared;
}

/** A project that can import every client library, and Vitest. */
export function program(files) {
  const made = project(files);
  fs.mkdirSync(made.at('node_modules'), { recursive: true });
  for (const name of [...LIBRARIES, 'vitest']) {
    if (!fs.existsSync(made.at(`node_modules/${name}`))) {
      fs.symlinkSync(fs.realpathSync(path.join(MODULES, name)), made.at(`node_modules/${name}`));
    }
  }
  return {
    ...made,
    /** The JSON report. `found` has a `file:line rule` for each finding. */
    trace(url, command, options = []) {
      const result = made.run(['trace', '--format', 'json', ...options, '--', ...command], { env: { REDIS_URL: url } });
      if (!result.stdout) throw new Error(result.stderr);
      const report = JSON.parse(result.stdout);
      const found = report.findings.map(
        ({ filePath, line, ruleId }) => `${path.relative(made.root, filePath)}:${line} ${ruleId}`,
      );
      return { ...result, ...report, found: found.sort() };
    },
    /** What the files' `// expect: RULE` comments ask for, in the form of `found`. */
    expected: Object.entries(files)
      .flatMap(([name, text]) =>
        String(text)
          .split('\n')
          .flatMap((line, index) =>
            [...line.matchAll(/expect: ([\w/-]+)/g)].map(([, rule]) => `${name}:${index + 1} ${rule}`),
          ),
      )
      .sort(),
  };
}

/**
 * A module in the spelling of one library, from one in node-redis's. It has `connect()`, which ioredis's version
 * need not await, an open client `redis`, `sleep`, and twelve `ids`.
 */
export function spelled(library, body) {
  const io = library.startsWith('io');
  const open = io
    ? `import Redis from '${library}'; const connect = (options) => new Redis(process.env.REDIS_URL, options);`
    : `import { createClient } from '${library}'; const connect = () => createClient({ url: process.env.REDIS_URL }).connect();`;
  const inIoredis = (text) =>
    text
      .replace(/\.([a-z]+[A-Z]\w*)\(/g, (call, name) =>
        /^(createServer|defineCommand|execAs)|Sync$/.test(name) ? call : call.toLowerCase(),
      )
      .replace(/\.multi\(\)(.*)\.execAsPipeline\(\)/g, '.pipeline()$1.exec()')
      .replace(/\{ ((?:EX|PX|NX|XX|KEEPTTL): [^}]*) \}/g, (_, options) =>
        options
          .replaceAll(': true', '')
          .replace(/[A-Z]{2,}/g, "'$&'")
          .replaceAll(':', ','),
      )
      .replace(/\{ keys: \[(.*?)\], arguments: \[(.*?)\] \}/g, '1, $1, $2');
  return `import { setTimeout as sleep } from 'node:timers/promises';
${open}
const redis = await connect();
const ids = Array.from({ length: 12 }, (_, index) => index + 1);
${io ? inIoredis(body) : body}
process.exit();
`;
}
