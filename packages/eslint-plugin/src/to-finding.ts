import {
  handRunKindOf,
  hasLiteralText,
  isLua,
  isOperation,
  memoize,
  type Node,
  type Text,
  type Tree,
  treeOf,
} from '@redislint/analysis';
import type { Finding, RelatedPlace, Severity } from './finding.js';
import { gradeOf } from './grading/grade.js';
import type { Part, Report, Rule } from './rules/rule.js';
import { innerCallsOf, isCall, nodeOf, type Run } from './run-rules.js';
import { maskerOf } from './secrets.js';

/** A cause with more places than this is shown in groups, or each place would list all the others. */
const MAX_TWINS = 50;

/** Each place of a cause is among the related ones of all the others, which share one object for it. */
const placesOf = memoize((node: Node): Record<RelatedPlace['role'], RelatedPlace> | undefined => {
  const tree = treeOf(node);
  const site = { file: tree.file, ...tree.lines.place([node.range[0], node.range[1]]) };
  return isLua(tree)
    ? undefined
    : { cause: { ...site, role: 'cause' }, via: { ...site, role: 'via' }, same: { ...site, role: 'same' } };
});

/** Text from the source stays one short line in a message. */
function printable(tree: Tree, value: string | number | Text | undefined): string {
  const text =
    typeof value === 'object'
      ? hasLiteralText(value.pattern)
        ? value.pattern
        : (value.expression.definitions().findLast((each) => each.tree === tree && each.node.type !== 'CallExpression')
            ?.source ?? value.expression.source)
      : String(value ?? 'the key');
  const origin = typeof value === 'object' ? value.expression.tree : tree;
  const line = maskerOf(origin)(maskerOf(tree)(text)).replace(/\s*\n\s*|\p{Cc}/gu, ' ');
  return line.length > 200 ? `${line.slice(0, 200)}…` : line;
}

function relatedTo(run: Run, rule: Rule, report: Report): RelatedPlace[] {
  const { subject, related = [] } = report;
  const twins = run.twinsOf(rule, report);
  const start = twins.length > MAX_TWINS ? twins.indexOf(report) - (twins.indexOf(report) % MAX_TWINS) : 0;
  const via = isCall(subject) ? innerCallsOf(subject) : [];
  const placed = (parts: Part[], role: RelatedPlace['role']): RelatedPlace[] =>
    [...new Set(parts.map(nodeOf))].flatMap((node) => (node !== nodeOf(subject) && placesOf(node)?.[role]) || []);
  // What is to be mended in the application is kept apart from the same fault in a script.
  const isHandRun = (part: Part): boolean => !!handRunKindOf(run.project, treeOf(nodeOf(part)).file);
  const same = twins
    .slice(start, start + MAX_TWINS)
    .map((twin) => twin.subject)
    .filter((twin) => isHandRun(twin) === isHandRun(subject));
  return [...placed(related, 'cause'), ...placed(via, 'via'), ...placed(same, 'same')];
}

export function toFinding(run: Run, rule: Rule, report: Report, configured: Severity): Finding {
  const severity = report.isModerate ? 'warn' : configured;
  const { subject, messageId, data = {}, related = [], fix } = report;
  const node = nodeOf(subject);
  const tree = treeOf(node);
  const client = 'client' in subject ? subject.client : undefined;
  const operation = isCall(subject) && isOperation(subject) ? subject : undefined;
  const isCertain = !client || (client.library && !client.mayDiffer && !(isCall(subject) && subject.via?.length > 1));
  const nodes = related
    .map((part) => (isCall(part) ? part.call : nodeOf(part)))
    .filter((each) => treeOf(each) === tree);
  return {
    rule: rule.name,
    severity,
    ...gradeOf(run, rule, report, severity),
    related: relatedTo(run, rule, report),
    messageId,
    message: (rule.messages[messageId] ?? '')
      .replace(/\{\{(\w+)\}\}/g, (_, name: string) => printable(tree, data[name]))
      // A template literal brings its own backticks.
      .replace(/``([^`]+)``/g, '`$1`'),
    ...tree.lines.place([node.range[0], node.range[1]]),
    facts: {
      library: client?.library,
      version: client?.version,
      command: operation?.name,
      key: operation?.key && maskerOf(tree)(operation.key.pattern),
      related: nodes.map(({ range }) => [range[0], range[1]]),
    },
    ...(fix && isCertain && { fix }),
  };
}
