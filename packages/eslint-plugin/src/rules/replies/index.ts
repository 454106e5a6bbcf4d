import type { RuleDefinition } from '../rule.js';

export const replies: RuleDefinition[] = [];
