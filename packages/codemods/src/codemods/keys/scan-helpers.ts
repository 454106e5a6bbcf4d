import { type Client, printingOf, replyStyleOf, versionIs } from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';

/** A page of this size holds the server up for a few milliseconds. */
const COUNT = 1000;

/** How a library walks the keys: the method that it needs of a client, and the loop that fills `found`. */
interface Walk {
  method: string;
  loop: string;
}

function walkOf({ style }: Context, client: Client): Walk {
  const code = style.code(style.indent);
  const { iteratesKeysIn, textCursorIn = '*' } = replyStyleOf(client);
  // Pools and Sentinels are newer than cursors that are numbers.
  const hasTextCursor = versionIs(client, textCursorIn) || client.topology === 'pool' || client.topology === 'sentinel';
  if (iteratesKeysIn && !hasTextCursor) {
    const yieldsKeys = versionIs(client, iteratesKeysIn);
    const add = yieldsKeys ? code`found.add(key);` : code`for (const key of [page].flat()) found.add(key);`;
    return {
      method: `scanIterator(options: { MATCH: string; COUNT: number }): AsyncIterable<${yieldsKeys ? 'string' : 'string | string[]'}>`,
      loop: code`
        for await (const ${yieldsKeys ? 'key' : 'page'} of client.scanIterator({ MATCH: pattern, COUNT: ${COUNT} })) {
          ${add}
        }`,
    };
  }
  const { method, page, options, cursor } = printingOf(client).scan;
  return {
    method: style.filled(method),
    loop: code`
      let cursor = '0';
      do {
        const ${page} = await client.scan(cursor, ${style.filled(options, { COUNT_OF_PAGE: COUNT })});
        for (const key of keys) found.add(key);
        cursor = ${cursor};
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
  const guard = printingOf(client).scan.dropsEmptyPattern
    ? code`if (pattern.length === 0) return [];` + style.eol + style.indent
    : '';
  return context.helper(
    ['scanKeys', 'scanMatchingKeys'],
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
  const cluster = printingOf(client).scan.cluster ?? decline('its library has no way to ask each node');
  const { generic, member } = cluster;
  const [type, nodes] = [style.filled(cluster.type, { NODE: node }), style.filled(cluster.nodes, {}, style.indent)];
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
