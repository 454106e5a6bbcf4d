import { once } from 'node:events';
import type { ProofResult } from './proof.js';

export interface VerifyOptions {
  /** The container image, as for `startRedis`. */
  image?: string;
  /** Only these rules' proofs. */
  rules?: string[];
  /** Told which Redis was started, before the first proof runs. */
  onStart?(description: string): void;
  /** Ends the run early. Its servers are gone by the time that `verify` rejects. */
  signal?: AbortSignal;
}

/** Runs the proofs on a throwaway Redis. */
export async function verify({ image, rules, onStart, signal }: VerifyOptions = {}): Promise<{
  server: string;
  results: ProofResult[];
}> {
  const aborted = signal ? [once(signal, 'abort').then(() => undefined)] : [];
  const [{ loadCases }, { startProver }] = await Promise.all([import('./cases.js'), import('./prover.js')]);
  const cases = await loadCases(rules);
  const prover = await startProver(cases, image);
  try {
    onStart?.(prover.description);
    const results: ProofResult[] = [];
    for (const each of cases) {
      const result = await Promise.race([...aborted, prover.prove(each)]);
      if (!result) throw signal?.reason;
      results.push(result);
    }
    return { server: prover.description, results };
  } finally {
    await prover.stop();
  }
}
