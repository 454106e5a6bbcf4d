import {
  ancestors,
  type Binding,
  contains,
  enclosingFunction,
  inputsOf,
  isLoop,
  lastName,
  type Loop,
  type Node,
  propertyName,
  receiverOf,
  type TSESTree,
  versionIs,
  wordsIn,
} from '@redislint/analysis';
import { arrayLiteral } from './literals.js';
import type { Model } from './model.js';

const GROUP_WORD = /^(chunks?|batch|batches|pages?|slices?|shards?)$/;
const RETRY_WORD = /^(attempts?|retry|retries|tries|pass|passes|rounds?)$/;

/** A list this short is the same few commands written once. */
const SHORT_LIST = 3;

/** The innermost loop whose body has the node, in the node's own function. */
export function loopAround(node: Node): Loop | undefined {
  return ancestors(node, enclosingFunction(node))
    .filter(isLoop)
    .find((loop) => contains(loop.body, node));
}

function isPerItemForOf(model: Model, loop: TSESTree.ForInStatement | TSESTree.ForOfStatement): boolean {
  const { tree } = model;
  if (loop.type === 'ForOfStatement' && loop.await) {
    // Only node-redis 4 iterates over single keys. Other sources give pages, or events as they come.
    const scan = model.commandAt(tree.definitionOf(loop.right));
    return !!scan?.iterates && scan.client.dialect === 'node-redis' && versionIs(scan.client, '<5.0.0') === true;
  }
  const items = arrayLiteral(tree, loop.right);
  if (items && items.length <= SHORT_LIST && items.every((item) => item.type !== 'SpreadElement')) return false;
  const item = loop.left.type === 'VariableDeclaration' ? loop.left.declarations[0].id : loop.left;
  const source = tree.definitionOf(loop.right);
  const lastWords = [lastName(item), source.type === 'CallExpression' ? lastName(source) : ''].map((name) =>
    wordsIn(name).at(-1),
  );
  // A page with an `id` of its own is an item, not a list of them.
  const binding = tree.scopes.bindingOf(item);
  const isRecord = (binding ? tree.scopes.referencesTo(binding) : []).some(({ parent }) => {
    const name = parent.type === 'MemberExpression' && propertyName(parent);
    return !!name && !(name in Array.prototype) && !/^(keys|items|\d+)$/.test(name);
  });
  return !lastWords.some((word = '') => (GROUP_WORD.test(word) && !isRecord) || RETRY_WORD.test(word));
}

function stepsByOne({ values }: Model, step: Node | null | undefined): boolean {
  if (step?.type === 'UpdateExpression') return true;
  // Steps of two walk a flat list of pairs, as ZRANGE WITHSCORES and HSCAN return.
  return (
    step?.type === 'AssignmentExpression' && /^[+-]=$/.test(step.operator) && (values.number(step.right) ?? 3) <= 2
  );
}

/** Whether each pass handles one item of a collection. Retry, polling, paging and chunking loops do not. */
export function isPerItem(model: Model, loop: Loop): boolean {
  const { tree } = model;
  if (loop.type === 'ForOfStatement' || loop.type === 'ForInStatement') return isPerItemForOf(model, loop);
  if (!loop.test) return false;
  const test = tree.textOf(loop.test);
  if (wordsIn(test).some((word) => RETRY_WORD.test(word) || /^(pages?|chunks|batches|cursor)$/.test(word)))
    return false;
  if (loop.type === 'ForStatement') return stepsByOne(model, loop.update) && loop.test.type === 'BinaryExpression';
  const takesOne = tree.all('CallExpression', loop.body).some((call) => {
    const list = receiverOf(call);
    return !!list && /^(shift|pop)$/.test(lastName(call) ?? '') && test.includes(`${tree.textOf(list)}.length`);
  });
  const steps = [...tree.all('UpdateExpression', loop.body), ...tree.all('AssignmentExpression', loop.body)];
  const countsUp = steps.some((step) => {
    const counter = step.type === 'UpdateExpression' ? step.argument : step.left;
    return stepsByOne(model, step) && test.split('<')[0]?.trim() === tree.textOf(counter);
  });
  return takesOne || (countsUp && test.includes('.length'));
}

/** The `break`s, `return`s and `throw`s that end a loop early. */
export function exitsOf({ tree }: Model, loop: Loop): Node[] {
  const breaks = tree.all('BreakStatement', loop.body).filter((exit) => {
    return exit.label ?? ancestors(exit).find((node) => isLoop(node) || node.type === 'SwitchStatement') === loop;
  });
  return [...breaks, ...tree.all('ReturnStatement', loop.body), ...tree.all('ThrowStatement', loop.body)].filter(
    (exit) => enclosingFunction(exit) === enclosingFunction(loop),
  );
}

/** The variables that an expression takes from a loop: its item or counter, and those made inside it. */
export function loopInputsOf({ tree }: Model, loop: Loop, node: Node): Binding[] {
  return [...inputsOf(tree, node)].filter((binding) => {
    return contains(loop, binding.identifier) || tree.scopes.writesTo(binding).some((write) => contains(loop, write));
  });
}
