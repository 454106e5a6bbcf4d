import { type Client, printingOf, replyStyleOf, versionIs } from '@redislint/analysis';
import { Context } from '../../engine/context.js';

/** `exec()` hides or wraps a command's error, and the caller must get it as the command alone gave it. */
export function execHelper(context: Context, client: Client): string {
  const { style } = context;
  const [code, body, callback] = [context.code(), style.code(style.indent), style.code(style.indent.repeat(2))];
  const givesPairs = replyStyleOf(client).execGivesPairs;
  const hidesRefusal = !versionIs(client, printingOf(client).tellsRefusalIn);
  const methods = hidesRefusal
    ? 'exec(): Promise<unknown[]>; execAsPipeline(): Promise<unknown[]>'
    : `exec(): Promise<${givesPairs ? '[Error | null, unknown][] | null' : 'unknown[]'}>`;
  const signature = style.isTypeScript
    ? code`
      <T>(
        multi: { ${methods} },
        index = 0${style.trailingComma}
      ): Promise<T>`
    : '(multi, index = 0)';
  const rethrow = hidesRefusal
    ? callback`
      // Nothing ran, and only sending the commands bare tells why.
      if (/^EXECABORT/.test(error.message)) return multi.execAsPipeline();
      throw error;`
    : callback`throw error;`;
  const statements = givesPairs
    ? body`
      const replies = await multi.exec().catch((error) => {
        throw error.previousErrors?.[0] ?? error;
      });
      if (!replies) throw new Error('A WATCH aborted the MULTI');
      for (const [error] of replies) if (error) throw error;
      return replies[index]?.[1]${style.typed(' as T')};`
    : body`
      const replies = await multi.exec().catch((error) => {
        if (error.replies) return error.replies${style.typed(' as unknown[]')};
        ${rethrow}
      });
      for (const reply of replies) if (reply instanceof Error) throw reply;
      return replies[index]${style.typed(' as T')};`;
  return context.helper(
    'execOrThrow',
    (name) => code`
      /** Runs a MULTI. Gives one of its replies, or throws its first error. */
      async function ${name}${signature} {
        ${statements}
      }`,
  );
}
