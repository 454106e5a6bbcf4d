import path from 'node:path';
import type { Trace } from './analysis/analysis.js';
import { TraceError } from './trace-error.js';

const FORMAT = 'redislint-trace';
/** Fields may be added within a version. A release reads every version up to its own. */
const VERSION = 1;

/** The text of a saved trace. Paths are relative to `root`, so that it can be compared in another checkout. */
export function serializeTrace(trace: Trace, root: string): string {
  const findings = trace.findings.map((finding) => ({
    ...finding,
    file: path.relative(root, finding.file).replaceAll(path.sep, '/'),
  }));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...trace, findings }, null, 2)}\n`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `name` names the file in errors. */
export async function parseTrace(text: string, root: string, name: string): Promise<Trace> {
  const { z } = await import('zod');
  const value = parseJson(text);
  const header = z.object({ format: z.literal(FORMAT), version: z.int().positive() }).safeParse(value);
  if (!header.success) throw new TraceError(`${name} is not a saved trace: make one with --save`);
  if (header.data.version > VERSION) {
    throw new TraceError(`${name} has format version ${header.data.version}: reading it needs a newer redislint`);
  }

  const counts = z.object({ commands: z.number(), roundTrips: z.number(), connections: z.number() });
  const finding = z.object({
    rule: z.string(),
    severity: z.enum(['error', 'warn']),
    messageId: z.string(),
    message: z.string(),
    file: z.string().transform((file) => path.resolve(root, file)),
    line: z.number().optional(),
    column: z.number().optional(),
    facts: z.object({ command: z.string(), key: z.string() }).partial(),
    count: z.number().optional(),
  });
  const pattern = counts.extend({
    pattern: z.string(),
    written: z.boolean(),
    types: z.array(z.enum(['string', 'hash', 'list', 'set', 'zset', 'stream'])),
    ttl: z.tuple([z.number(), z.number()]).optional(),
    lasting: z.boolean(),
  });
  const { data, error } = z
    .object({
      findings: z.array(finding),
      totals: counts,
      patterns: z.array(pattern),
      patternsFromSource: z.boolean().optional(),
      answered: z.number(),
      limits: z.array(z.string()),
    })
    .safeParse(value);
  if (error) throw new TraceError(`${name} is damaged at ${error.issues[0]?.path.join('.')}: save it again`);
  return data;
}
