import type { Node } from '@redislint/analysis';
import type { Preset } from '../config/config.js';
import type { InlineFix, Severity } from '../finding.js';
import type { Model } from '../model/model.js';
import type { ClientCall, Connection } from '../model/types.js';

export interface Report<MessageId extends string = string> {
  /** The finding starts at a call's method name, or at the expression that makes a connection. */
  subject: ClientCall | Connection;
  messageId: MessageId;
  /** Fills the message's `{{placeholders}}`. */
  data?: Record<string, string | number>;
  /** The other commands and places that are part of the cause. */
  related?: (ClientCall | Node)[];
  /** Dropped when the client's library is not certain. */
  fix?: InlineFix;
}

export interface RuleDefinition<MessageId extends string = string> {
  name: string;
  /** One sentence, starting with "Disallow", "Require" or "Enforce". */
  description: string;
  severity: Severity;
  /** The smallest preset that has it. */
  preset: Preset;
  /** Each gives the consequence and the way out. */
  messages: Record<MessageId, string>;
  /** The kinds of inline fix that it gives. */
  fixes?: InlineFix['safety'][];
  /** One cause gives one finding: a report is dropped when one of these rules has a report on the same command. */
  yieldsTo?: string[];
  check(model: Model): Iterable<Report<NoInfer<MessageId>>>;
}

export interface Rule extends RuleDefinition {
  /** The heading that the docs list it under. */
  group: string;
}

export function defineRule<MessageId extends string>(rule: RuleDefinition<MessageId>): RuleDefinition {
  return rule;
}
