// Words in the names around a loop that tell what it goes over.

/** An item that is itself a list of items. */
export const GROUP_WORD = /^(chunks?|batch|batches|pages?|slices?|shards?)$/;
export const RETRY_WORD = /^(attempts?|retry|retries|tries|pass|passes|rounds?)$/;
export const PAGING_WORD = /^(pages?|chunks|batches|cursor)$/;

/** The start of a call that only lets time pass. */
export const PAUSE = /sleep|delay|wait(?! )|timeout/i;
