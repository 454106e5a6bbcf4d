import type { RuleDefinition } from '../rule.js';

export const connections: RuleDefinition[] = [];
