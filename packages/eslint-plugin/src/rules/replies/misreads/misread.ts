import { type ClientCall, type Node, treeOf } from '@redislint/analysis';
import type { Report } from '../../rule.js';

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
    '{{library}} gives an `[error, value]` pair for each command, and this uses the pair as the value. Take the value out of it.',
  valueAsPair:
    '{{library}} gives the plain reply of each command, not an `[error, value]` pair, and this takes it apart as one. Use it as it is.',
  pageAsKey:
    'This iterator of {{library}} gives a page of keys at a time, and this uses the page as one key. Loop over the page, or spread it.',
  keyAsPage:
    'In this version of {{library}} the iterator gives one key at a time, so this takes a key apart into its characters. Use it as one key.',
  position:
    '{{command}} gives null for a missing member and 0 for the first, so this test confuses them or never matches. Compare with null.',
  textInSum:
    '{{command}} gives text, so `+` appends the number to it: 5 and 1 make 51. Convert it with `Number` first.',
  parsedDigits:
    'Upstash parses a stored code of digits into a number, whatever type is asked for, so it never strictly equals a string. Compare `String(reply)`.',
  invertedClaim:
    'With NX, {{command}} answers truthily when the key was not there, and this takes that for a repeat, so only repeats get through. Turn the test round.',
  afterError:
    'After an error the callback goes on to take apart a reply that is not there, and that TypeError is uncaught. Return once the error is handled.',
};

export type Misread = Omit<Report<keyof typeof messages>, 'subject'>;

/** Whether a read can hold nothing but a call's reply: not so a variable, an optional call or one with a `catch`. */
export function isOnlyReply(read: Node, { via }: ClientCall): boolean {
  const definition = treeOf(read).definitionOf(read);
  return definition.type === 'AwaitExpression' && via.some(({ node }) => node === definition.argument);
}
