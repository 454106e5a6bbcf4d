import type { RuleDefinition } from '../rule.js';
import noCrossSlot from './no-cross-slot.js';
import noDoublePrefix from './no-double-prefix.js';
import noGlobInKey from './no-glob-in-key.js';
import noKeyMismatch from './no-key-mismatch.js';
import noMixedKeyType from './no-mixed-key-type.js';

export const keys: RuleDefinition[] = [noGlobInKey, noDoublePrefix, noCrossSlot, noKeyMismatch, noMixedKeyType];
