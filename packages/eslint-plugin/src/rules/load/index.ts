import type { RuleDefinition } from '../rule.js';

export const load: RuleDefinition[] = [];
