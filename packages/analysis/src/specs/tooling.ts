export const TEST_WORD = /^(tests?|testing|e2e)$/;
export const TEST_HOOK = /^((before|after)(Each|All)?|it|test|describe)$/;
export const TEST_PACKAGE = /^(vitest|node:test|bun:test|@jest\/|@playwright\/test|@?testcontainers)/;
/** The name or the value of a stage. Its group is set for production. */
export const STAGE = /^_*(?:is_?)?(?:(prod|production)|dev|development|test|testing|local)(?:_?env|_?mode)?_*$/i;
/** Words in the path or the functions of a route that only an operator or a scheduler calls. */
export const OPERATOR_WORD =
  /^(admin|debug|internal|cron|migrat\w+|backfill|maintenance|cleanup|purge|flush|reset|rebuild|dev)$/;
