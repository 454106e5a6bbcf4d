/** Start and end offsets in UTF-16 code units, in the text without its byte-order mark. */
export type Range = readonly [start: number, end: number];

/** Lines and columns start at 1, and the end column is exclusive. */
export interface Place {
  range: Range;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface TextEdit {
  range: Range;
  text: string;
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

/** A place in any file of the project. */
export interface Site extends Place {
  /** An absolute path. */
  file: string;
}
