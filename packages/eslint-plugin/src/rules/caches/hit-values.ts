import {
  ASKS_FOR_BYTES,
  type CacheFill,
  type Call,
  callTaking,
  DATE_METHOD,
  elementsRead,
  type Expression,
  globalCalled,
  hitsOf,
  ingredientsOf,
  isLogCall,
  isNumber,
  KEEPS_VALUE,
  lastName,
  memberOn,
  methodCallOn,
  type Model,
  type Node,
  type Operation,
  parsesReplies,
  pastFallbacks,
  pastReturns,
  readsOf,
  readsOfTarget,
  replyReads,
  returnsAfter,
  treeOf,
  unwrap,
  valueKindOf,
} from '@redislint/analysis';

const MAX_DEPTH = 3;
const RESHAPES = /^to\w*(Dto|DTO|Response|View|Public|Summary)/;
/** Where Sequelize and Mongoose keep what a model has as JSON. */
const PLAIN_FORM = /^(dataValues|_doc)$/;
const RESPONDS = /^(res|response|reply|c|(Next)?Response)\.(status\(200\)\.)?(json|send)$/;

/** The body of a response such as `res.json(body)`. */
function bodyOf(value: Node): Node | undefined {
  const call = unwrap(value);
  return call.type === 'CallExpression' && RESPONDS.test(treeOf(call).textOf(call.callee))
    ? call.arguments[0]
    : undefined;
}

/** Whether a function is declared to give a boolean, and what it stores is what it gives. */
export function storesBoolean(model: Model, fill: CacheFill): boolean {
  const declared = fill.read.host?.returnType?.typeAnnotation;
  if (!declared || !/^(boolean|Promise<boolean>)$/.test(treeOf(declared).textOf(declared))) return false;
  return returnsAfter(fill.write).some((miss) => model.at(miss).id() === storedOf(fill).value?.id());
}

/** The `JSON.parse` that takes a reply, at its site or in a wrapper. */
export function parserOf(read: Operation): Call | undefined {
  return replyReads(read)
    .map(callTaking)
    .find((call): call is Call => !!call && treeOf(call).textOf(call.callee) === 'JSON.parse');
}

export const isParsedByLibrary = ({ client, library }: Operation): boolean => !!library || parsesReplies(client);

/** Whether the load is a function that the caller hands in. */
export function loadsAnything({ loads }: CacheFill): boolean {
  return loads.some(({ node, tree }) => 'callee' in node && tree.scopes.bindingOf(node.callee)?.kind === 'parameter');
}

/** What is stored, before it is serialised. */
function storedOf({ write }: CacheFill): { value?: Expression; isJson: boolean } {
  const made = write.value?.definition();
  const isJson =
    made?.node.type === 'CallExpression' && made.source.startsWith('JSON.stringify(') && made.args.length === 1;
  return { value: isJson ? made.args[0] : write.value, isJson };
}

/** Whether a value is made only of replies, and has them as they were read or parsed. */
const isUnchangedReply = ({ project }: Model, value: Node): boolean =>
  project.originsOf(value).every(({ operation, changes }) => operation && changes.length === 0);

/** The hits, if each is the entry just as it was read or parsed. */
export function plainHitsOf(model: Model, fill: CacheFill): Node[] {
  const hits = hitsOf(model.project, fill);
  // A constructor, or a function such as `deserialize`, may well revive what it is given.
  const isConverted = (read: Operation): boolean => {
    const parser = parserOf(read);
    const uses = pastFallbacks([...replyReads(read), ...readsOf(read.call), ...(parser ? readsOf(parser) : [])]);
    return uses.map(callTaking).some((call) => !!call && call !== parser && !isLogCall(call));
  };
  return hits.every((hit) => isUnchangedReply(model, hit)) && !fill.reads.some(isConverted) ? hits : [];
}

/** Whether one value is a property of another, holds it, or is what a function makes of it. */
function isMadeFrom(whole: Expression, part: Expression): boolean {
  const { node } = whole.definition();
  const name = node.type === 'CallExpression' ? (lastName(node) ?? '') : '';
  const isConverted = KEEPS_VALUE.test(name) || (/^to[A-Z]|^join$/.test(name) && !RESHAPES.test(name));
  const isCopy = node.type === 'ObjectExpression' && node.properties.some(({ type }) => type === 'SpreadElement');
  const isReshaped = /^(Member|Call|Object)Expression$/.test(node.type) && !isConverted && !isCopy;
  return isReshaped && whole.id() !== part.id() && ingredientsOf(whole.id()).has(part.id());
}

