import path from 'node:path';
import { HTTP_METHOD, ROUTE_METHOD } from '../specs/frameworks.js';
import {
  callTaking,
  closest,
  type Invocation,
  isClass,
  lastName,
  nameOf,
  type Node,
  propertyName,
  wrapped,
} from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import type { EntryPoint } from './entry-points.js';
import type { Project } from './project.js';

/** The calls that take a function, innermost first, as `get` and `withAuth` do in `get('/', withAuth(fn))`. */
function takersOf(node: Node): Invocation[] {
  const taker = callTaking(node);
  return taker ? [taker, ...takersOf(taker)] : [];
}

function routeOfFile(file: string): string | undefined {
  const route = /\/(?:app|pages|routes)(\/.*?)(?:\/(?:route|page|index|\+server|\+page\.server))?\.\w+$/.exec(
    file.replaceAll(path.sep, '/'),
  );
  // A folder in parentheses only groups files.
  return route?.[1]?.replace(/^.*\/app(?=\/)|\/\([^/]*\)/g, '');
}

function decoratedRoute(project: Project, method: Node): string | undefined {
  const calls = (node: Node | undefined): Invocation[] =>
    ((node && 'decorators' in node && node.decorators) || []).flatMap(({ expression }) =>
      expression.type === 'CallExpression' ? expression : [],
    );
  const verb = calls(method).find((each) => HTTP_METHOD.test(lastName(each)?.toUpperCase() ?? ''));
  const controller = calls(closest(method, isClass)).find((each) => lastName(each) === 'Controller');
  const parts = [controller, verb].map((each) => (each && project.at(each).args[0]?.text().literal) ?? '');
  return verb && `${lastName(verb)?.toUpperCase()} ${path.posix.join('/', ...parts)}`;
}

/** What a person calls an entry point: `GET /orders`, "the job `mail`", "a timer in `start`". */
export function labelOf(project: Project, { trigger, fn, path: nodes }: EntryPoint): string | undefined {
  if (!fn || trigger === 'load' || trigger === 'unknown') return undefined;
  const takers = [fn, ...project.referencesTo(fn).slice(0, 3)].flatMap(takersOf);
  const textOf = (call: Invocation): string | undefined => project.at(call).args[0]?.text().literal;
  const holder = wrapped(takersOf(fn).at(-1) ?? fn).parent;
  const own =
    nameOf(fn) ?? (holder?.type === 'VariableDeclarator' ? lastName(holder.id) : holder && propertyName(holder));
  const owner = fn.parent.type === 'MethodDefinition' ? nameOf(closest(fn, isClass)) : undefined;
  const { file } = treeOf(nodes.at(-1) ?? fn);
  const name = own ? `\`${owner ? `${owner}.` : ''}${own}\`` : `in ${path.basename(file)}`;
  if (trigger === 'job') {
    if (takers.some((each) => lastName(each) === 'setInterval')) return `a timer in ${path.basename(file)}`;
    const queue = takers.map(textOf).find((each) => each && /^[\w:.{}-]+$/.test(each) && each !== 'message');
    return `the job ${queue ? `\`${queue}\`` : name}`;
  }
  const route = takers.find((each) => ROUTE_METHOD.test(lastName(each) ?? '') && textOf(each)?.startsWith('/'));
  const verb = route && lastName(route)?.toUpperCase();
  if (route) return HTTP_METHOD.test(verb ?? '') ? `${verb} ${textOf(route)}` : `requests to ${textOf(route)}`;
  const fileRoute = HTTP_METHOD.test(own ?? '') && routeOfFile(file);
  return (
    decoratedRoute(project, fn.parent) ??
    (fileRoute ? `${own} ${fileRoute}` : `the ${trigger === 'request' ? 'handler' : trigger} ${name}`)
  );
}
