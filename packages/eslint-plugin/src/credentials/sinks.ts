import {
  closest,
  functionCalled,
  type Invocation,
  isClass,
  isCommandName,
  isFunction,
  lastName,
  locate,
  methodCallOn,
  type Node,
  rootOf,
  type Tree,
  unwrap,
  usesOf,
} from '@redislint/analysis';
import { type Role, roleOfOption } from './roles.js';
import { callsIn } from './sources.js';

/** A value that is given to a connection or a command, which is `sink`. */
export interface Given {
  node: Node;
  role: Role;
  sink: Node;
  /** The option of it that counts, where the others are not the connection's. */
  path?: string[];
}

const FACTORY =
  /^((create|get|make|new|connect|connectTo|init|open|build|setup)?(io)?(redis|valkey)(Client|Connection|Cluster|Instance|Pool)?|create(Client|ClientPool|Cluster|Sentinel)|duplicate)$/i;
const PACKAGE = /redis|valkey|keyv|@vercel\/kv/;
/** Their constructors take a queue's name first, and a worker its function next. */
const QUEUE_PACKAGE = /^(bull|bullmq|bee-queue)$/;
const COMMAND = /^(auth|hello|config|acl|migrate)(?:_?(set|setuser))?$/i;
const RAW = /^(call|callBuffer|send_?command|addCommand|exec|Command)$/i;

/** Finds every file that has a sink, with no need to parse it. */
export const MAY_HAVE_SINK =
  /new [\w.]*(redis|valkey|cluster)|extends \w*redis|create(Client|Cluster|Sentinel)|\.(duplicate|auth|hello)\(|['"`](auth|hello)['"`] ?,|requirepass|masterauth/i;

function importOf(tree: Tree, callee: Node): string {
  const declaration = tree.scopes.bindingOf(rootOf(callee))?.declaration;
  const source = declaration?.type === 'VariableDeclarator' ? declaration.init : declaration?.parent;
  if (source?.type === 'ImportDeclaration') return source.source.value;
  return (source && /^(?:require|await import)\(['"](.*?)['"]\)/.exec(tree.textOf(source))?.[1]) ?? '';
}

const getsCommands = (tree: Tree, call: Invocation): boolean =>
  usesOf(tree, call).some((use) => isCommandName(methodCallOn(use)?.name.toLowerCase() ?? ''));

function givenToConnection(tree: Tree, call: Invocation, helpers: Set<string>): Given[] {
  const given = (nodes: Node[], path?: string[]): Given[] =>
    nodes.map((node) => ({ node, sink: call, role: 'address', path }));
  const callee = (call.callee.type === 'Super' && closest(call, isClass)?.superClass) || call.callee;
  const name = lastName(callee) ?? '';
  const source = importOf(tree, callee);
  const constructs = call.type === 'NewExpression' || callee !== call.callee;
  if (constructs && QUEUE_PACKAGE.test(source)) {
    const options = call.arguments.slice(1).filter((each) => !isFunction(each));
    return [...given(options, ['connection']), ...given(options, ['redis'])];
  }
  const isImportedFactory = source !== '' && callee.type === 'Identifier' && getsCommands(tree, call);
  if (!constructs && !isImportedFactory && !FACTORY.test(name)) return [];
  if (source && !/^[.~#]|^@\//.test(source) && !locate(source, tree.file))
    return PACKAGE.test(source) ? given(call.arguments) : [];
  // A factory that is in sight shows what it does with its arguments. Any other may connect with them.
  const isInSight = (source && helpers.has(name)) || (call.type === 'CallExpression' && functionCalled(tree, call));
  return !isInSight && (isImportedFactory || FACTORY.test(name)) ? given(call.arguments) : [];
}

function wordOf(node: Node | undefined): string {
  const inner = node && unwrap(node);
  if (inner?.type === 'TemplateLiteral' && inner.expressions.length === 0) return inner.quasis[0]?.value.raw ?? '';
  return inner?.type === 'Literal' && typeof inner.value === 'string' ? inner.value : '';
}

const flat = (nodes: (Node | null)[]): Node[] =>
  nodes.flatMap((node) =>
    node?.type === 'ArrayExpression' ? flat(node.elements) : node && !isFunction(node) ? node : [],
  );

function givenToCommand(sink: Node, name: string, given: (Node | null)[]): Given[] {
  const [, command, subcommand] = COMMAND.exec(name.toLowerCase()) ?? [];
  if (!command) return [];
  const args = flat(given);
  const words = args.map(wordOf);
  // Not `dotenv.config(options)`, nor CONFIG GET.
  if (
    command === 'config' &&
    !subcommand &&
    words[0]?.toLowerCase() !== 'set' &&
    !(args[0]?.type === 'Identifier' && args.length > 2)
  )
    return [];
  return args.flatMap((node, index): Given[] => {
    const isSettingName = command === 'config' && (index === 0 || index % 2 === (subcommand ? 0 : 1));
    if (isSettingName ? /^[a-z-]+$/i.test(words[index] ?? '') : /^(AUTH|SETNAME|SETUSER)$/.test(words[index] ?? ''))
      return [];
    const isPassword =
      command === 'auth'
        ? index === args.length - 1
        : roleOfOption(words[index - 1]) === 'password' ||
          (command === 'hello' && /^auth$/i.test(words[index - 2] ?? ''));
    return [{ node, sink, role: isPassword ? 'password' : 'other' }];
  });
}

/**
 * What a file gives to a client's constructor or factory, and to AUTH, HELLO, CONFIG, ACL and MIGRATE.
 * `helpers` names the imported functions that have been read.
 */
export function givenToSinks(tree: Tree, helpers: Set<string>): Given[] {
  const toCalls = callsIn(tree).flatMap((sink): Given[] => {
    const name = lastName(sink) ?? '';
    const [first, ...rest] = sink.arguments;
    if (RAW.test(name)) return givenToCommand(sink, wordOf(first), rest);
    if (sink.callee.type !== 'Identifier' && COMMAND.test(name)) return givenToCommand(sink, name, sink.arguments);
    return givenToConnection(tree, sink, helpers);
  });
  // As in `sendCommand(['AUTH', …])`, and in the list that a pipeline takes.
  const inLists = tree.all('ArrayExpression').flatMap(({ elements: [first, ...rest], parent }) => {
    const sink = parent.type === 'ArrayExpression' ? parent.parent : parent;
    return givenToCommand(sink, wordOf(first ?? undefined), rest);
  });
  return [...toCalls, ...inLists];
}
