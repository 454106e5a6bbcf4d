import {
  fetchesAll,
  type Model,
  NARROWER,
  type Need,
  type Operation,
  siteReads,
  type Take,
  takesOf,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { defineRule } from '../rule.js';
import { narrowerRead } from './narrower-read.js';

const PURPOSE: Record<Need, string> = {
  size: 'its size',
  member: 'one member',
  rank: "one member's place",
  field: 'one field',
  element: 'one element',
  slice: 'a few elements',
};

/** A hash for each user or order, with fields that the code names, stays small, and so does one that a wrapper loads as a record. */
function isFieldOfRecord(model: Model, { name, key, inner }: Operation, [need]: Take[]): boolean {
  const isNamed =
    need?.kind === 'field' &&
    'computed' in need.node &&
    (!need.node.computed || (!!need.operand && model.at(need.operand).constant() !== undefined));
  return name === 'hgetall' && (!!inner || (!!key?.varies && !!isNamed));
}

export default defineRule({
  name: 'no-unbounded-read',
  description: 'Disallow fetching a whole collection for its size, one field or one member',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['safe', 'unsafe'],
  messages: {
    fetchesAll:
      '{{command}} sends the whole collection only for {{purpose}}, and holds up other clients for longer as it grows. Use {{better}}.',
  },
  /** Related: the uses of the reply. */
  *check(model, config) {
    for (const operation of model.operations) {
      const narrower = NARROWER[operation.name];
      const needs =
        narrower && !operation.batch && fetchesAll(operation) && (operation.inScript ?? siteReads(operation))
          ? takesOf(operation)
          : [];
      const kind = needs[0]?.kind;
      const method = kind && narrower?.[kind];
      if (!method || (!isStrict(config) && isFieldOfRecord(model, operation, needs))) continue;
      const better = method.replace(/\b[a-z][A-Z]\w+/g, (name) => name.toUpperCase());
      yield {
        subject: operation,
        messageId: 'fetchesAll',
        data: { command: operation.name.toUpperCase(), purpose: PURPOSE[kind], better },
        related: needs.map(({ node }) => node),
        // The callers of one wrapper all need the same narrower wrapper.
        cause: operation.inner && operation.sent.node,
        fix: operation.via.length > 1 ? undefined : narrowerRead(model, operation, needs, method),
      };
    }
  },
});
