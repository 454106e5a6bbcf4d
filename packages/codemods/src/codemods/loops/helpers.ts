import { Context } from '../../engine/context.js';

/** Few enough to bound memory and what runs behind a failure, and enough to save nearly every round trip. */
const BATCH_SIZE = 100;

/** A generator of arrays, each with the next items. */
export function batchesHelper(context: Context): string {
  const { style } = context;
  return context.helper(
    'inBatches',
    (name) => context.code()`
      /** The items, ${BATCH_SIZE} at a time. */
      function* ${name}${style.isTypeScript ? '<T>(items: Iterable<T>): Generator<T[]>' : '(items)'} {
        let batch${style.typed(': T[]')} = [];
        for (const item of items) {
          if (batch.push(item) < ${BATCH_SIZE}) continue;
          yield batch;
          batch = [];
        }
        if (batch.length > 0) yield batch;
      }`,
  );
}

function signature(context: Context, send: string): string {
  const { style } = context;
  if (!style.isTypeScript) return '(items, read)';
  return context.code()`
    <T, R>(
      items: Iterable<T>,
      read: ${send}${style.trailingComma}
    ): AsyncGenerator<[T, R]>`;
}

/** A generator of each item with its reply. It throws at the item whose command failed, as the loop did. */
export function readAheadHelper(context: Context): string {
  const batches = batchesHelper(context);
  return context.helper(
    'readAhead',
    (name) => context.code()`
      /** Each item with its reply, from one round trip for each batch. */
      async function* ${name}${signature(context, '(item: T) => R | Promise<R>')} {
        for (const batch of ${batches}(items)) {
          const sent = batch.map((item) => ({ item, reply: (async () => read(item))() }));
          await Promise.allSettled(sent.map(({ reply }) => reply));
          for (const { item, reply } of sent) yield [item, await reply];
        }
      }`,
  );
}

/** The same, where one command answers for a whole batch. */
export function readBatchesHelper(context: Context): string {
  const batches = batchesHelper(context);
  return context.helper(
    'readInBatches',
    (name) => context.code()`
      /** Each item with its reply, from one command for each batch. */
      async function* ${name}${signature(context, '(batch: T[]) => Promise<R[]>')} {
        for (const batch of ${batches}(items)) {
          const replies = await read(batch);
          yield* batch.map((item, index)${context.style.typed(': [T, R]')} => [item, replies[index]${context.style.typed(' as R')}]);
        }
      }`,
  );
}