/** Whether a handler answers a hit with the entry as it is, and a miss with something that it makes of the entry. */
function respondsOtherwise(model: Model, fill: CacheFill, stored: Expression, miss: Node): boolean {
  const [body, hits] = [bodyOf(miss), hitsOf(model.project, fill).map(bodyOf)];
  const isEntry = (hit: Node | undefined): boolean => {
    const made = hit && unwrap(model.at(hit).definition().node);
    // Any other function may undo what was done to store the value.
    if (!made || (made.type === 'CallExpression' && globalCalled(treeOf(made), made) !== 'JSON.parse')) return false;
    return isUnchangedReply(model, hit);
  };
  if (!body || hits.length === 0 || !hits.every(isEntry)) return false;
  const { node } = stored.definition();
  // A call may give just what the response makes of the value, as a model's `get({ plain: true })` does.
  const mayBeAsSent = node.type === 'CallExpression' || PLAIN_FORM.test(lastName(node) ?? '');
  return isMadeFrom(model.at(body), stored) || (!mayBeAsSent && isMadeFrom(stored, model.at(body)));
}

/** What a miss returns, where a hit gives something of another shape. */
export function mismatchOf(
  model: Model,
  fill: CacheFill,
  hits: Node[],
): { miss: Node; kind: 'otherValue' | 'unparsed' | 'asText' } | undefined {
  const [{ value, isJson }, [miss, ...others]] = [storedOf(fill), returnsAfter(fill.write)];
  if (!value || !miss || others.length > 0) return undefined;
  if (hits.length === 0) return respondsOtherwise(model, fill, value, miss) ? { miss, kind: 'otherValue' } : undefined;
  const returned = model.at(miss);
  if (isMadeFrom(returned, value) || isMadeFrom(value, returned)) return { miss, kind: 'otherValue' };
  const isRaw = (hit: Node): boolean =>
    fill.reads.some(
      (read) =>
        !read.inner && !isParsedByLibrary(read) && readsOf(read.call).some((each) => unwrap(each) === unwrap(hit)),
    );
  if (returned.id() !== value.id() || !hits.every(isRaw)) return undefined;
  if (isJson) return { miss, kind: 'unparsed' };
  const made = unwrap(returned.definition().node);
  const call = made.type === 'AwaitExpression' ? made.argument : made;
  const isBytes =
    lastName(call) === 'toBuffer' ||
    (call.type === 'CallExpression' && globalCalled(treeOf(call), call).startsWith('Buffer.'));
  const isLost = isBytes
    ? !ASKS_FOR_BYTES.test(model.tree.text) && !fill.reads.some(({ method }) => method.endsWith('Buffer'))
    : isNumber(returned) || /^count(Documents)?$/.test(lastName(call) ?? '');
  return isLost ? { miss, kind: 'asText' } : undefined;
}

/** A call such as `getTime()` on a part of a value. */
function dateCallIn(reads: Node[], depth: number): Node | undefined {
  for (const read of pastFallbacks(reads)) {
    const [method, member] = [methodCallOn(read), memberOn(read)];
    if (method && DATE_METHOD.test(method.name)) return method.call;
    const properties = read.type === 'ObjectPattern' ? read.properties : [];
    const parts = [
      ...(member && !method ? readsOf(member) : (elementsRead(read) ?? [])),
      ...properties.flatMap((each) => (each.type === 'Property' ? readsOfTarget(each.value) : [])),
    ];
    const found = depth > 0 ? dateCallIn(parts, depth - 1) : undefined;
    if (found) return found;
  }
  return undefined;
}

/** A `Date` in the type that a hit is said to have. */
function declaredDateOf({ tree }: Model, { read }: CacheFill, hits: Node[]): Node | undefined {
  const namesIn = (node: Node | undefined): Node[] =>
    node ? tree.all('TSTypeReference', node).map(({ typeName }) => typeName) : [];
  const names = [read.host?.returnType, ...hits].flatMap(namesIn);
  const within = names.flatMap((name) => namesIn(tree.scopes.bindingOf(name, 'type')?.declaration));
  return [...names, ...within].find((name) => lastName(name) === 'Date');
}

/** Where the code shows that a cached value has something that JSON does not give back, and what that is. */
export function lostInJson(
  model: Model,
  fill: CacheFill,
  hits: Node[],
  trustsTypes: boolean,
): { at: Node; kind: string } | undefined {
  const { reads, helper, write } = fill;
  const { value, isJson } = storedOf(fill);
  const isRevived = reads.some((read) => (parserOf(read)?.arguments.length ?? 0) > 1);
  const isParsed = reads.some((read) => parserOf(read) ?? (!read.library && parsesReplies(read.client)));
  if (!value || isRevived || !isParsed || !(isJson || parsesReplies(write.client)) || hits.length === 0)
    return undefined;
  const isReturned = !helper && returnsAfter(write).some((miss) => model.at(miss).id() === value.id());
  for (const { node, tree } of isReturned ? [value.definition(), ...(value.fields()?.properties.values() ?? [])] : []) {
    const kind = valueKindOf(tree, node);
    if (kind === 'Date' || kind === 'Map' || kind === 'Set') return { at: node, kind };
  }
  // What a helper for any value holds is for each caller to say.
  if (!helper && loadsAnything(fill)) return undefined;
  const at = dateCallIn(pastReturns(model.project, helper ? readsOf(write.call) : hits, 2), MAX_DEPTH);
  const claimed = !at && trustsTypes && !helper ? declaredDateOf(model, fill, hits) : undefined;
  const shown = at ?? claimed;
  return shown && { at: shown, kind: 'Date' };
}
