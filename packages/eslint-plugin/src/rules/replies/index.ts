import type { RuleDefinition } from '../rule.js';
import checkPipelineResult from './check-pipeline-result.js';
import noEmptyVariadic from './no-empty-variadic.js';
import noMisreadReply from './no-misread-reply.js';
import noObjectValue from './no-object-value.js';
import requireStreamAck from './require-stream-ack.js';
import safeLua from './safe-lua.js';

export const replies: RuleDefinition[] = [
  checkPipelineResult,
  noMisreadReply,
  noObjectValue,
  noEmptyVariadic,
  safeLua,
  requireStreamAck,
];
