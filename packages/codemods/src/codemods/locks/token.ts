import {
  contains,
  extentOf,
  hasLiteralText,
  inputsOf,
  lastName,
  nameOf,
  type Node,
  removeStatements,
  siblingsOf,
  sourcesOf,
  type TextEdit,
  unwrap,
} from '@redislint/analysis';
import { type Command, type Model, sameKey, type Text } from '@redislint/eslint-plugin/internal';
import type { Context } from '../../engine/context.js';
import { readerElsewhere, readsValue } from './readers.js';

const RANDOM = /random|uuid|nanoid|cuid|ulid|createId|^v[47]$|token|nonce/i;
const HEADER = /^(import\b|['"])|\brequire\(/;
const TOKEN_NAME = /token|nonce|identifier|^lock(value|val|id)$|^(lock)?owner(Id)?$/i;

/** Whether a lock's value is made, or handed in, to tell one holder from the next. */
export function isToken({ tree, model }: Context, { value, host }: Command): boolean {
  if (!value || model.values.constant(value) !== undefined) return false;
  const own = [...inputsOf(tree, value)].filter(({ identifier }) => contains(host ?? tree.program, identifier));
  const sources = [value, ...own.flatMap((binding) => sourcesOf(tree, binding))];
  const isRandom = sources.some((source) => {
    return tree.all('CallExpression', source).some((call) => RANDOM.test(lastName(call) ?? ''));
  });
  const named = tree.scopes.bindingOf(unwrap(value));
  const isMade =
    sources.some((source) => tree.all('CallExpression', source).length > 0) ||
    own.some(({ kind }) => kind === 'parameter');
  return isRandom || (!!named && own.includes(named) && isMade && TOKEN_NAME.test(named.identifier.name));
}

/** An expression for a new token. */
export function newToken(context: Context, { client }: Command): string {
  const { tree } = context;
  const names = tree.all('Identifier').filter(({ name }) => name === 'crypto');
  const bindings = new Set(names.map((name) => tree.scopes.bindingOf(name)).filter((binding) => !!binding));
  const isModule = [...bindings].every(({ scope, declaration }) => {
    const statement = declaration.type === 'VariableDeclarator' ? declaration : declaration.parent;
    return (
      scope === tree.program && !!statement && /(?<!type .*)['"](node:)?crypto['"]\)?;?$/.test(tree.textOf(statement))
    );
  });
  // Upstash also runs at the edge, which has the global and no node:crypto.
  const isAtHand = isModule && (bindings.size > 0 || client.dialect === 'upstash');
  return isAtHand ? 'crypto.randomUUID()' : `${context.imported('node:crypto', 'randomUUID')}()`;
}

/** The commands that may be about a lock. Where its key is all parameters, only names can show that. */
function commandsOnLock(model: Model, acquire: Command, key: Text): Command[] {
  if (hasLiteralText(key.pattern)) return model.commandsOn(key);
  return model.commands.filter(({ key: other, host }) => {
    if (other?.pattern !== key.pattern) return false;
    const isNamedForLocks = /lock|owner|holder/i.test(`${lastName(other.node)} ${nameOf(host)}`);
    return (
      isNamedForLocks || sameKey(other, key) || (host === acquire.host && lastName(other.node) === lastName(key.node))
    );
  });
}

/** Why a lock cannot hold a token until it is released. `own` are the commands that the rewrite takes care of. */
export function interference(
  context: Context,
  acquire: Command,
  own: Command[],
  changesValue: boolean,
): string | undefined {
  const { model, tree } = context;
  const { key, value } = acquire;
  if (!key || !value) return 'a script takes the lock, so the token has to go through that script';
  if (acquire.optionFault) return 'the options of the SET that takes the lock have no effect, so it is no lock yet';
  if (acquire.returnsOld && changesValue) return "the SET that takes the lock also reads its holder's value";
  const lineOf = ({ node }: Command): number => tree.lines.at(node.range[0]).line;
  const others = commandsOnLock(model, acquire, key).filter((command) => !own.includes(command));

  const writer = others.find(({ traits, condition, value: stored }) => {
    const isRenewal = !changesValue && !!stored && tree.textOf(stored) === tree.textOf(value);
    return traits.creates && condition !== 'NX' && !isRenewal;
  });
  if (writer) return `line ${lineOf(writer)} also writes the lock's value, which would replace the token`;
  if (!changesValue) return undefined;
  const isFalsy = /^(|0|false|null)$/.test(String(model.values.constant(value)));
  const reader = others.find((each) => readsValue(model, each, acquire) || (isFalsy && each.name === 'get'));
  const place = reader ? `line ${lineOf(reader)}` : readerElsewhere(model, acquire, key);
  return place && `the lock's value is read at ${place}, and a token would change it`;
}

/** Takes out the declaration of a constant that only these expressions used. */
export function unusedConstant(context: Context, uses: Node[]): TextEdit[] {
  const { tree } = context;
  const binding = uses[0] && tree.scopes.bindingOf(unwrap(uses[0]));
  const statement = binding?.declaration.parent;
  if (!binding || statement?.type !== 'VariableDeclaration' || statement.declarations.length > 1) return [];
  const isUnused = tree.scopes.referencesTo(binding).every((each) => uses.some((use) => contains(use, each)));
  const isPlain =
    statement.declarations[0].init?.type === 'Literal' && statement.parent.type !== 'ExportNamedDeclaration';
  if (!isUnused || !isPlain) return [];
  const siblings = siblingsOf(statement) ?? [];
  const before = siblings[siblings.indexOf(statement) - 1];
  if (statement.parent !== tree.program || (before && !HEADER.test(tree.textOf(before))))
    return removeStatements(context.tree, [statement]);
  // The script goes in below the imports, so the space between them and the constant has to stay.
  const end = tree.text.length - tree.text.slice(extentOf(tree, statement)[1]).trimStart().length;
  return [{ range: [statement.range[0], end], text: '' }];
}
