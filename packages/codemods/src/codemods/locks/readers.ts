import fs from 'node:fs';
import path from 'node:path';
import {
  contains,
  hasLiteralText,
  inputsOf,
  isSourceFile,
  isTestFile,
  lastName,
  type Node,
  SourceError,
  usesOf,
  wordsIn,
} from '@redislint/analysis';
import {
  analyzeFile,
  type Command,
  locksOf,
  type Model,
  sameKey,
  similarKey,
  type Text,
} from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';

const GENERATED = /^(\.|node_modules$|dist$|build$|coverage$)/;
const READS_VALUE = /^(get|mget|getdel|getex|getset|getrange|strlen|dump)$/;

/** Whether all that is asked of a value is if there is one. */
function isPresenceTest(model: Model, use: Node): boolean {
  const { parent } = use;
  switch (parent?.type) {
    case 'UnaryExpression':
      return parent.operator === '!';
    case 'BinaryExpression':
      return [parent.left, parent.right].some((side) => model.values.of(side).kind === 'nothing');
    case 'LogicalExpression':
      return (parent.operator === '&&' && parent.left === use) || isPresenceTest(model, parent);
    case 'CallExpression':
      return lastName(parent) === 'Boolean';
    default:
      return !!parent && parent.type !== 'SwitchCase' && 'test' in parent && parent.test === use;
  }
}

/** Whether a command is the work of a function that takes the lock itself, and so knows the value that it stored. */
function hasOwnToken(model: Model, command: Command, acquire: Command | undefined): boolean {
  return locksOf(model).some(({ acquire: other }) => {
    const isApart =
      !acquire ||
      !contains(other.host, acquire.call) ||
      (!sameKey(other.key, acquire.key) && sameKey(other.key, command.key));
    return isApart && contains(other.host, command.call) && similarKey(other.key, command.key);
  });
}

function isEqualityTest({ parent }: Node): boolean {
  return parent?.type === 'BinaryExpression' && /^[=!]==?$/.test(parent.operator);
}

/** Whether a command's caller would notice a token in a lock. `acquire` takes that lock, if it is in the same file. */
export function readsValue(model: Model, command: Command, acquire?: Command): boolean {
  const { name, script, returnsOld, batch, call } = command;
  if (script) {
    const source = script.source?.pattern ?? "'get'";
    const isOwnerCheck = /KEYS\[1\]\)\s*[=~]=\s*ARGV/.test(source) && hasOwnToken(model, command, acquire);
    return /['"]m?get\w*['"]/i.test(source) && !isOwnerCheck;
  }
  if (!returnsOld && !READS_VALUE.test(name)) return false;
  const isHarmless = (use: Node): boolean =>
    isPresenceTest(model, use) || (isEqualityTest(use) && hasOwnToken(model, command, acquire));
  return !!batch || name !== 'get' || !usesOf(model.tree, call).every(isHarmless);
}

function* sourceFilesIn(folder: string): Generator<string> {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (GENERATED.test(entry.name)) continue;
    if (entry.isDirectory()) yield* sourceFilesIn(file);
    else if (entry.isFile() && isSourceFile(file)) yield file;
  }
}

function packageFolderOf(file: string): string | undefined {
  const folder = path.dirname(file);
  if (folder === file) return undefined;
  return fs.existsSync(path.join(folder, 'package.json')) ? folder : packageFolderOf(folder);
}

/** The imports and exports that a key is built from. */
function sharedNames({ tree }: Model, key: Text): string[] {
  return [...inputsOf(tree, key.node)].flatMap(({ kind, declaration, identifier }) => {
    const isExported = [declaration.parent, declaration.parent?.parent].some(
      (node) => node?.type === 'ExportNamedDeclaration',
    );
    return kind === 'import' || isExported ? identifier.name : [];
  });
}

function modelOf(text: string, file: string, { config }: Model): Model | undefined {
  try {
    return analyzeFile(text, file, config).model;
  } catch (error) {
    // A file that does not parse does not run.
    if (error instanceof SourceError) return undefined;
    throw error;
  }
}

/** The first place in another file of the package that reads a lock's value. */
export function readerElsewhere(model: Model, acquire: Command, key: Text): string | undefined {
  const root = hasLiteralText(key.pattern) && packageFolderOf(model.tree.file);
  if (!root) return undefined;
  const names = sharedNames(model, key);
  const [longest = ''] = key.pattern.split('*').sort((a, b) => b.length - a.length);
  // Unrelated code has keys such as `lock:*` too, so those count only with the same client or the same key builder.
  const isCommonplace = wordsIn(key.pattern).every((word) => /^(locks?|mutex)$/.test(word));
  try {
    for (const file of sourceFilesIn(root)) {
      const name = path.relative(root, file);
      const text = file === model.tree.file || isTestFile(file, root) ? '' : fs.readFileSync(file, 'utf8');
      const other = [longest, ...names].some((trace) => text.includes(trace)) && modelOf(text, file, model);
      if (!other) continue;
      const reader = other.commandsOn(key).find((command) => {
        const isRelated = command.client.id === acquire.client.id || names.some((each) => text.includes(each));
        return (!isCommonplace || isRelated) && readsValue(other, command);
      });
      if (reader) return `${name}:${other.tree.lines.at(reader.node.range[0]).line}`;
    }
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    decline(`the package cannot be searched for code that reads the lock's value (${error.message})`);
  }
  return undefined;
}
