import type { Check } from './check.js';

export const FILE_CHECKS: Record<string, Check> = {
  *'byte-order-mark'({ byteOrderMarks = [] }) {
    for (const place of byteOrderMarks) {
      const message =
        'Redis would not start: the file begins with a byte-order mark, which it takes for a directive. Save it as UTF-8 without one.';
      yield { severity: 'error', messageId: 'wouldNotStart', message, place };
    }
  },
};
