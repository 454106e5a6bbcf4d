import type { Report } from '../../../model/old-rule.js';

export const messages = {
  alwaysTruthy:
    '{{command}} gives `{{empty}}` for a missing key, never null, so this test takes a miss for a hit. Test `{{test}}`.',
  nullHash: "Upstash's HGETALL gives null for a missing key, on which `{{lister}}` throws. Test for null first.",
  notAwaited: 'This is the promise of the reply to {{command}}, which is always truthy and equals nothing. Await it.',
  asyncPredicate:
    '`{{method}}` does not wait for the reply to {{command}}, and takes every promise as true. Await the replies first, then test them.',
  parsedTwice:
    'Upstash has already parsed this reply, so `JSON.parse` gets an object and throws. Use the reply as it is.',
  wrongType:
    '{{command}} gives {{type}} here, never `{{compared}}`, so this comparison always has the same outcome. Compare with what it gives.',
  pairAsValue:
    '{{library}} gives an `[error, value]` pair for each command, and this uses the pair as a number. Take the value out of it.',
};

export type Misread = Omit<Report<keyof typeof messages>, 'subject'>;
