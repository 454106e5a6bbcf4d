export { ruleIdOf, type RuntimeFinding } from './finding.js';
export { keyPattern } from './key-pattern.js';
export { type RedisOptions, type RedisServer, RedisStartError } from './server/server.js';
export { startRedis } from './server/start.js';
export type { Lab, Measurement, Proof, ProofResult } from './proofs/proof.js';
export { verify, type VerifyOptions } from './proofs/verify.js';
