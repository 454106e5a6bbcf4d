import { memoize } from '@redislint/analysis';
import { type ClientCall, type Finding, type Model } from '@redislint/eslint-plugin/internal';

export type Node = ClientCall['node'];

const codeByRange = memoize(
  (model: Model) =>
    new Map<string, Node>([
      ...model.connections.map(({ node }) => [node.range.join(), node] as const),
      ...model.clientCalls.map(({ node, call }) => [node.range.join(), call] as const),
    ]),
);

/** The whole call that a finding is about, where the finding marks only its method. One on a comment has none. */
export function codeOf(model: Model, finding: Finding): Node | undefined {
  return codeByRange(model).get(finding.range.join());
}
