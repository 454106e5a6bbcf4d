import { type ChildProcess, spawn } from 'node:child_process';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;

/** An idle process in this one's group, which any signal to the group ends. */
class Witness {
  private readonly process = spawn('/bin/sh', ['-c', 'ulimit -c 0; exec cat'], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  private readonly ended = new Promise<NodeJS.Signals | null>((resolve) => {
    this.process.on('exit', (_, signal) => resolve(signal)).on('error', () => resolve(null));
    this.process.stdin.on('error', () => undefined);
  });

  /** Dismisses it, and gives the signal that it got. A pending signal takes effect before the end of its input. */
  dismiss(): Promise<NodeJS.Signals | null> {
    this.process.stdin.end();
    return this.ended;
  }
}

/**
 * Until the returned function is called, signals do not end this process, and reach `child` once. A signal to the
 * process group, such as Ctrl-C, has reached it already, and many programs take a second to mean "do not clean up".
 */
export function forwardSignals(
  child: () => ChildProcess | undefined,
  onSignal: (signal: NodeJS.Signals) => void,
): () => void {
  // On Windows there is only Ctrl-C, which goes to all processes of the console.
  const newWitness = (): Witness | undefined => (process.platform === 'win32' ? undefined : new Witness());
  let witness = newWitness();
  // Signals that come together may be handled here in another order than the one in which they ended the witness.
  const sentToGroup = new Set<NodeJS.Signals | null>();
  let forwarded = Promise.resolve();
  const forward = (signal: NodeJS.Signals): void => {
    onSignal(signal);
    const seen = witness?.dismiss();
    witness = newWitness();
    forwarded = forwarded.then(async () => {
      if (seen && !sentToGroup.add(await seen).delete(signal)) child()?.kill(signal);
    });
  };
  for (const signal of FORWARDED) process.on(signal, forward);
  return () => {
    for (const signal of FORWARDED) process.off(signal, forward);
    void witness?.dismiss();
  };
}
