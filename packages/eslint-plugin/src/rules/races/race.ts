import {
  ancestors,
  callTaking,
  CLEAN_UP_WORD,
  type FunctionNode,
  hasWord,
  isFunction,
  lastName,
  type Model,
  nameOf,
  nearbyOn,
  nearestTo,
  type Node,
  type Operation,
  READS_ONE_PART,
} from '@redislint/analysis';

/** A read and a write between which another caller can act. */
export interface Race {
  kind:
    | 'lostUpdate'
    | 'overLimit'
    | 'staleCheck'
    | 'bothAbsent'
    | 'takenTwice'
    | 'claimedTwice'
    | 'lostItems'
    | 'erasedCount'
    | 'readTwice';
  read: Operation;
  /** The test through which the read decides the write. */
  guard?: Node;
}

/** A function's name, or for a route's handler its method and path. */
function labelOf(fn: FunctionNode): string | undefined {
  const route = callTaking(fn);
  const path = route?.arguments[0];
  return nameOf(fn) ?? (route && path?.type === 'Literal' ? `${lastName(route)} ${path.value}` : undefined);
}

/** The names that say what an operation is for. */
export function namesOf({ key, call }: Operation): { ofKey: (string | undefined)[]; ofFunction?: string } {
  const ofFunction = ancestors(call).filter(isFunction).map(labelOf).find(Boolean);
  return { ofKey: [key?.pattern, key && lastName(key.node)], ofFunction };
}

/** Whether an operation's function is only there to remove things, which two callers may as well both do. */
export function isCleanUp(operation: Operation): boolean {
  const name = namesOf(operation).ofFunction?.replace(/(log|sign)\W?out/i, ' logout ');
  return hasWord([name], CLEAN_UP_WORD) && !hasWord([name], /^(and|then)$/);
}

/** The nearest operations of its function that name one of its keys, itself among them. */
export function onSameKey(model: Model, operation: Operation): Operation[] {
  const { key, keys, inner } = operation;
  // A builder that cannot be followed, as in `this.key()`, is taken to give the same each time.
  if (key?.pattern === '*' && !inner && key.node.type === 'CallExpression' && /key$/i.test(lastName(key.node) ?? ''))
    return nearestTo(operation, model.siblingsOf(operation)).filter(
      (each) => each.key?.expression.source === key.expression.source,
    );
  return keys.flatMap((each) => nearbyOn(model, operation, each));
}

/** A read of one field or member races only with a write that names it. */
export function namesField(read: Operation, write: Operation): boolean {
  if (read.name === 'hmget' && write.args.length === 3) {
    const fields = read.args.slice(1).flatMap((each) => each.items() ?? each);
    return fields.some((each) => ['*', write.args[1]?.text().pattern].includes(each.text().pattern));
  }
  const field = read.args[1]?.text();
  if (!field || !READS_ONE_PART.test(read.name) || write.traits.deletes) return true;
  return write.args.slice(1).some((each) => {
    const object = each.fields();
    if (!object) return each.text().id === field.id;
    // A member can be given to ZADD as `{ score, value }`.
    return object.isOpen || write.name === 'zadd' || object.properties.has(field.literal ?? '');
  });
}
