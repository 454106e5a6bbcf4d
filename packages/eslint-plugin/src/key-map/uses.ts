import {
  hasLiteralText,
  hasWord,
  inputsOf,
  keyPrefixOf,
  lastName,
  mayPrecede,
  type Node,
  wordsIn,
  serverOf,
} from '@redislint/analysis';
import type { Analysis } from '../analyze.js';
import { objectLiteral } from '../model/literals.js';
import type { Model } from '../model/model.js';
import type { Command, Expiry, Key, Text } from '../model/types.js';
import { maskerOf } from '../secrets.js';
import { suppresses } from '../suppressions.js';
import { whatIsStored } from './stores.js';
import type { KeySite, KeyUse } from './types.js';

const ENDING_WORD = /^(del|delete|remove|unlink|invalidate|evict|clear|purge|bust|flush|forget|expire)$/;
const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const;

function siteOf({ tree }: Model, node: Node, command: string): KeySite {
  return { file: tree.file, ...tree.lines.at(node.range[0]), command };
}

/** Options that the library drops give no TTL, whatever their author meant. */
function expiryOf({ expiry, optionFault }: Command): Expiry {
  return optionFault?.effect === 'ignored' ? { kind: 'none' } : expiry;
}

function describeTtl(model: Model, expiry: Expiry): string | undefined {
  if (expiry.kind !== 'set') return expiry.kind === 'unknown' ? 'unknown' : undefined;
  const milliseconds = Number(model.values.constant(expiry.amount)) * (expiry.unit === 'EX' ? 1000 : 1);
  if (expiry.unit.endsWith('AT') || !(milliseconds > 0)) return 'computed';
  const [unit, size] = UNITS.find(([, each]) => milliseconds % each === 0) ?? ['ms', 1];
  return `${milliseconds / size}${unit}`;
}

/** Whether a write's function gives the key a TTL: after it, on another branch, or earlier where the write keeps it. */
function getsTtlNearby(model: Model, write: Command, key: Key): boolean {
  return model.commandsOn(key).some((other) => {
    if (other === write || other.host !== write.host || (expiryOf(other).kind === 'none' && !other.script))
      return false;
    return !write.traits.overwrites || !mayPrecede(other.call, write.call);
  });
}

/** As in a cache class whose every method puts `app:` before its `key` parameter. */
function isGeneric({ tree }: Model, key: Key): boolean {
  const [head, ...rest] = key.pattern.split('*');
  if (rest.length === 0 || rest.some(hasLiteralText) || wordsIn(head).length > 2) return false;
  return [...inputsOf(tree, key.node)].some(
    ({ kind, identifier }) => kind === 'parameter' && /^(cache)?keys?$/i.test(identifier.name),
  );
}

/** The globs given to KEYS or SCAN. */
function globsOf({ tree, values }: Model, command: Command): Text[] {
  if (command.name !== 'keys' && command.name !== 'scan') return [];
  const candidates = command.args.flatMap((each) => [...(objectLiteral(tree, each)?.properties.values() ?? [each])]);
  return candidates
    .map((node) => values.text(node))
    .filter(({ pattern }) => pattern.includes('*') && hasLiteralText(pattern));
}

function useOf({ suppressions }: Analysis, model: Model, command: Command, key: Key): Omit<KeyUse, 'site'> {
  const { name, traits, condition, client, node } = command;
  const expiry = expiryOf(command);
  const createsBare = traits.creates && expiry.kind === 'none' && !getsTtlNearby(model, command, key);
  const isSuppressed = suppressions.some((each) => suppresses(each, 'require-ttl', node.range[0]));
  return {
    pattern: maskerOf(model.tree)((keyPrefixOf(client) ?? '') + key.pattern),
    type: traits.type,
    access: traits.writes || (traits.runsScript && !name.endsWith('_ro')) ? 'write' : 'read',
    ttl: describeTtl(model, expiry),
    createsBare,
    wipesTtl: createsBare && traits.overwrites && (!condition || condition === 'XX' || !!command.optionFault),
    ends: traits.deletes || traits.pops || traits.runsScript || /^(rename|hdel|srem|lrem|zrem|ltrim)/.test(name),
    stores: createsBare ? whatIsStored(model, command, key) : undefined,
    isMeantToLast: isSuppressed || model.policyOf(command, key)?.ttl === 'never',
    isGeneric: isGeneric(model, key),
  };
}

function handOffs(model: Model): KeyUse[] {
  return model.tree.all('CallExpression').flatMap((call) => {
    const name = lastName(call);
    if (!name || model.commandAt(call) || !hasWord([name], ENDING_WORD)) return [];
    const keys = call.arguments.filter((argument) => {
      const isText = /^(TemplateLiteral|BinaryExpression|Literal)$/.test(model.tree.definitionOf(argument).type);
      return isText || /key|pattern|prefix/i.test(lastName(argument) ?? '');
    });
    return keys.map((argument): KeyUse => {
      return {
        site: siteOf(model, call, name),
        pattern: model.values.text(argument).pattern,
        access: 'handOff',
        ends: true,
      };
    });
  });
}

/** What one file does with keys. It holds nothing of the syntax tree, so a whole project's can be kept. */
export function keyUsesOf(analysis: Analysis): KeyUse[] {
  const { model } = analysis;
  if (!model) return [];
  const deletes = model.commands.some(({ traits }) => traits.deletes);
  const uses = model.commands.flatMap((command): KeyUse[] => {
    const found = serverOf(command.client);
    const server = found && { id: String(found.id.serial), name: found.name };
    const where = { site: siteOf(model, command.node, command.name), server };
    return [
      ...command.keys.map((key) => ({ ...where, ...useOf(analysis, model, command, key) })),
      ...globsOf(model, command).map(({ pattern }): KeyUse => ({
        ...where,
        pattern: maskerOf(model.tree)(pattern),
        access: 'read',
        ends: deletes,
      })),
    ];
  });
  return [...uses, ...handOffs(model)].filter(({ access, pattern }) => access !== 'handOff' || hasLiteralText(pattern));
}
