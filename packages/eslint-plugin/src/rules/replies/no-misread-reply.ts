import { givesOnlyReply, replyReads } from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';
import { afterError } from './misreads/after-error.js';
import { emptyReply } from './misreads/empty-reply.js';
import { invertedClaim } from './misreads/inverted-claim.js';
import { messages } from './misreads/misread.js';
import { parsedDigits, parsedTwice } from './misreads/parsed-twice.js';
import { batchShape, pageShape } from './misreads/shapes.js';
import { unawaited } from './misreads/unawaited.js';
import { misreadPosition, textInSum, wrongType } from './misreads/wrong-type.js';

const OF_A_REPLY = [emptyReply, parsedTwice, parsedDigits, wrongType, misreadPosition, textInSum, invertedClaim];

export default defineRule({
  name: 'no-misread-reply',
  description: 'Disallow treating a reply as something that the library never gives',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages,
  /** Related: the expression that misreads the reply. */
  *check(model): Iterable<Report<keyof typeof messages>> {
    for (const operation of model.operations) {
      if (operation.batch || operation.inScript) continue;
      const reads = !operation.library && givesOnlyReply(operation) ? replyReads(operation) : [];
      let misread = unawaited(model, operation) ?? afterError(operation) ?? pageShape(model, operation);
      for (const check of reads.length > 0 ? OF_A_REPLY : []) misread ??= check(model, operation, reads);
      const data = { command: operation.name.toUpperCase(), library: operation.client.library, ...misread?.data };
      if (misread) yield { subject: operation, ...misread, data };
    }
    for (const exec of model.batches.flatMap(({ execs }) => execs)) {
      const misread = batchShape(model, exec) ?? afterError(exec);
      if (misread) yield { subject: exec, ...misread, data: { library: exec.client.library } };
    }
  },
});
