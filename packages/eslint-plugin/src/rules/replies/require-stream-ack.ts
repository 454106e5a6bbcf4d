import {
  ACKNOWLEDGES,
  closest,
  hasWord,
  hostOf,
  inputsOf,
  isClass,
  isSharedWithOtherFiles,
  lastName,
  mayPrecede,
  memoize,
  type Model,
  nearestTo,
  type Node,
  type Operation,
  optionOf,
  patternCovers,
  type Project,
  rootOf,
  treeOf,
  unwrap,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';

const RECOVERS = /^x(auto)?claim$|^xpending$/;

const isReadByCallers = memoize(({ direct, project }: Model): boolean =>
  direct.some(
    (each) =>
      each.name === 'xreadgroup' && project.outersOf(each).some(({ call }) => treeOf(call) !== treeOf(each.call)),
  ),
);

/** The file whose own read an acknowledgement answers. Any other may be given the ids of any read. */
function readerOf(project: Project, ack: Operation): Model | undefined {
  const model = project.modelOf(ack.call);
  const names = model ? nearestTo(ack, model.siblingsOf(ack)).map(({ name }) => name) : [];
  return names.includes('xreadgroup') && !names.some((name) => RECOVERS.test(name)) ? model : undefined;
}

/** The patterns of the streams that are acknowledged for a file. A script that is out of sight may acknowledge its keys. */
const acknowledgedFor = memoize((model: Model): string[] => {
  const { project } = model;
  const acks = project.operations.filter((each) =>
    ACKNOWLEDGES.test(each.name)
      ? [model, undefined].includes(readerOf(project, each)) || !!each.inner || isReadByCallers(model)
      : each.script && !each.script.body,
  );
  return [...new Set(acks.flatMap(({ keys }) => (keys.length > 0 ? keys.map(({ pattern }) => pattern) : '*')))];
});

const hasAckHelper = memoize((model: Model): boolean =>
  model.tree
    .all('CallExpression')
    .some((call) => model.operationsAt(call).length === 0 && hasWord([lastName(call)], ACKNOWLEDGES)),
);

/** A count or a flag carries no entry's id. */
function mayHoldIds(model: Model, value: Node): boolean {
  const tree = treeOf(value);
  if (value.type === 'Property') return mayHoldIds(model, value.value);
  if (/^(Object|Array)Expression$/.test(value.type))
    return tree.childrenOf(value).some((each) => mayHoldIds(model, each));
  const binding = tree.scopes.bindingOf(unwrap(value));
  const initial = binding?.declaration.type === 'VariableDeclarator' ? binding.declaration.init : undefined;
  const isPlain = /^(Binary|Unary)Expression$/.test(unwrap(value).type) || /\.length\b[^.]*$/.test(tree.textOf(value));
  return !isPlain && model.at(value).value().kind !== 'nothing' && model.at(initial ?? value).constant() === undefined;
}

/** Whether the entries that a call gives are returned or yielded, by way of the project's own functions, to code out of sight. */
function isReturnedOut(model: Model, call: Node, seen = new Set<Node>()): boolean {
  const [tree, host] = [treeOf(call), hostOf(call)];
  if (!host || seen.has(host)) return false;
  seen.add(host);
  const results = [...tree.returnedBy(host), ...tree.all('YieldExpression', host)];
  if (!results.some((result) => mayHoldIds(model, result))) return false;
  const callers = model.project.callersOf(host);
  return callers.length === 0 || callers.some((caller) => isReturnedOut(model, caller, seen));
}

/** Whether a later call gives code out of sight what it needs to acknowledge the entries. */
function isHandedOn(model: Model, { host, receiver: { node: receiver }, call }: Operation): boolean {
  const { tree } = model;
  const root = rootOf(receiver);
  const binding = tree.scopes.bindingOf(root);
  const othersHaveClient = binding ? isSharedWithOtherFiles(tree, binding) : !!closest(call, isClass)?.superClass;
  return tree.all('CallExpression', host).some((each) => {
    if (!mayPrecede(call, each) || model.operationsAt(each).length > 0) return false;
    if (each.arguments.some((argument) => [receiver, root].some((node) => tree.textOf(node) === tree.textOf(argument))))
      return true;
    const callee = tree.scopes.bindingOf(rootOf(each.callee));
    const isOutOfSight = callee?.kind === 'import' || lastName(each) === 'emit';
    const getsEntry = (argument: Node): boolean =>
      !/fields|payload|data|body|\.message\b/i.test(tree.textOf(argument)) &&
      [...inputsOf(tree, argument)].some(({ identifier }) => mayPrecede(call, identifier));
    return (
      othersHaveClient && isOutOfSight && !/^log/i.test(callee?.identifier.name ?? '') && each.arguments.some(getsEntry)
    );
  });
}

export default defineRule({
  name: 'require-stream-ack',
  description: 'Require entries that are read in a consumer group to be acknowledged',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    neverAcknowledged:
      "Nothing acknowledges what XREADGROUP reads, so every entry stays in the group's pending list, which grows for ever and is delivered again on recovery. Send XACK once an entry is handled, or read with NOACK.",
  },
  *check(model) {
    // What holds for a function's first read on a client holds for its later ones.
    const escapes = new Map<string, boolean>();
    for (const operation of model.project.isFullyRead ? model.direct : []) {
      if (operation.name !== 'xreadgroup' || hasAckHelper(model)) continue;
      const streams = operation.keys.map(({ literal }) => literal);
      const mayBeRead = (pattern: string): boolean =>
        streams.length === 0 || streams.some((each) => each === undefined || patternCovers(pattern, each));
      if (acknowledgedFor(model).some(mayBeRead)) continue;
      const reader = `${operation.host?.range[0]} ${operation.receiver.source}`;
      escapes.set(
        reader,
        escapes.get(reader) ?? (isReturnedOut(model, operation.call) || isHandedOn(model, operation)),
      );
      // What follows STREAMS is no option, even when it is spread.
      const end = operation.args.findIndex((each) => each.word() === 'STREAMS');
      const options = { ...operation, args: end === -1 ? operation.args : operation.args.slice(0, end) };
      if (!escapes.get(reader) && !optionOf(options, /^NOACK$/))
        yield { subject: operation, messageId: 'neverAcknowledged' };
    }
  },
});
