import type { RuleDefinition } from '../rule.js';
import dedicatedConnection from './dedicated-connection.js';
import noHardcodedCredentials from './no-hardcoded-credentials.js';
import requireErrorHandler from './require-error-handler.js';
import requireUnsubscribe from './require-unsubscribe.js';

export const connections: RuleDefinition[] = [
  dedicatedConnection,
  requireErrorHandler,
  requireUnsubscribe,
  noHardcodedCredentials,
];
