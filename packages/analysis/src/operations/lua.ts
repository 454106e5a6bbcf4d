import type * as Lua from 'luaparse';
import { lazyRequire } from '../lazy-require.js';
import { parse } from '../syntax/parse.js';
import type { Tree } from '../syntax/tree.js';

/** Stands in a script's text for a part that is known only at run time. */
export const LUA_HOLE = '__unknown';

const OPERATORS: Record<string, string | undefined> = {
  and: '&&',
  or: '||',
  not: '!',
  '~=': '!==',
  '==': '===',
  '^': '**',
};
const RESERVED =
  /^(await|case|catch|class|const|continue|debugger|default|delete|enum|export|extends|finally|import|instanceof|let|new|null|super|switch|this|throw|try|typeof|var|void|with|yield)$/;
/** A script that numbers more of its keys or arguments reads them in a loop. */
const MAX_PARAMETERS = 64;

const list = (nodes: Lua.Node[]): string => nodes.map(print).join(', ');
const block = (body: Lua.Statement[]): string => `{\n${body.map((each) => `${print(each)};\n`).join('')}}`;

function printCall({ base, arguments: args }: Lua.CallExpression): string {
  const callee = print(base);
  // Lua converts between numbers and text by itself, so these change nothing that matters here.
  if (/^to(number|string)$/.test(callee) && args[0]) return print(args[0]);
  const printed = args.map((each) => print(each).replace(/^(table\.)?unpack\(/, '...unpack('));
  return `${callee.replace(/^(redis|server)\.p?call$/, 'redis.call')}(${printed.join(', ')})`;
}

function printIndex({ base, index }: Lua.IndexExpression): string {
  const position = index.type === 'NumericLiteral' && Number.isInteger(index.value) ? index.value : undefined;
  const isParameter = base.type === 'Identifier' && /^(KEYS|ARGV)$/.test(base.name);
  if (position && isParameter && position <= MAX_PARAMETERS) return `${base.name}_${position}`;
  return `${print(base)}[${position ? position - 1 : print(index)}]`;
}

function print(node: Lua.Node): string {
  switch (node.type) {
    case 'Identifier':
      return RESERVED.test(node.name) ? `${node.name}_` : node.name;
    case 'StringLiteral': {
      const text = node.raw.replace(/^(['"]|\[=*\[)|(['"]|\]=*\])$/g, '');
      return `(${text
        .split(LUA_HOLE)
        .map((part) => JSON.stringify(part))
        .join(` + ${LUA_HOLE} + `)})`;
    }
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return String(node.value);
    case 'NilLiteral':
      return 'undefined';
    case 'BinaryExpression':
    case 'LogicalExpression':
      if (node.operator === '..') return `\`\${${print(node.left)}}\${${print(node.right)}}\``;
      return `(${print(node.left)} ${OPERATORS[node.operator] ?? node.operator} ${print(node.right)})`;
    case 'UnaryExpression':
      return node.operator === '#'
        ? `${print(node.argument)}.length`
        : `(${OPERATORS[node.operator] ?? node.operator}${print(node.argument)})`;
    case 'MemberExpression':
      return `${print(node.base)}.${node.identifier.name}`;
    case 'IndexExpression':
      return printIndex(node);
    case 'CallExpression':
      return printCall(node);
    case 'StringCallExpression':
      return `${print(node.base)}(${print(node.argument)})`;
    case 'TableCallExpression':
      return `${print(node.base)}(${print(node.arguments)})`;
    case 'TableConstructorExpression':
      return `[${list(node.fields.map(({ value }) => value))}]`;
    case 'FunctionDeclaration': {
      const fn = `(${list(node.parameters)}) => ${block(node.body)}`;
      return node.identifier ? `${node.isLocal ? 'const ' : ''}${print(node.identifier)} = ${fn}` : `(${fn})`;
    }
    case 'LocalStatement':
    case 'AssignmentStatement': {
      const pairs = node.variables.map(
        (name, at) => `${print(name)} = ${node.init[at] ? print(node.init[at]) : LUA_HOLE}`,
      );
      return `${node.type === 'LocalStatement' ? 'let ' : ''}${pairs.join(', ')}`;
    }
    case 'CallStatement':
      return print(node.expression);
    case 'ReturnStatement':
      return `return ${list(node.arguments)}`;
    case 'BreakStatement':
      return 'break';
    case 'DoStatement':
      return block(node.body);
    case 'IfStatement':
      return node.clauses
        .map((each) => ('condition' in each ? `if (${print(each.condition)}) ` : '') + block(each.body))
        .join(' else ');
    case 'WhileStatement':
      return `while (${print(node.condition)}) ${block(node.body)}`;
    case 'RepeatStatement':
      return `do ${block(node.body)} while (!${print(node.condition)})`;
    case 'ForNumericStatement': {
      const [name, step] = [print(node.variable), node.step ? print(node.step) : 1];
      return `for (let ${name} = ${print(node.start)}; ${name} <= ${print(node.end)}; ${name} += ${step}) ${block(node.body)}`;
    }
    case 'ForGenericStatement': {
      const items = list(node.iterators).replace(/^i?pairs\(/, '(');
      return `for (const ${list(node.variables.slice(-1))} of ${items}) ${block(node.body)}`;
    }
    default:
      return LUA_HOLE;
  }
}

function translate(lua: string): Tree | undefined {
  try {
    const body = block((lazyRequire('luaparse') as typeof Lua).parse(lua, { luaVersion: '5.1', comments: false }).body);
    const parameters = (table: string): string => {
      const count = Math.max(
        0,
        ...Array.from(body.matchAll(new RegExp(`\\b${table}_(\\d\\d?)\\b`, 'g')), ([, at]) => Number(at)),
      );
      return Array.from({ length: count }, (_, index) => `${table}_${index + 1}`).join(', ');
    };
    return parse(`(${parameters('KEYS')}) => (${parameters('ARGV')}) => ${body}`, 'script.lua.js');
  } catch {
    // A script that does not parse, or nests past the stack, counts as unknown.
    return undefined;
  }
}

const translations = new Map<string, Tree | undefined>();

/**
 * A script as JavaScript: `(KEYS_1, …) => (ARGV_1, …) => { … }`, with `redis.call` for every way to send a command.
 * It is never run. Its tree lets the analyses of values and flow read Lua as they read any wrapper.
 */
export function luaAsFunction(lua: string): Tree | undefined {
  if (!translations.has(lua)) translations.set(lua, translate(lua));
  return translations.get(lua);
}

/** Whether a tree is such a function, whose places are in no file. */
export function isLua({ file }: Tree): boolean {
  return file === 'script.lua.js';
}
