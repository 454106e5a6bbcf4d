// How frameworks and queue libraries name, type and register the functions that they call again and again.

/** What makes a function run again and again. */
export type Trigger = 'request' | 'job' | 'health check';

type Signs = [RegExp, Trigger][];

/** A handler's first two parameters, joined by a comma. */
export const REQUEST_PARAMETERS =
  /^(req(,.*)?|request,(env|next|ctx|context)|(request)?,(res|reply|response)|(ctx|c),next|event,context)$/;

/** The type of a handler's first parameter. */
export const PARAMETER_TYPES: Signs = [
  [/^(Request|NextRequest|NextApiRequest|FastifyRequest|IncomingMessage|ExecutionContext|APIGateway\w+)\b/, 'request'],
  [/^(Loader|Action)(Function)?Args\b/, 'request'],
  [/^(Job|(SQS|SNS|S3|DynamoDBStream|KinesisStream|Scheduled)Event)\b/, 'job'],
];

/** The type of a variable that holds a handler. */
export const HANDLER_TYPE =
  /^((Request|NextApi|APIGateway\w+|SQS|SNS|S3|Scheduled)Handler(V2)?|(Loader|Action)Function)\b/;

/** The decorators of a handler's method. */
export const DECORATORS: Signs = [
  [/^HealthCheck$/, 'health check'],
  [
    /^(Get|Post|Put|Patch|Delete|Head|Options|All|Sse|Query|Mutation|ResolveField|SubscribeMessage|GrpcMethod)$/,
    'request',
  ],
  [/^(Process|MessagePattern|EventPattern|OnEvent|OnJob|Cron|Interval|RabbitSubscribe)$/, 'job'],
];

/** A decorator's text, on a class that its container builds for each request. */
export const REQUEST_SCOPE = /\bScope\.REQUEST\b/;

/** A call that registers a handler: its name, a `.` before it if it is a method, then a space and any event's name. */
export const REGISTRATIONS: Signs = [
  [/^\.?(on|addHook) (connection|request|onRequest|preHandler)$/, 'request'],
  [/^\.?(createServer|serve|(define)?[eE]ventHandler|createMiddleware|createRoute|middy|onRequest) /, 'request'],
  [/^\.?on message$|^\.(process|consume|work|schedule) |^\.?(Worker|CronJob|setInterval) /, 'job'],
];

/** A method that handles jobs, after the name of its class's base and a dot. */
export const JOB_METHOD = /^WorkerHost\.process$|^\.each(Message|Batch)$/;

export const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
export const ROUTE_METHOD = /^(get|post|put|patch|delete|del|all|options|head|use|route|openapi)$/;
export const ROUTER_NAME = /^(app|server|api|fastify)$|router$/i;
export const ROUTE_PARAMETER = /^_?(req|request|ctx|c)$/;
/** What stands beside `handler` in a route's description. */
export const ROUTE_PROPERTY = /^(method|url|path|schema)$/;

/** tRPC's methods, what shows in their receiver or parameters that they are tRPC's, and its maker of contexts. */
export const PROCEDURE = {
  method: /^(query|mutation)$/,
  sign: /procedure|\.input\(|^\{.*\b(ctx|input)\b/im,
  contextMaker: /^create(TRPC|Trpc)?Context$/,
  mention: /trpc/i,
};

/** An export's name, a space and its file's path, in Next.js, Remix, SvelteKit and Lambda. */
export const PAGE_EXPORT = /^getServerSideProps |^default .*(\/pages\/api\/|\/app\/(.*\/)?(page|layout)\.\w+$)/;
export const HANDLER_EXPORT = /^(loader|action|middleware|handler|lambdaHandler) |^load .*\+[\w.]+$/;
/** Containers and command-line parsers call their start-up code a loader or a handler too. */
export const START_UP_PARAMETERS = /container|argv|options|config|\bapp\b/i;

/** Calls whose result is not their callback in another form, as that of `withAuth(fn)` is. */
export const USES_UP_CALLBACK = /^(map|forEach|then|catch|once|lazy|memoize|singleton|remember|Promise)$/;
/** Part of the name of a call that runs its callback once, however often it is called itself. */
export const REMEMBERS = /singleton|once|lazy|memo|remember/i;

export const HEALTH_WORD = /^(health|healthz|healthcheck|healthy|readiness|readyz|liveness|livez)$/;
export const PROBE_METHOD = /check|ping|probe|status/i;
export const SETS_UP = /^(create|make|build|mount)/;
export const START_UP_WORD =
  /^(main|init|initialize|initialise|setup|bootstrap|boot|start|startup|register|configure|constructor|seed|migrate|wait|install)$/;
