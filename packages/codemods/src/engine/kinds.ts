import path from 'node:path';
import { type Node, treeOf } from '@redislint/analysis';
import type { Project, SourceFile, Type } from 'ts-morph';
import { morph } from './morph.js';

/** A `primitive` is another one or a mix of them, and a `collection` an array, a Set or a Map. */
export type Kind = 'string' | 'number' | 'primitive' | 'collection';

/** What the compiler infers in JavaScript, as from a parameter's default, binds no caller. */
export const isTypeScript = (file: string): boolean => /\.[cm]?tsx?$/.test(file);

function kindOfType(type: Type): Kind | undefined {
  const { TypeFlags } = morph().ts;
  const flags = type.getFlags();
  if (type.isUnion()) {
    const kinds = new Set(type.getUnionTypes().map(kindOfType));
    if (kinds.size === 1) return [...kinds][0];
    return kinds.has(undefined) || kinds.has('collection') ? undefined : 'primitive';
  }
  if (flags & TypeFlags.Intersection) return type.getIntersectionTypes().map(kindOfType).find(Boolean);
  if (flags & TypeFlags.StringLike) return 'string';
  if (flags & TypeFlags.NumberLike) return 'number';
  if (flags & (TypeFlags.BooleanLike | TypeFlags.BigIntLike | TypeFlags.Null | TypeFlags.Undefined)) return 'primitive';
  const symbol = type.getSymbol();
  const isStandard =
    /^(Readonly)?(Array|Set|Map)$/.test(symbol?.getName() ?? '') &&
    symbol?.compilerSymbol.declarations?.some((each) => /\/lib\.es[\w.]+\.d\.ts$/.test(each.getSourceFile().fileName));
  return isStandard || type.isTuple() ? 'collection' : undefined;
}

export function kindAt(source: SourceFile, node: Node): Kind | undefined {
  const width = node.type === 'Identifier' ? node.name.length : node.range[1] - node.range[0];
  const type = source.getDescendantAtStartWithWidth(node.range[0], width)?.getType();
  // Outside strict mode, what only starts as `null` can be given anything.
  if (!type || type.isNull() || type.isUndefined()) return undefined;
  return kindOfType((type.isTypeParameter() && type.getConstraint()) || type);
}

let alone: Project | undefined;

/**
 * What the compiler says of an expression or a declared name when it has only that file, so that every import is
 * unknown. The first question takes most of a second, where loading a project's imports takes several.
 */
export function kindInFile(node: Node): Kind | undefined {
  const { file, text } = treeOf(node);
  if (!isTypeScript(file)) return undefined;
  const { Project, ts } = morph();
  const strictness = { strict: true, noUncheckedIndexedAccess: true, moduleDetection: ts.ModuleDetectionKind.Force };
  alone ??= new Project({ useInMemoryFileSystem: true, compilerOptions: { ...strictness, lib: ['lib.es2022.d.ts'] } });
  const name = `/asked${path.extname(file)}`;
  const known = alone.getSourceFile(name);
  return kindAt(known?.getFullText() === text ? known : alone.createSourceFile(name, text, { overwrite: true }), node);
}
