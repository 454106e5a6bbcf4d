/** A command that cannot be run, or a saved trace that cannot be read. Its message is one line that names the cause. */
export class TraceError extends Error {
  override name = 'TraceError';
}
