// eslint-disable-next-line no-control-regex -- these are the characters to find
const CONTROLS = /[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/**
 * One line of a user's text that neither a terminal nor a CI runner will obey. Runners take `##[` anywhere in a line,
 * and `::` at its start, as a command.
 */
export function printable(text: string): string {
  return text
    .replace(CONTROLS, '\ufffd')
    .replaceAll('##[', '##\u200b[')
    .replace(/^(\s*:):/, '$1\u200b:');
}

/** Tells the user something that is not a result. */
export function notify(message: string): void {
  process.stderr.write(`redislint: ${printable(message)}\n`);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const PROGRESS_DELAY_MS = 1000;
const PROGRESS_INTERVAL_MS = 100;

/** Yields each item, and counts them on a terminal once the run turns out to be long. */
export function* withProgress<T>(label: string, items: readonly T[]): Generator<T> {
  const { stderr } = process;
  let due = stderr.isTTY ? performance.now() + PROGRESS_DELAY_MS : Infinity;
  let shown = false;
  try {
    for (const [index, item] of items.entries()) {
      if (performance.now() >= due) {
        stderr.write(`\r${label} ${index + 1} of ${items.length}`);
        shown = true;
        due = performance.now() + PROGRESS_INTERVAL_MS;
      }
      yield item;
    }
  } finally {
    if (shown) stderr.write('\r\x1b[K');
  }
}
