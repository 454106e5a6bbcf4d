import type { LibraryName, Place, Range, Site, TextEdit } from '@redislint/analysis';

/** What a rule is set to. Unless a finding is Minor, `error` makes it Critical and `warn` Moderate. */
export type Severity = 'error' | 'warn';

/** Minor is true, but the project shows why it does little harm here. */
export type Level = 'critical' | 'moderate' | 'minor';

/** An edit within one expression. ESLint offers a safe one as a fix and an unsafe one as a suggestion. */
export interface InlineFix {
  safety: 'safe' | 'unsafe';
  /** What it does, in the imperative. An unsafe one also says what changes. */
  description: string;
  edits: TextEdit[];
}

/** What a rule knew when it reported. */
export interface Facts {
  /** Undefined when only a name showed the client. Such a finding is never rewritten. */
  library?: LibraryName;
  /** The installed version of the library, or else the declared range. */
  version?: string;
  /** The command's lowercase name. */
  command?: string;
  /** The pattern of the command's first key. */
  key?: string;
  /** Other places that are part of the cause, such as the write before an EXPIRE. Each rule says which. */
  related: Range[];
}

export interface RelatedPlace extends Site {
  /**
   * `same` is another place with this very fault, which would be a finding by itself. `via` is a call or command in
   * the wrapper through which the finding's own call reaches Redis. `cause` only explains.
   */
  role: 'same' | 'via' | 'cause';
}

/** One misuse, as plain data. */
export interface Finding extends Place {
  /** Without the `redis/` prefix. */
  rule: string;
  severity: Severity;
  level: Level;
  /** Why it is Minor, as a clause: "only a hand-run script reaches it". */
  reason?: string;
  /** The route, job or timer that reaches it: "GET /orders". */
  reachedFrom?: string;
  /** Orders the findings of a level: the higher, the likelier and greater the harm. */
  harm: number;
  /** The other places of the same cause, in any file. */
  related: RelatedPlace[];
  messageId: string;
  /** The consequence and the way out. */
  message: string;
  facts: Facts;
  fix?: InlineFix;
}

/** A comment that switches redislint's rules off. Its place is the comment's. */
export interface Suppression extends Place {
  kind: 'redislint-ignore' | 'eslint-disable';
  /** Without the `redis/` prefix. Empty means every rule. */
  rules: string[];
  reason?: string;
  /** The text that it covers. */
  covers: Range;
  /** False when it hides no finding, although every rule that it names was run. */
  used: boolean;
}
