import { callsOf } from '../flow/uses.js';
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

/** What makes a function run again and again. */
export type Trigger = 'request' | 'job' | 'health check';

const HTTP_EXPORT = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|getServerSideProps)$/;
/** Names that mean a handler in Remix, SvelteKit, Next.js middleware and Lambda. */
const FRAMEWORK_EXPORT = /^(loader|action|load|middleware|handler|lambdaHandler)$/;
const ROUTE_METHOD = /^(get|post|put|patch|delete|del|all|options|head|use|route|openapi)$/;
const REQUEST_WRAPPER = /^(createServer|serve|(define)?[eE]ventHandler|createMiddleware|createRoute|middy|onRequest)$/;
const REQUEST_DECORATOR =
  /^(Get|Post|Put|Patch|Delete|Head|Options|All|Sse|Query|Mutation|ResolveField|SubscribeMessage|GrpcMethod)$/;
const JOB_DECORATOR = /^(Process|MessagePattern|EventPattern|OnEvent|OnJob|Cron|Interval|RabbitSubscribe)$/;
const REQUEST_TYPE =
  /^(Request|NextRequest|NextApiRequest|FastifyRequest|IncomingMessage|ExecutionContext|APIGateway\w+|(Loader|Action)(Function)?Args)\b/;
const REQUEST_PARAMETERS =
  /^(req(,.*)?|request,(env|next|ctx|context)|(request)?,(res|reply|response)|(ctx|c),next|event,context)$/;
const HANDLER_TYPE = /^((Request|NextApi|APIGateway\w+|SQS|SNS|S3|Scheduled)Handler(V2)?|(Loader|Action)Function)\b/;
const JOB_TYPE = /^(Job|(SQS|SNS|S3|DynamoDBStream|KinesisStream|Scheduled)Event)\b/;
const HEALTH_WORD = /^(health|healthz|healthcheck|healthy|readiness|readyz|liveness|livez)$/;
const START_UP_WORD =
  /^(main|init|initialize|initialise|setup|bootstrap|boot|start|startup|register|configure|constructor|seed|migrate|wait|install)$/;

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
  const type = typeOf(fn.params[0]);
  if (REQUEST_TYPE.test(type) || HANDLER_TYPE.test(fn.parent.type === 'VariableDeclarator' ? typeOf(fn.parent.id) : ''))
    return 'request';
  return JOB_TYPE.test(type) ? 'job' : undefined;
}

function byExport(tree: Tree, fn: FunctionNode, name: string): Trigger | undefined {
  const file = tree.file.replaceAll('\\', '/');
  const isServerAction = [tree.program, fn.body].some((block) => {
    const [first] = block.type === 'Program' || block.type === 'BlockStatement' ? block.body : [];
    return first?.type === 'ExpressionStatement' && first.directive === 'use server';
  });
  const isPage = name === 'default' && /\/pages\/api\/|\/app\/(.*\/)?(page|layout)\.\w+$/.test(file);
  // Containers and command-line parsers call their start-up code a loader or a handler too.
  const isStartUp = /container|argv|options|config|\bapp\b/i.test(parametersOf(fn));
  const isFramework = FRAMEWORK_EXPORT.test(name) && !isStartUp && (name !== 'load' || /\+[\w.]+$/.test(file));
  return HTTP_EXPORT.test(name) || isPage || isServerAction || isFramework ? 'request' : undefined;
}

function byCall(tree: Tree, call: Invocation, fn: FunctionNode): Trigger | undefined {
  const name = lastName(call) ?? '';
  const receiver = receiverOf(call);
  const first = call.arguments[0] ? tree.textOf(call.arguments[0]) : '';
  const parameter = lastName(fn.params[0] ?? fn) ?? '';
  const isRouter =
    !!receiver && /^(app|server|api|fastify)$|router$/i.test(lastName(receiver) ?? '') && call.arguments.length > 1;
  const isRoute = /^['"`][/*]/.test(first) || /^_?(req|request|ctx|c)$/.test(parameter) || isRouter;
  if (receiver && isRoute && (ROUTE_METHOD.test(name) || /^.(GET|POST|PUT|PATCH|DELETE).$/.test(first)))
    return 'request';
  if (
    receiver &&
    /^(query|mutation)$/.test(name) &&
    /procedure|\.input\(|^\{.*\b(ctx|input)\b/im.test(`${tree.textOf(receiver)}\n${parametersOf(fn)}`)
  )
    return 'request';
  if (/^(on|addHook)$/.test(name) && /^.(connection|request|onRequest|preHandler).$/.test(first)) return 'request';
  if (REQUEST_WRAPPER.test(name)) return 'request';
  if (name === 'on' && /^.message.$/.test(first)) return 'job';
  const isQueue = receiver && /^(process|consume|work|schedule)$/.test(name);
  return isQueue || /^(Worker|CronJob|setInterval)$/.test(name) ? 'job' : undefined;
}

function byMember(member: Node): Trigger | undefined {
  const name = propertyName(member) ?? '';
  if (member.type === 'Property') {
    const siblings = member.parent.properties.map(propertyName);
    if (name === 'handler' && siblings.some((each) => /^(method|url|path|schema)$/.test(each ?? ''))) return 'request';
    return /^each(Message|Batch)$/.test(name) ? 'job' : undefined;
  }
  const decorators = ('decorators' in member ? (member.decorators ?? []) : []).map(
    (each) => lastName(each.expression) ?? '',
  );
  if (decorators.includes('HealthCheck')) return 'health check';
  if (decorators.some((each) => REQUEST_DECORATOR.test(each))) return 'request';
  const isWorker = name === 'process' && lastName(closest(member, isClass)?.superClass ?? member) === 'WorkerHost';
  return isWorker || decorators.some((each) => JOB_DECORATOR.test(each)) ? 'job' : undefined;
}

/** How the code that holds, registers or exports a function uses it. Wrappers such as `withAuth(fn)` are seen through. */
function byUse(tree: Tree, fn: FunctionNode, use: Node, seen: Set<Node>): Trigger | undefined {
  if (seen.has(use)) return undefined;
  seen.add(use);
  const { parent } = wrapped(use);
  const call = callTaking(use);
  if (call) {
    const isWrapper = !/^(map|forEach|then|catch|once|lazy|memoize|singleton|remember|Promise)$/.test(
      lastName(call) ?? '',
    );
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
  const isProbeMethod = fn.parent.type === 'MethodDefinition' && /check|ping|probe|status/i.test(name);
  if (!hasHealthWord(name, isProbeMethod ? nameOf(closest(fn, isClass)) : undefined)) return false;
  const inner = [...tree.all('ArrowFunctionExpression', fn.body), ...tree.all('FunctionExpression', fn.body)];
  const returned = tree.returnedBy(fn).map((value) => tree.definitionOf(value));
  const setsUp =
    /^(create|make|build|mount)/.test(name) || inner.some((each) => returned.includes(each) || triggerOf(tree, each));
  const runners = [fn, ...callsOf(tree, fn).map(enclosingFunction)];
  return !setsUp && runners.every((each) => each && !isStartUpName(nameOf(each)));
}

/** What calls this very function for each request, job or probe, if its own file shows that anything does. */
export function triggerOf(tree: Tree, fn: FunctionNode): Trigger | undefined {
  const isContextMaker = /^create(TRPC|Trpc)?Context$/.test(nameOf(fn) ?? '') && /trpc/i.test(tree.text);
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
