import { callsOf } from '../flow/uses.js';
import {
  DECORATORS,
  HANDLER_EXPORT,
  HANDLER_TYPE,
  HEALTH_WORD,
  HTTP_METHOD,
  JOB_METHOD,
  PAGE_EXPORT,
  PARAMETER_TYPES,
  PROBE_METHOD,
  PROCEDURE,
  REGISTRATIONS,
  REQUEST_PARAMETERS,
  ROUTE_METHOD,
  ROUTE_PARAMETER,
  ROUTE_PROPERTY,
  ROUTER_NAME,
  SETS_UP,
  START_UP_PARAMETERS,
  START_UP_WORD,
  type Trigger,
  USES_UP_CALLBACK,
} from '../specs/frameworks.js';
import {
  callTaking,
  closest,
  enclosingFunction,
  type FunctionNode,
  hasWord,
  type Invocation,
  isClass,
  lastName,
  nameOf,
  type Node,
  propertyName,
  receiverOf,
  wrapped,
} from '../syntax/ast.js';
import { type Tree, treeOf } from '../syntax/tree.js';

const triggerIn = (signs: [RegExp, Trigger][], ...texts: string[]): Trigger | undefined =>
  signs.find(([sign]) => texts.some((text) => sign.test(text)))?.[1];

export function isStartUpName(name: string | undefined): boolean {
  return hasWord([name], START_UP_WORD);
}

function parametersOf(fn: FunctionNode): string {
  return fn.params.map((parameter) => treeOf(fn).textOf(parameter)).join();
}

function bySignature(tree: Tree, fn: FunctionNode): Trigger | undefined {
  const names = fn.params.slice(0, 2).map((parameter) => lastName(parameter)?.replace(/^_/, ''));
  if (REQUEST_PARAMETERS.test(names.join())) return 'request';
  const typeOf = (node: Node | undefined): string => {
    const annotation = node && 'typeAnnotation' in node && node.typeAnnotation;
    return annotation ? tree.textOf(annotation).replace(/^:\s*(\w+\.)?/, '') : '';
  };
  const isTyped = fn.parent.type === 'VariableDeclarator' && HANDLER_TYPE.test(typeOf(fn.parent.id));
  return isTyped ? 'request' : triggerIn(PARAMETER_TYPES, typeOf(fn.params[0]));
}

function byExport(tree: Tree, fn: FunctionNode, name: string): Trigger | undefined {
  const place = `${name} ${tree.file.replaceAll('\\', '/')}`;
  const isServerAction = [tree.program, fn.body].some((block) => {
    const [first] = block.type === 'Program' || block.type === 'BlockStatement' ? block.body : [];
    return first?.type === 'ExpressionStatement' && first.directive === 'use server';
  });
  const isFramework =
    PAGE_EXPORT.test(place) || (HANDLER_EXPORT.test(place) && !START_UP_PARAMETERS.test(parametersOf(fn)));
  return HTTP_METHOD.test(name) || isServerAction || isFramework ? 'request' : undefined;
}

