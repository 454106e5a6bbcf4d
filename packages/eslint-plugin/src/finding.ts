import type { LibraryName } from './redis/libraries.js';

/** Start and end offsets in UTF-16 code units, in the text without its byte-order mark. */
export type Range = readonly [start: number, end: number];

/** `error` is shown as Critical, `warn` as Moderate. */
export type Severity = 'error' | 'warn';

export interface TextEdit {
  range: Range;
  text: string;
}

/** An edit within one expression. ESLint offers a safe one as a fix and an unsafe one as a suggestion. */
export interface InlineFix {
  safety: 'safe' | 'unsafe';
  /** What it does, in the imperative. An unsafe one also says what changes. */
  description: string;
  edits: TextEdit[];
}

/** What a rule knew when it reported. */
export interface Facts {
  /** Undefined when only a name showed the client. Such a finding is never rewritten. */
  library?: LibraryName;
  /** The installed version of the library, or else the declared range. */
  version?: string;
  /** The command's lowercase name. */
  command?: string;
  /** The pattern of the command's first key. */
  key?: string;
  /** Other places that are part of the cause, such as the write before an EXPIRE. Each rule says which. */
  related: Range[];
}

/** Lines and columns start at 1, and the end column is exclusive. */
export interface Place {
  range: Range;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** One misuse, as plain data. */
export interface Finding extends Place {
  /** Without the `redis/` prefix. */
  rule: string;
  severity: Severity;
  messageId: string;
  /** The consequence and the way out. */
  message: string;
  facts: Facts;
  fix?: InlineFix;
}

/** A comment that switches redislint's rules off. Its place is the comment's. */
export interface Suppression extends Place {
  kind: 'redislint-ignore' | 'eslint-disable';
  /** Without the `redis/` prefix. Empty means every rule. */
  rules: string[];
  reason?: string;
  /** The text that it covers. */
  covers: Range;
  /** False when it hides no finding, although every rule that it names was run. */
  used: boolean;
}

/** A file that cannot be checked: it does not parse, or it is past a limit. */
export class SourceError extends Error {
  override name = 'SourceError';

  constructor(
    message: string,
    readonly line = 1,
    readonly column = 1,
  ) {
    super(message);
  }
}
