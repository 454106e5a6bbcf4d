import type { RuleDefinition } from '../rule.js';

export const keys: RuleDefinition[] = [];
