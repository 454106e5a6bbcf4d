// Where request handlers run.

/** Packages that route HTTP requests. */
export const SERVER_PACKAGE =
  /^(express|fastify(-plugin)?|hono|koa|koa-router|@koa\/router|restify|polka|@hapi\/hapi|@nestjs\/common|(node:)?http[s2]?)(\/|$)/;
export const ROUTING_METHOD = /^(get|post|put|patch|delete|all|options|head|use|route)$/i;

/** Source text that opens a port in Node. */
export const LISTENS = /\.listen\(|['"]@hono\/node-server['"]/;

/** Source text, and files beside a package.json, that deploy handlers where the process is frozen or is not Node. */
export const SERVERLESS_IMPORT =
  /['"](@?[\w/-]*(serverless|aws-lambda)[\w/-]*|(@[\w-]+\/|firebase-)functions[\w/-]*|cloudflare:\w+|hono\/(vercel|netlify|bun|deno|lambda-edge|cloudflare[\w-]*))['"]|\b(Bun|Deno)\.serve\(/;
export const SERVERLESS_FILES = [
  ...['toml', 'json', 'jsonc'].map((extension) => `wrangler.${extension}`),
  ...['yml', 'yaml', 'ts'].map((extension) => `serverless.${extension}`),
  ...['vercel.json', 'netlify.toml', 'samconfig.toml', 'sst.config.ts'],
];
