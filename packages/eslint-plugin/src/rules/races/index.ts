import type { RuleDefinition } from '../rule.js';

export const races: RuleDefinition[] = [];
