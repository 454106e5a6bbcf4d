export { ruleIdOf, type RuntimeFinding } from './finding.js';
export { keyPattern } from './key-pattern.js';
