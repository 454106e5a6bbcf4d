const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs work that has servers and files to remove. A signal aborts it, and ends this process once it has rejected. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const interrupt = new AbortController();
  const stopListening = (): void => SIGNALS.forEach((signal) => process.off(signal, onSignal));
  const die = (signal: NodeJS.Signals): void => {
    stopListening();
    process.kill(process.pid, signal);
  };
  const onSignal = (signal: NodeJS.Signals): void => (interrupt.signal.aborted ? die(signal) : interrupt.abort(signal));
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work(interrupt.signal);
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    die(interrupt.signal.reason);
    // The signal arrives in a moment, and the timer keeps the process there for it.
    return await new Promise(() => setTimeout(() => process.exit(2), 1000));
  } finally {
    stopListening();
  }
}
