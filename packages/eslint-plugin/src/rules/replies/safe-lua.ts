import {
  callTaking,
  contains,
  enclosingFunction,
  hostOf,
  lastName,
  type Node,
  receiverOf,
  sourcesOf,
  type Tree,
  triggerOf,
  unwrap,
} from '@redislint/analysis';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

const LUA = /\bredis\.p?call\b|\b(return|local)\s|\b(KEYS|ARGV)\[/;

function sourceOf({ values }: Model, { name, method, args, script }: Command): Node | undefined {
  if (script) return script.source?.node;
  if (name !== 'script') return undefined;
  return /load$/i.test(method) ? args[0] : values.word(args[0]) === 'LOAD' ? args[1] : undefined;
}

/** Whether an expression's text is Lua with a value from this call in it. */
function hasRunTimeValue({ values }: Model, node: Node): boolean {
  if (node.type === 'CallExpression' && /^(replace|replaceAll|format|concat)$/.test(lastName(node) ?? '')) {
    const inputs = [receiverOf(node) ?? node.callee, ...node.arguments];
    const hasLua = inputs.some((input) => LUA.test(values.text(input).pattern));
    return (
      hasLua &&
      node.arguments.some(
        (each) => /^(Identifier|\w+Expression|TemplateLiteral)$/.test(each.type) && values.text(each).varies,
      )
    );
  }
  const { parts, pattern } = values.text(node);
  return (
    LUA.test(pattern) &&
    parts.some((part, index) => {
      if (typeof part === 'string' || !part.id.varies) return false;
      const [before, after] = [parts[index - 1], parts[index + 1]].map((each) =>
        typeof each === 'string' ? each : '\n',
      );
      // An index into the arguments is no data, and what has lines of its own is a piece of code.
      const isCode = /\n[ \t]*$/.test(before?.slice(-200) ?? '') && /^[ \t]*\r?\n/.test(after ?? '');
      return !isCode && !/(KEYS|ARGV)\[$/.test(before?.slice(-5) ?? '');
    })
  );
}

/** The expressions that a script is put together from. */
function piecesOf(model: Model, node: Node, found = new Set<Node>()): Set<Node> {
  const { tree } = model;
  if (found.has(unwrap(node))) return found;
  found.add(unwrap(node));
  for (const template of tree.all('TemplateLiteral', node)) found.add(template);
  for (const call of tree.all('CallExpression', node)) found.add(call);
  for (const identifier of tree.all('Identifier', node)) {
    const binding = tree.scopes.bindingOf(identifier);
    const isText =
      binding && enclosingFunction(binding.identifier) && /script|lua|source|code|body|lines/i.test(identifier.name);
    if (binding && (isText || identifier === unwrap(node)))
      for (const source of sourcesOf(tree, binding)) piecesOf(model, source, found);
  }
  return found;
}

/** A script that a factory or a constructor builds from its settings is the same for every call. */
function isBuiltPerCall(tree: Tree, sent: Node, piece: Node): boolean {
  const host = hostOf(sent);
  if (contains(host, piece)) return true;
  // A callback is part of the call that passes it, unless it is a handler that runs again and again.
  const taker = host && !triggerOf(tree, host) && callTaking(host);
  return !!taker && isBuiltPerCall(tree, taker, piece);
}

export default defineRule({
  name: 'safe-lua',
  description: "Disallow building run-time values into a script's text",
  severity: 'warn',
  preset: 'recommended',
  messages: {
    builtAtRunTime:
      'A run-time value is built into this script, so a quote in it runs as Lua, and the server caches a new script for every value. Pass it in KEYS or ARGV.',
  },
  /** Related: where the value gets into the text. */
  *check(model) {
    for (const command of model.commands) {
      const source = sourceOf(model, command);
      const pieces = source && model.values.text(source).literal === undefined ? [...piecesOf(model, source)] : [];
      const piece = pieces.find(
        (each) =>
          !/^(Identifier|MemberExpression)$/.test(each.type) &&
          isBuiltPerCall(model.tree, command.call, each) &&
          hasRunTimeValue(model, each),
      );
      if (piece) yield { subject: command, messageId: 'builtAtRunTime', related: [piece] };
    }
  },
});
