import { replyReads } from '../../model/replies.js';
import { defineRule } from '../../model/old-rule.js';
import { emptyReply } from './misreads/empty-reply.js';
import { messages } from './misreads/misread.js';
import { parsedTwice } from './misreads/parsed-twice.js';
import { unawaited } from './misreads/unawaited.js';
import { pairAsValue, wrongType } from './misreads/wrong-type.js';

export default defineRule({
  name: 'no-misread-reply',
  description: 'Disallow treating a reply as something that the library never gives',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages,
  /** Related: the expression that misreads the reply. */
  *check(model) {
    for (const command of model.commands) {
      if (command.batch) continue;
      const reads = replyReads(model.tree, command);
      const misread =
        reads.length > 0 &&
        (unawaited(model, command) ??
          emptyReply(model, command, reads) ??
          parsedTwice(model, command, reads) ??
          wrongType(model, command, reads));
      if (misread)
        yield { subject: command, ...misread, data: { command: command.name.toUpperCase(), ...misread.data } };
    }
    for (const exec of model.batches.flatMap(({ execs }) => execs)) {
      const misread = pairAsValue(model, exec);
      if (misread) yield { subject: exec, ...misread };
    }
  },
});
