import { failureOf, insertAt, startsLine } from '@redislint/analysis';
import { type Codemod, decline } from '../engine/codemod.js';
import { changeWith } from './change.js';
import { quoted } from './effects.js';

/** `batch.exec()` becomes `batch.exec().then(throwFirstError)`, which gives the same pairs unless a command has failed. */
export const throwBatchErrors: Codemod = (context) => {
  const { tree, style, finding, call: exec } = context;
  if (finding.messageId !== 'errorsDropped') decline('whether and when it is to be sent is your choice');
  if (exec.via.length > 1)
    decline(`${quoted(context.model, exec.call)} sends it, and its other callers may read the errors`);
  if (exec.call.arguments.length > 0) decline('its replies go to a callback');
  if (failureOf(exec).kind === 'floats') decline('nothing waits for it, so an error would end the process');

  const pairs = style.isTypeScript ? '<T extends [Error | null, unknown][] | null>(replies: T): T' : '(replies)';
  const helper = context.helper(
    'throwFirstError',
    (name) => context.code()`
      /** Throws the first error of a batch, which resolves even when its commands fail. */
      function ${name}${pairs} {
        for (const [error] of replies ?? []) if (error) throw error;
        return replies;
      }`,
  );
  const [start] = exec.node.range;
  const gap = startsLine(tree, start - 1) ? style.eol + style.indentAt(start) : '';
  return changeWith(['a command that fails now throws, where the code went on'], "Throw the batch's first error", [
    insertAt(exec.call.range[1], `${gap}.then(${helper})`),
  ]);
};
