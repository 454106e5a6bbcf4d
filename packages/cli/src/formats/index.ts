import type { Report } from '../check/report.js';

export interface FormatOptions {
  /** The file that the text goes to, if not to stdout. */
  output?: string;
}

export interface Format {
  load(): Promise<{ render: (report: Report, options: FormatOptions) => string }>;
  needsFingerprints?: boolean;
  needsKeyMap?: boolean;
}

/** Each loads only when asked for: those that show diffs bring in the codemods. */
export const FORMATS = {
  text: { load: () => import('./text.js') },
  json: { load: () => import('./json.js') },
  markdown: { load: () => import('./markdown.js') },
  github: { load: () => import('./github.js') },
  sarif: { load: () => import('./sarif.js'), needsFingerprints: true },
  gitlab: { load: () => import('./gitlab.js'), needsFingerprints: true },
  rdjson: { load: () => import('./rdjson.js') },
  html: { load: () => import('./html/page.js'), needsFingerprints: true, needsKeyMap: true },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
