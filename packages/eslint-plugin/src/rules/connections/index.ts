import type { RuleDefinition } from '../rule.js';
import dedicatedConnection from './dedicated-connection.js';
import noHardcodedCredentials from './no-hardcoded-credentials.js';
import requireErrorHandler from './require-error-handler.js';
import requireReadyClient from './require-ready-client.js';
import requireReconnect from './require-reconnect.js';
import requireUnsubscribe from './require-unsubscribe.js';
import validClientOptions from './valid-client-options.js';

export const connections: RuleDefinition[] = [
  dedicatedConnection,
  requireErrorHandler,
  requireReadyClient,
  requireReconnect,
  requireUnsubscribe,
  validClientOptions,
  noHardcodedCredentials,
];
