/** Something that the user can put right. Its message is one line that names the cause, and the exit status is 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** The cause in a system error's message, such as "permission denied", without its code, call and path. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
