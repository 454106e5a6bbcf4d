import { memoize, type Node, type Range } from '@redislint/analysis';
import type { Finding, Severity } from './finding.js';
import type { Model } from './model/model.js';
import type { ClientCall, Connection } from './model/types.js';
import { rules } from './rules/index.js';
import type { Report, Rule } from './rules/rule.js';
import { maskerOf } from './secrets.js';

const nodeOf = (part: ClientCall | Connection | Node): Node =>
  'type' in part ? part : 'call' in part ? part.call : part.node;
const rangeOf = ({ range }: Node): Range => [range[0], range[1]];

const reportsByRule = memoize<Model, Map<Rule, Report[]>>(() => new Map());

function causesOf({ subject, related = [] }: Report): Node[] {
  return [subject, ...related.filter((part) => !('type' in part))].map(nodeOf);
}

/** A rule's reports on a file, less those whose cause another rule reports. */
export function reportsOf(model: Model, rule: Rule): Report[] {
  let reports = reportsByRule(model).get(rule);
  if (!reports) {
    const all = [...rule.check(model)];
    const winners = all.length > 0 ? rules.filter(({ name }) => rule.yieldsTo?.includes(name)) : [];
    const taken = new Set(winners.flatMap((winner) => reportsOf(model, winner)).flatMap(causesOf));
    reports = all
      .filter((report) => !causesOf(report).some((node) => taken.has(node)))
      .map((report) => {
        const { library, mayDiffer } = report.subject.client;
        const data = Object.entries(report.data ?? {}).map(([name, value]) => [name, printable(model, value)]);
        return { ...report, data: Object.fromEntries(data), fix: library && !mayDiffer ? report.fix : undefined };
      });
    reportsByRule(model).set(rule, reports);
  }
  return reports;
}

/** Text from the source stays one short line in a message. */
function printable({ tree }: Model, value: unknown): string {
  const line = maskerOf(tree)(String(value)).replace(/\p{Cc}/gu, ' ');
  return line.length > 200 ? `${line.slice(0, 200)}…` : line;
}

export function toFinding(model: Model, rule: Rule, report: Report, severity: Severity): Finding {
  const { subject, messageId, data = {}, related = [], fix } = report;
  const command = model.commandAt(nodeOf(subject));
  const { library, version } = subject.client;
  return {
    rule: rule.name,
    severity,
    level: severity === 'error' ? 'critical' : 'moderate',
    harm: 0,
    related: related.map((part) => ({
      ...model.tree.lines.place(rangeOf('type' in part ? part : part.node)),
      file: model.tree.file,
      role: 'cause',
    })),
    messageId,
    message: (rule.messages[messageId] ?? '').replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(data[name])),
    ...model.tree.lines.place(rangeOf(subject.node)),
    facts: {
      library,
      version,
      command: command?.name,
      key: command?.key?.pattern,
      related: related.map(nodeOf).map(rangeOf),
    },
    ...(fix && { fix }),
  };
}
