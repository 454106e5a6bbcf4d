/** Three lines that make a client. */
export const CLIENT = `import Redis from 'ioredis';
const redis = new Redis();
redis.on('error', console.error);
`;

/** Three lines, with a Critical finding on the second. */
export const listKeys = (name, pattern = `${name}:*`) => `export async function ${name}() {
  return redis.keys('${pattern}');
}
`;

/** Three lines, with a Moderate finding on the second. */
export const cacheForEver = (name) => `export async function ${name}(id, page) {
  await redis.set(\`cache:${name}:\${id}\`, page);
}
`;

/** The findings in the output of `--format json`, as `path:line rule` in the order of paths and lines. */
export function sites({ stdout, stderr, status }, root) {
  if (status === 2) throw new Error(stderr);
  const files = JSON.parse(stdout).sort((a, b) => (a.filePath < b.filePath ? -1 : 1));
  return files.flatMap(({ filePath, messages }) =>
    messages
      .sort((a, b) => a.line - b.line || a.column - b.column)
      .map(({ line, ruleId, messageId = 'not-checked' }) => {
        return `${filePath.slice(root.length + 1)}:${line} ${ruleId?.replace('redis/', '') ?? messageId}`;
      }),
  );
}

/** Runs `check` in a project, and gives its findings as `path:line rule`. */
export function findings(app, args = [], options = {}) {
  return sites(app.run(['check', '--format=json', ...args], options), app.root);
}
