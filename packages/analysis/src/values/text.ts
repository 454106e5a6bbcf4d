import type { Node } from '../syntax/ast.js';
import type { Expression } from './expression.js';
import { constantIdentity, type Identity, identityOf } from './identity.js';
import type { TextPart } from './values.js';

/** A key, a channel or a script, as far as the source shows its text. */
export interface Text {
  expression: Expression;
  node: Node;
  parts: TextPart[];
  /** The text with `*` for each part that is known only at run time. */
  pattern: string;
  /** The same for two expressions that surely have the same text. */
  id: Identity;
  /** The whole text, when it is constant. */
  literal?: string;
  /** It can differ from one call of its function to the next. */
  varies: boolean;
}

export function textIdentity(parts: TextPart[]): Identity {
  const ids = parts.map((part) => (typeof part === 'string' ? constantIdentity(part) : part.id));
  return ids.length === 1 && ids[0] ? ids[0] : identityOf('built', '`', ids);
}

export function patternOf(parts: TextPart[]): string {
  return parts
    .map((part, index) => (typeof part === 'string' ? part : typeof parts[index - 1] === 'object' ? '' : '*'))
    .join('');
}

export function textFrom(expression: Expression, parts: TextPart[]): Text {
  const [id, pattern] = [textIdentity(parts), patternOf(parts)];
  const literal = parts.every((part) => typeof part === 'string') ? pattern : undefined;
  return { expression, node: expression.node, parts, pattern, id, literal, varies: id.varies };
}