function byCall(tree: Tree, call: Invocation, fn: FunctionNode): Trigger | undefined {
  const name = lastName(call) ?? '';
  const receiver = receiverOf(call);
  const first = /^['"`](.*).$/s.exec(call.arguments[0] ? tree.textOf(call.arguments[0]) : '')?.[1] ?? '';
  if (receiver) {
    // A parent process's messages start and stop its child.
    if (lastName(receiver) === 'process') return undefined;
    const isRouter = ROUTER_NAME.test(lastName(receiver) ?? '') && call.arguments.length > 1;
    const isRoute = /^[/*]/.test(first) || ROUTE_PARAMETER.test(lastName(fn.params[0] ?? fn) ?? '') || isRouter;
    if (isRoute && (ROUTE_METHOD.test(name) || HTTP_METHOD.test(first))) return 'request';
    if (PROCEDURE.method.test(name) && PROCEDURE.sign.test(`${tree.textOf(receiver)}\n${parametersOf(fn)}`))
      return 'request';
  }
  return triggerIn(REGISTRATIONS, `${receiver ? '.' : ''}${name} ${first}`);
}

function byMember(member: Node): Trigger | undefined {
  const name = propertyName(member) ?? '';
  if (member.type === 'Property') {
    const isRoute =
      name === 'handler' && member.parent.properties.some((each) => ROUTE_PROPERTY.test(propertyName(each) ?? ''));
    return isRoute ? 'request' : JOB_METHOD.test(`.${name}`) ? 'job' : undefined;
  }
  const decorators = ('decorators' in member && member.decorators) || [];
  const isWorker = JOB_METHOD.test(`${lastName(closest(member, isClass)?.superClass ?? member)}.${name}`);
  const decorated = triggerIn(DECORATORS, ...decorators.map((each) => lastName(each.expression) ?? ''));
  return decorated ?? (isWorker ? 'job' : undefined);
}

/** How the code that holds, registers or exports a function uses it. Wrappers such as `withAuth(fn)` are seen through. */
function byUse(tree: Tree, fn: FunctionNode, use: Node, seen: Set<Node>): Trigger | undefined {
  if (seen.has(use)) return undefined;
  seen.add(use);
  const { parent } = wrapped(use);
  const call = callTaking(use);
  if (call) {
    const isWrapper = !USES_UP_CALLBACK.test(lastName(call) ?? '');
    return byCall(tree, call, fn) ?? (isWrapper ? byUse(tree, fn, call, seen) : undefined);
  }
  if (parent?.type === 'ExportDefaultDeclaration') return byExport(tree, fn, 'default');
  if (parent?.type === 'ExportSpecifier') return byExport(tree, fn, tree.textOf(parent.exported));
  if (parent?.type === 'AssignmentExpression') {
    return /^(module\.)?exports\./.test(tree.textOf(parent.left))
      ? byExport(tree, fn, lastName(parent.left) ?? '')
      : undefined;
  }
  if (parent?.type === 'Property' && /^module\.exports\b/.test(tree.textOf(parent.parent.parent))) {
    return byExport(tree, fn, propertyName(parent) ?? '');
  }
  if (parent && /^(Property|MethodDefinition|PropertyDefinition)$/.test(parent.type)) return byMember(parent);

  const declaration =
    use.type === 'FunctionDeclaration' ? use : parent?.type === 'VariableDeclarator' ? parent : undefined;
  const binding = declaration?.id && tree.scopes.bindingOf(declaration.id);
  if (!binding) return undefined;
  const isExported = [declaration.parent, declaration.parent.parent].some(
    (node) => node?.type === 'ExportNamedDeclaration',
  );
  const references = tree.scopes.referencesTo(binding).map((reference) => byUse(tree, fn, reference, seen));
  return (isExported ? byExport(tree, fn, binding.identifier.name) : undefined) ?? references.find(Boolean);
}

/** What a use of a function in any file makes it, as `router.get('/', list)` makes `list` a request's handler. */
export function triggerThrough(fn: FunctionNode, use: Node): Trigger | undefined {
  return byUse(treeOf(use), fn, use, new Set());
}

const hasHealthWord = (...names: (string | undefined)[]): boolean => hasWord(names, HEALTH_WORD);

/** A function that is named for a probe and does the probing itself, rather than setting it up. */
function isHealthCheck(tree: Tree, fn: FunctionNode): boolean {
  const name = nameOf(fn) ?? '';
  const isProbeMethod = fn.parent.type === 'MethodDefinition' && PROBE_METHOD.test(name);
  if (!hasHealthWord(name, isProbeMethod ? nameOf(closest(fn, isClass)) : undefined)) return false;
  const inner = [...tree.all('ArrowFunctionExpression', fn.body), ...tree.all('FunctionExpression', fn.body)];
  const returned = tree.returnedBy(fn).map((value) => tree.definitionOf(value));
  const setsUp = SETS_UP.test(name) || inner.some((each) => returned.includes(each) || triggerOf(tree, each));
  const runners = [fn, ...callsOf(tree, fn).map(enclosingFunction)];
  return !setsUp && runners.every((each) => each && !isStartUpName(nameOf(each)));
}

/** What calls this very function for each request, job or probe, if its own file shows that anything does. */
export function triggerOf(tree: Tree, fn: FunctionNode): Trigger | undefined {
  const isContextMaker = PROCEDURE.contextMaker.test(nameOf(fn) ?? '') && PROCEDURE.mention.test(tree.text);
  const trigger = isContextMaker ? 'request' : (byUse(tree, fn, fn, new Set()) ?? bySignature(tree, fn));
  if (trigger !== 'request') return isHealthCheck(tree, fn) ? 'health check' : trigger;
  const route = callTaking(fn)?.arguments[0];
  const owner = closest(fn, isClass);
  const decorators = [fn.parent, owner].flatMap((node) => (node && 'decorators' in node && node.decorators) || []);
  const places = [...decorators, ...(route?.type === 'Literal' ? [route] : [])].map((node) => tree.textOf(node));
  return hasHealthWord(nameOf(fn), nameOf(owner), ...places, ...tree.file.split(/[\\/]/).slice(-2))
    ? 'health check'
    : trigger;
}
