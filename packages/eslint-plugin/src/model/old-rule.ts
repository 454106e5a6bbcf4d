import { memoize, type Model as FileModel, type Node } from '@redislint/analysis';
import type { Config } from '../config/config.js';
import type { Report as NewReport, RuleDefinition } from '../rules/rule.js';
import { Model } from './model.js';
import type { ClientCall, Connection } from './types.js';

export interface Report<MessageId extends string = string> extends Omit<NewReport<MessageId>, 'subject' | 'related'> {
  subject: ClientCall | Connection;
  related?: (ClientCall | Node)[];
}

export const oldModelOf = memoize((model: FileModel) => memoize((config: Config) => new Model(model, config)));

/** A rule that still reads one file's `Model` of this folder. */
export function defineRule<MessageId extends string>(
  rule: Omit<RuleDefinition<MessageId>, 'check'> & { check(model: Model): Iterable<Report<NoInfer<MessageId>>> },
): RuleDefinition {
  return { ...rule, check: (model, config) => rule.check(oldModelOf(model)(config)) as Iterable<NewReport> };
}
