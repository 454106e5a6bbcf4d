import type { RuleDefinition } from '../rule.js';
import noEndlessWindow from './no-endless-window.js';
import validSetOptions from './valid-set-options.js';
import validTtl from './valid-ttl.js';

export const expiry: RuleDefinition[] = [validTtl, validSetOptions, noEndlessWindow];
