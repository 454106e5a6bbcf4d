import { type Client, versionIs } from '@redislint/analysis';
import type { Context } from '../../engine/context.js';

/** A page of this size holds the server up for a few milliseconds. */
const COUNT = 1000;

/** How a library walks the keys: the method that it needs of a client, and the loop that fills `found`. */
interface Walk {
  method: string;
  loop: string;
}

function walkOf({ style }: Context, client: Client): Walk {
  const code = style.code(style.indent);
  // Pools and Sentinels came with version 5.
  const hasStringCursor = versionIs(client, '>=5.0.0') || client.topology === 'pool' || client.topology === 'sentinel';
  if (client.dialect === 'node-redis' && !hasStringCursor) {
    // Version 4 yields single keys, and later ones yield pages.
    const isVersion4 = versionIs(client, '<5.0.0');
    const add = isVersion4 ? code`found.add(key);` : code`for (const key of [page].flat()) found.add(key);`;
    return {
      method: `scanIterator(options: { MATCH: string; COUNT: number }): AsyncIterable<${isVersion4 ? 'string' : 'string | string[]'}>`,
      loop: code`
        for await (const ${isVersion4 ? 'key' : 'page'} of client.scanIterator({ MATCH: pattern, COUNT: ${COUNT} })) {
          ${add}
        }`,
    };
  }
  const { method, page, options } = {
    ioredis: {
      method: code`scan(cursor: string, match: 'MATCH', pattern: string, count: 'COUNT', size: number): Promise<[string, string[]]>`,
      page: '[next, keys]',
      options: code`'MATCH', pattern, 'COUNT', ${COUNT}`,
    },
    'node-redis': {
      method:
        'scan(cursor: string, options: { MATCH: string; COUNT: number }): Promise<{ cursor: string; keys: string[] }>',
      page: '{ cursor: next, keys }',
      options: `{ MATCH: pattern, COUNT: ${COUNT} }`,
    },
    upstash: {
      method:
        'scan(cursor: string | number, options: { match: string; count: number }): Promise<[string | number, string[]]>',
      page: '[next, keys]',
      options: `{ match: pattern, count: ${COUNT} }`,
    },
  }[client.dialect ?? 'ioredis'];
  return {
    method,
    loop: code`
      let cursor = '0';
      do {
        const ${page} = await client.scan(cursor, ${options});
        for (const key of keys) found.add(key);
        cursor = ${client.dialect === 'upstash' ? 'String(next)' : 'next'};
      } while (cursor !== '0');`,
  };
}

/** What follows the name of a helper that takes a client of some type, and a pattern. */
function signature(context: Context, clientType: string, generic = ''): string {
  const { style } = context;
  if (!style.isTypeScript) return '(client, pattern)';
  const oneLine = `${generic}(client: ${clientType}, pattern: string): Promise<string[]>`;
  if (!oneLine.includes('\n') && `async function scanKeys${oneLine} {`.length <= style.width) return oneLine;
  return context.code()`
    ${generic}(
      client: ${clientType},
      pattern: string${style.trailingComma}
    ): Promise<string[]>`;
}

/** The name of a function that gives what KEYS would on one server. Its parameter's type fits any wrapper or subclass. */
export function scanHelper(context: Context, client: Client): string {
  const { style } = context;
  const { method, loop } = walkOf(context, client);
  const code = context.code();
  const type = style.code(style.indent)`
      {
        ${method};
      }`;
  // These libraries leave out a pattern that is empty or missing, and SCAN then matches every key.
  const guard =
    client.dialect === 'ioredis' ? '' : code`if (pattern.length === 0) return [];` + style.eol + style.indent;
  return context.helper(
    'scanKeys',
    (name) => code`
      /** The keys that match a pattern, a page at a time so that other clients need not wait. */
      async function ${name}${signature(context, type)} {
        ${guard}const found = new Set${style.typed('<string>')}();
        ${loop}
        return Array.from(found);
      }`,
  );
}

/** The name of a function that scans every master of a Cluster, or a single server where the client can be either. */
export function clusterScanHelper(context: Context, client: Client): string {
  const { style } = context;
  const scan = scanHelper(context, client);
  const body = style.code(style.indent);
  const node = `Parameters<typeof ${scan}>[0]`;
  const { generic, type, member, nodes } =
    client.dialect === 'ioredis'
      ? {
          generic: '',
          type: body`{ ping(): Promise<unknown>; nodes(role: 'master'): ${node}[] }`,
          member: 'nodes',
          nodes: body`
            await client.ping(); // A Cluster knows its nodes only once it is connected.
            const nodes = client.nodes('master');`,
        }
      : {
          generic: '<Master>',
          type: `{ masters: Master[]; nodeClient(master: Master): ${node} | Promise<${node}> }`,
          member: 'masters',
          nodes: body`const nodes = await Promise.all(client.masters.map((master) => client.nodeClient(master)));`,
        };
  const isMixed = client.topology !== 'cluster';
  const single = isMixed
    ? body`if (!('${member}' in client)) return ${scan}(client, pattern);` + style.eol + style.indent
    : '';
  const code = context.code();
  return context.helper(
    'scanClusterKeys',
    (name) => code`
      /** The keys that match a pattern, from every master of a Cluster. */
      async function ${name}${signature(context, isMixed ? `${node} | ${type}` : type, generic)} {
        ${single}${nodes}
        const lists = await Promise.all(nodes.map((node) => ${scan}(node, pattern)));
        return Array.from(new Set(lists.flat()));
      }`,
  );
}
