/** About 50,000 lines. Anything larger is generated or bundled. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;

/** Levels of the syntax tree. Every link of a call chain or an `else if` ladder counts. */
export const MAX_NESTING = 1000;

export const TOO_DEEP = `nested deeper than the limit of ${MAX_NESTING} levels`;
