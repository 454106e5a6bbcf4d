import type { RuleDefinition } from '../rule.js';

export const conventions: RuleDefinition[] = [];
