import type { ClientCall, Construction, Expression, Model, Node, Text } from '@redislint/analysis';
import type { Config, Preset } from '../config/config.js';
import type { InlineFix, Severity } from '../finding.js';

/** Something with a place, in any file. A call's place is its method's name. */
export type Part = ClientCall | Construction | Expression | Node;

export interface Report<MessageId extends string = string> {
  /** Where the mistake can be mended. A call of a wrapper is not reported where the rule reports inside the wrapper. */
  subject: Part;
  messageId: MessageId;
  /** Fills the message's `{{placeholders}}`. A key is shown by its pattern, or its source where that says nothing. */
  data?: Record<string, string | number | Text | undefined>;
  /** The other commands and places that explain it. */
  related?: Part[];
  /** A rule's reports with one cause, such as a loop or a key's pattern, are one finding with several places. */
  cause?: unknown;
  /** What the rule has seen that makes this one do little harm, as a clause: "the list has three fixed items". */
  mitigation?: string;
  /** This shape of a Critical rule does less harm than its others. */
  isModerate?: boolean;
  /** Dropped when the client's library is not certain, and at a call of a wrapper. */
  fix?: InlineFix;
}

export interface RuleDefinition<MessageId extends string = string> {
  name: string;
  /** One sentence, starting with "Disallow", "Require" or "Enforce". */
  description: string;
  severity: Severity;
  /** The smallest preset that has it. */
  preset: Preset;
  /** `recommended` has only its worst shapes, and whoever asks for it by name gets them all. */
  isWholeByName?: true;
  /** Each gives the consequence and the way out. */
  messages: Record<MessageId, string>;
  /** The kinds of inline fix that it gives. */
  fixes?: InlineFix['safety'][];
  /** One cause gives one finding: a report is dropped when one of these rules has a report on the same command. */
  yieldsTo?: string[];
  /** Runs once for each file that has to do with Redis. */
  check(model: Model, config: Config): Iterable<Report<NoInfer<MessageId>>>;
}

export interface Rule extends RuleDefinition {
  /** The heading that the docs list it under. */
  group: string;
}

export function defineRule<MessageId extends string>(rule: RuleDefinition<MessageId>): RuleDefinition {
  return rule;
}
