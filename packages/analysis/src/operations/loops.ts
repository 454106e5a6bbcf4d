import type { Project } from '../project/project.js';
import { GROUP_WORD, PAGING_WORD, RETRY_WORD } from '../specs/loops.js';
import {
  hasWord,
  lastName,
  type Loop,
  type Node,
  propertyName,
  receiverOf,
  type TSESTree,
  wordsIn,
} from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { hasStyle } from './replies.js';

/** A list this short is the same few commands written once. */
const SHORT_LIST = 3;

function isOverItems(project: Project, loop: TSESTree.ForInStatement | TSESTree.ForOfStatement): boolean {
  const tree = treeOf(loop);
  const source = tree.definitionOf(loop.right);
  if (loop.type === 'ForOfStatement' && loop.await) {
    // Other sources give pages, or events as they come.
    const scan = project.operationSentBy(project.at(source));
    return !!scan?.iterates && hasStyle(scan.client, 'iteratesKeysIn');
  }
  const items = project.at(loop.right).items();
  if (items && items.length <= SHORT_LIST && items.every(({ node }) => node.type !== 'SpreadElement')) return false;
  const item = loop.left.type === 'VariableDeclaration' ? loop.left.declarations[0].id : loop.left;
  const names = [lastName(item), source.type === 'CallExpression' ? lastName(source) : ''];
  // A page with an `id` of its own is an item, not a list of them.
  const binding = tree.scopes.bindingOf(item);
  const isRecord = (binding ? tree.scopes.referencesTo(binding) : []).some(({ parent }) => {
    const name = parent.type === 'MemberExpression' && propertyName(parent);
    return !!name && !(name in Array.prototype) && !/^(keys|items|\d+)$/.test(name);
  });
  return !names
    .map((name) => wordsIn(name).at(-1) ?? '')
    .some((word) => (GROUP_WORD.test(word) && !isRecord) || RETRY_WORD.test(word));
}

function stepsByOne(project: Project, step: Node | null | undefined): boolean {
  if (step?.type !== 'AssignmentExpression') return step?.type === 'UpdateExpression';
  // Steps of two walk a flat list of pairs, as ZRANGE WITHSCORES and HSCAN return.
  return /^[+-]=$/.test(step.operator) && (project.at(step.right).number() ?? 3) <= 2;
}

/** Whether each pass handles one item of a collection. Retry, polling, paging and chunking loops do not. */
export function isPerItem(project: Project, loop: Loop): boolean {
  if (loop.type === 'ForOfStatement' || loop.type === 'ForInStatement') return isOverItems(project, loop);
  if (!loop.test) return false;
  const tree = treeOf(loop);
  const test = tree.textOf(loop.test);
  if (hasWord([test], RETRY_WORD) || hasWord([test], PAGING_WORD)) return false;
  if (loop.type === 'ForStatement') return stepsByOne(project, loop.update) && loop.test.type === 'BinaryExpression';
  const takesOne = tree.all('CallExpression', loop.body).some((call) => {
    const list = receiverOf(call);
    return !!list && /^(shift|pop)$/.test(lastName(call) ?? '') && test.includes(`${tree.textOf(list)}.length`);
  });
  const steps = [...tree.all('UpdateExpression', loop.body), ...tree.all('AssignmentExpression', loop.body)];
  const countsUp = steps.some((step) => {
    const counter = step.type === 'UpdateExpression' ? step.argument : step.left;
    return stepsByOne(project, step) && test.split('<')[0]?.trim() === tree.textOf(counter);
  });
  return takesOne || (countsUp && test.includes('.length'));
}
