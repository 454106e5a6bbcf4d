import type { RuleDefinition } from '../rule.js';
import noCrossSlot from './no-cross-slot.js';
import noDoublePrefix from './no-double-prefix.js';
import noGlobInKey from './no-glob-in-key.js';

export const keys: RuleDefinition[] = [noGlobInKey, noDoublePrefix, noCrossSlot];
