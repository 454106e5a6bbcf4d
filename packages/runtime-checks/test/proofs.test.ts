import { beforeAll, expect, test } from 'vitest';
import { loadCases } from '../src/proofs/cases.js';
import { startProver } from '../src/proofs/prover.js';

const cases = await loadCases();
let prover;
beforeAll(async () => {
  prover = await startProver(cases);
  return prover.stop;
});

test.each(cases.map((each) => [`${each.rule} (${each.kind}, ${each.library}): ${each.proof.shows}`, each]))(
  '%s',
  async (_, each) => {
    const { failure, before, after } = await prover.prove(each);
    expect(failure, `measured ${before} before and ${after} after`).toBeUndefined();
  },
);
