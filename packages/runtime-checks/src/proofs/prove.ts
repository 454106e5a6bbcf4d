import { inspect, isDeepStrictEqual } from 'node:util';
import { type Bench, inLab } from './lab.js';
import type { Case, Lab, ProofResult } from './proof.js';
import { storedData } from './stored-data.js';

const shown = (value: unknown): string =>
  inspect(value, { depth: 4, breakLength: Infinity, compact: true, maxArrayLength: 8, maxStringLength: 60 });

/** Runs both versions of a case. Whatever goes wrong is the result's `failure`. */
export async function prove(bench: Bench, proved: Case): Promise<ProofResult> {
  const { rule, kind, library, proof } = proved;
  const { shows, measure, harmful = Boolean, results } = proof;
  const result: ProofResult = { rule, kind, library, shows };
  const run = <T>(version: string, code: string, use: (lab: Lab) => Promise<T>): Promise<T> =>
    inLab(bench, proved, code, use).catch((error: unknown) => {
      throw new Error(`the code ${version} did not run: ${error instanceof Error ? error.message : shown(error)}`);
    });

  try {
    result.before = await run('before', proved.before, measure);
    if (!harmful(result.before)) throw new Error('the harm does not show before');
    const rewritten = proved.after();
    result.after = await run('after', rewritten, measure);
    if (harmful(result.after)) throw new Error('the harm still shows after');
    if (!results) return result;

    const observe = async (lab: Lab): Promise<Record<string, unknown>> => {
      const returned = await results(lab);
      const keys = Object.entries(await storedData(lab.redis)).map(([key, data]) => [`the key ${key}`, data]);
      return { 'the result': returned, ...Object.fromEntries(keys) };
    };
    const before = await run('before', proved.before, observe);
    const after = await run('after', rewritten, observe);
    const changed = Object.keys({ ...before, ...after }).find((name) => !isDeepStrictEqual(before[name], after[name]));
    if (changed)
      throw new Error(`${changed} differs: ${shown(before[changed])} before, ${shown(after[changed])} after`);
    return result;
  } catch (error) {
    return { ...result, failure: (error as Error).message };
  }
}
