import {
  closest,
  contains,
  isClass,
  memoize,
  type Node,
  receiverOf,
  reindented,
  type TextEdit,
  Tree,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { makingOf } from './making.js';
import { canUnref, type Site } from './site.js';

/** How the three names are declared and reached: as variables and functions, or as members of a class. */
interface Home {
  indentation: string;
  /** `this.`, or nothing. */
  self: string;
  variable: string;
  func: (isAsync: boolean) => string;
  typeOf: (name: string) => string;
}

/** The call that gives the shared client, with the edits that declare it unless the engine adds them. */
export interface Getter {
  call: string;
  edits: TextEdit[];
}

function clientType({ tree }: Context, { connection: { node, madeBy } }: Site): string {
  const callee = tree.textOf(node.callee);
  if (madeBy === 'duplicate') return `ReturnType<typeof ${tree.textOf(receiverOf(node) as Node)}.duplicate>`;
  if (node.type === 'CallExpression') return `ReturnType<typeof ${callee}>`;
  return /^(import|class)$/.test(tree.scopes.bindingOf(node.callee)?.kind ?? '')
    ? callee
    : `InstanceType<typeof ${callee}>`;
}

/** The declarations behind a getter. `group` holds every site that shares it, each with its own listeners. */
function declarations(context: Context, group: [Site, ...Site[]], home: Home, getter: string): string {
  const { style, tree } = context;
  const [site] = group;
  const { indentation, self } = home;
  const noun = getter.replace(/^get/, '');
  const [shared, connect] = [`${self}shared${noun}`, `connect${noun}`];
  const code = style.code(indentation);
  const inner = indentation + style.indent;
  const line = style.code(inner);
  const { constants, expression } = makingOf(context, group, inner);
  const isTaken = (name: string): boolean =>
    [
      expression,
      ...constants,
      ...group.flatMap((each) => each.listeners.map((listener) => tree.textOf(listener))),
    ].some((text) => new RegExp(`\\b${name}\\b`).test(text));
  const client = ['client', 'connection', 'opened'].find((name) => !isTaken(name)) ?? 'newClient';
  const own = new Set(
    group.flatMap((each) => each.listeners).map((listener) => reindented(context.tree, listener.range, inner)),
  );
  const listeners = [...(own.size > 0 ? own : [line`(error) => console.error('Redis:', error)`])].map(
    (listener) => line`${client}.on('error', ${listener});`,
  );
  const lines = (...statements: string[]): string => statements.join(style.eol + inner);
  const fill = (template: string): string => style.filled(template, { CLIENT: client, SHARED: shared }, inner);
  const { sharing } = site;
  const making = [
    ...constants,
    line`const ${client}${site.type ? `: ${site.type}` : ''} = ${expression};`,
    ...listeners,
    ...(canUnref(site) ? [fill(sharing.unref)] : []),
  ];

  if (!site.isAsync) {
    const type = style.isTypeScript ? clientType(context, site) : '';
    return code`
      ${home.variable}shared${noun}${style.typed(`: ${type} | undefined`)};

      /** One connection for all requests, opened on first use and after it ends. */
      ${home.func(false)}${getter}()${style.typed(`: ${type}`)} {
        if (${fill(sharing.isOpen)}) return ${shared};
        ${lines(...making, line`${shared} = ${client};`)}
        return ${client};
      }
    `;
  }

  return code`
    ${home.variable}shared${noun}${style.typed(`: ReturnType<${home.typeOf(connect)}> | undefined`)};

    ${home.func(true)}${connect}() {
      ${lines(...making, ...(site.uses.connects.length > 0 ? [fill(sharing.connect)] : []), fill(sharing.forget))}
      return ${client};
    }

    /** One connection for all requests, opened on first use and after it fails. */
    ${home.func(false)}${getter}() {
      ${shared} ??= ${self}${connect}().catch((error) => {
        ${shared} = undefined;
        throw error;
      });
      return ${shared};
    }
  `;
}

const plainHome = (indentation: string): Home => ({
  indentation,
  self: '',
  variable: 'let ',
  func: (isAsync) => `${isAsync ? 'async ' : ''}function `,
  typeOf: (name) => `typeof ${name}`,
});

/** Names for the getter whose two companions are free as well, or are those that an earlier run gave it. */
function getterNames({ tree }: Context, isLocal: boolean): string[] {
  const has = (pattern: string): boolean => new RegExp(pattern).test(tree.text);
  const nouns = ['Redis', 'RedisClient', 'RedisConnection', 'OtherRedis'].filter((each) => {
    const isOurs = !isLocal && has(`One connection for all requests.*\\s*function get${each}\\(`);
    return isOurs || !has(`\\b(get|shared|connect)${each}\\d*\\b`);
  });
  return [...nouns, 'PooledRedis'].map((noun) => `get${noun}`);
}

/** The getters that are declared inside a class or a function, by the identity of their client. */
const localGetters = memoize<Tree, Map<string, Getter>>(() => new Map());

function localGetter(context: Context, group: [Site, ...Site[]]): Getter {
  const { tree, style } = context;
  const [site] = group;
  const { node } = site.connection;
  const name = context.freeName(getterNames(context, true));
  const owner = site.recipe.usesThis ? closest(node, isClass) : undefined;
  const members =
    owner?.body.body ?? (site.recipe.closure?.body.type === 'BlockStatement' ? site.recipe.closure.body.body : []);
  const user = members.find((each) => contains(each, node));
  if (!user || (site.recipe.usesThis && (!owner?.id || owner.typeParameters || ('static' in user && user.static)))) {
    decline("the client's options belong to an object or a function that has no place for a shared client");
  }
  // A function declaration can run before the statements above it have.
  const next = (user.type === 'FunctionDeclaration' ? members[0] : user) ?? user;
  const previous = members[members.findIndex((each) => each === next) - 1];
  const decorators = 'decorators' in next ? next.decorators : [];
  const opening = Math.min(next.range[0], ...decorators.map(({ range }) => range[0]));
  const comment = tree
    .commentsBetween(previous?.range[1] ?? next.parent.range[0], opening)
    .find(({ range }) => /\n[ \t]*$/.test(tree.text.slice(0, range[0])));
  const start = comment?.range[0] ?? opening;
  const indentation = style.indentAt(start);
  const access = style.typed('private ');
  const home: Home = owner?.id
    ? {
        indentation,
        self: 'this.',
        variable: access,
        func: (isAsync) => access + (isAsync ? 'async ' : ''),
        typeOf: (method) => `${owner.id?.name}[${style.string(method)}]`,
      }
    : plainHome(indentation);
  const text = declarations(context, group, home, name) + style.eol + style.eol + indentation;
  return { call: `${home.self}${name}()`, edits: [{ range: [start, start], text }] };
}

/** Declares the getter of a group of sites as far out as its options can be reached. */
export function getterFor(context: Context, group: [Site, ...Site[]]): Getter {
  const [{ recipe, identity }] = group;
  if (!recipe.usesThis && !recipe.closure) {
    const name = context.helper(getterNames(context, false), (each) =>
      declarations(context, group, plainHome(''), each),
    );
    return { call: `${name}()`, edits: [] };
  }
  const known = localGetters(context.tree);
  const getter = known.get(identity) ?? localGetter(context, group);
  known.set(identity, getter);
  return getter;
}
