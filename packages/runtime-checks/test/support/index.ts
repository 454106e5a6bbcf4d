export { spawnModule } from '../../src/proofs/spawn.js';
export { storedData } from '../../src/proofs/stored-data.js';
export { Wire } from '../../src/proofs/wire.js';
export { connectTo } from '../../src/server/connect.js';
export { startRedis } from '../../src/server/start.js';
export { startCluster } from './cluster.js';
export { CLIENTS, runModule } from './run-module.js';
export { startUpstash } from './upstash.js';
