import type { RuleDefinition } from '../rule.js';
import completeScan from './complete-scan.js';
import noFlush from './no-flush.js';
import noScanPerRequest from './no-scan-per-request.js';
import noUnboundedCollection from './no-unbounded-collection.js';
import noUnboundedRead from './no-unbounded-read.js';

export const load: RuleDefinition[] = [noFlush, completeScan, noScanPerRequest, noUnboundedCollection, noUnboundedRead];
