import type { RuleDefinition } from '../rule.js';

export const expiry: RuleDefinition[] = [];
