import {
  BAG_WORD,
  type Binding,
  type CacheFill,
  CALLER_WORD,
  contains,
  fillsIn,
  guardsOf,
  HANDLE_WORD,
  hasWord,
  hitsOf,
  type Input,
  inputPathsOf,
  mayPrecede,
  type Model,
  type Node,
  ownerOf,
  OWNERS_ADDRESS,
  PICKS_NOTHING,
  propertyName,
  REQUEST_PATH,
  REQUEST_QUERY,
  ROUTE_PARAMETER,
  SELECTING_WORD,
  SHARED_FILTER_WORD,
  sourcesOf,
  treeOf,
  WHOLE_REQUEST,
  wordsIn,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';

const MAX_USES = 20;

const lastWordOf = (name: string | undefined): string => wordsIn(name).at(-1) ?? '';

/** Whether one input settles another: it is a part or the whole of it, or both are properties of one record. */
function settles(known: Input, { binding, path }: Input): boolean {
  if (known.binding !== binding) return false;
  if (WHOLE_REQUEST.test(known.path.join('.'))) return true;
  if (REQUEST_PATH.test(known.path.join('.')) && ROUTE_PARAMETER.test(path.join('.'))) return true;
  const [held, asked] = [known.path, path].map((each) => REQUEST_QUERY.exec(each.join('.')));
  // Which parameters a load parses out of the whole address is not seen.
  if (held && (asked ? !held[1] || held[1] === asked[1] : WHOLE_REQUEST.test(path.join('.')))) return true;
  const fork = path.findIndex((name, index) => name !== known.path[index]);
  if (fork === -1 || fork === known.path.length) return true;
  const isOfQuery = path.includes('searchParams') && WHOLE_REQUEST.test(path.slice(0, fork).join('.'));
  return !isOfQuery && !BAG_WORD.test(lastWordOf(path[fork - 1]));
}

function selects({ path }: Input): boolean {
  if (hasWord(path.slice(0, -1), HANDLE_WORD)) return false;
  return SELECTING_WORD.test(lastWordOf(path.at(-1))) && !PICKS_NOTHING.test(wordsIn(path.at(-1)).join(' '));
}

/** The inputs of the load that neither the key nor a test on the way to a hit takes into account. */
function missingFrom({ project, tree }: Model, fill: CacheFill): Input[] {
  const { key, read, write, loads, helper } = fill;
  const loader = helper?.loader;
  if (read.call.parent.type === 'Decorator') {
    const names =
      key.literal === undefined ? [] : (loader?.params ?? []).flatMap((each) => tree.all('Identifier', each));
    return names
      .flatMap((name) => tree.scopes.bindingOf(name) ?? [])
      .map((binding) => ({ binding, path: [binding.identifier.name] }))
      .filter(selects);
  }
  const owner = ownerOf(read.call);
  const isInput = (binding: Binding): boolean => {
    if (binding.kind === 'parameter') return contains(owner, binding.scope) && contains(binding.scope, read.call);
    // `const session = await auth()` is as much the caller's as a parameter is.
    const asked = sourcesOf(tree, binding).find(({ type }) => type === 'AwaitExpression');
    return !!asked && hasWord([binding.identifier.name], CALLER_WORD) && tree.all('Identifier', asked).length === 1;
  };
  const inputsOf = (nodes: Node[]): Input[] => nodes.flatMap((node) => inputPathsOf(node, isInput));
  const code = helper ? (loader && contains(owner, loader) ? [loader] : []) : loads.map(({ node }) => node);
  // What a query filters by picks the data, whatever it is called.
  const filters = code
    .filter((node) => treeOf(node) === tree)
    .flatMap((node) => tree.all('Property', node).filter((each) => propertyName(each) === 'where'));
  const isPlain = ({ path }: Input): boolean =>
    !hasWord(path, HANDLE_WORD) && !BAG_WORD.test(lastWordOf(path.at(-1))) && !hasWord(path, SHARED_FILTER_WORD);
  const needed = [...inputsOf(code).filter(selects), ...inputsOf(filters).filter(isPlain)];
  if (needed.length === 0) return [];
  const hits = helper ? [] : hitsOf(project, fill);
  const tests = [read.call, write.call, ...hits]
    .flatMap((node) => guardsOf(node))
    .filter((test) => !project.originsOf(test).some(({ call }) => code.includes(call.node)));
  const given = read.call.arguments.filter((each) => !loader || tree.definitionOf(each) !== loader);
  const ofKey = inputsOf([
    read.call.callee,
    ...given.flatMap((each) =>
      loader && contains(each, loader) ? tree.childrenOf(each).filter((part) => !contains(part, loader)) : each,
    ),
  ]);
  // A key that the caller makes may hold anything.
  if (ofKey.some(({ path }) => hasWord(path, /^(key|hash|fingerprint)$/))) return [];
  // One variable may hold the hit and later the load, whose inputs say nothing of the hit.
  const checked = [...tests, ...hits].flatMap((node) => inputPathsOf(node, isInput, code));
  // To answer through a request's context, as in `c.json(hit)`, takes none of its parts into account.
  const known = [...ofKey, ...checked.filter(({ path }) => !/^(c|ctx|context)$/.test(path.join()))];
  // The keys for which an input matters may be sent another way.
  const isSorted = inputsOf(guardsOf(read.call)).some((input) => ofKey.some((each) => settles(each, input)));
  const isUsedApart = ({ binding }: Input): boolean =>
    tree.scopes
      .referencesTo(binding)
      .slice(0, MAX_USES)
      .some((use) => !mayPrecede(use, read.call) && !mayPrecede(read.call, use));
  // A record has one owner, and so one address to be served at.
  const isOfRecord = ofKey.some(({ path }) => lastWordOf(path.at(-1)) === 'id');
  const isSettled = (input: Input): boolean =>
    known.some((each) => settles(each, input)) || (isOfRecord && OWNERS_ADDRESS.test(wordsIn(...input.path).join(' ')));
  return needed.filter((input) => !isSettled(input) && !(isSorted && isUsedApart(input)));
}

export default defineRule({
  name: 'complete-cache-key',
  description: 'Require a cache key to hold every input that picks the cached value',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    missing:
      'What is cached in `{{key}}` depends on `{{input}}`, which the key lacks, so a caller gets what was loaded for another. Put `{{input}}` in the key.',
  },
  *check(model) {
    for (const fill of fillsIn(model)) {
      const { key, read, write, loads, helper } = fill;
      const [input] = missingFrom(model, fill);
      if (!input) continue;
      const related = helper ? [input.binding.identifier] : [write, ...loads, input.binding.identifier];
      yield { subject: read, messageId: 'missing', data: { key, input: input.path.join('.') }, related };
    }
  },
});
