import type { RuleDefinition } from '../rule.js';
import checkPipelineResult from './check-pipeline-result.js';
import noEmptyVariadic from './no-empty-variadic.js';
import noFloatingCommand from './no-floating-command.js';
import noMisreadReply from './no-misread-reply.js';
import noObjectValue from './no-object-value.js';
import requireStreamAck from './require-stream-ack.js';
import safeLua from './safe-lua.js';
import validArguments from './valid-arguments.js';

export const replies: RuleDefinition[] = [
  noFloatingCommand,
  validArguments,
  checkPipelineResult,
  noMisreadReply,
  noObjectValue,
  noEmptyVariadic,
  safeLua,
  requireStreamAck,
];
