import type { RuleDefinition } from '../rule.js';
import requireJobCleanup from './require-job-cleanup.js';
import validQueueOptions from './valid-queue-options.js';

export const queues: RuleDefinition[] = [requireJobCleanup, validQueueOptions];
