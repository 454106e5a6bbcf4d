import { isSourceFile, withUnchangedFiles } from '@redislint/analysis';
import { UsageError } from '../errors.js';
import { folderOf, Found, type Target, targetOf } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { Change } from './change.js';
import { Repository } from './repository.js';

/**
 * The work since a branch left `ref`, or with no `ref` what is staged. A merge is one change from each parent, and
 * only what is new in all of them is its own work.
 */
export function findChanges(
  ref: string | undefined,
  targets: Target[],
): { changes: [Change, ...Change[]]; found: Found } {
  const repository = new Repository(targets[0] ? folderOf(targets[0]) : process.cwd());
  const outside = targets.find((target) => !isWithin(target.path, repository.root));
  if (outside) throw new UsageError(`${relativePath(outside.path)} is outside the git repository ${repository.root}`);
  const bases = ref === undefined ? repository.parents() : [repository.mergeBase(ref)];
  const changes = bases.map((base) => new Change(repository, base, ref === undefined)) as [Change, ...Change[]];
  const [first, ...others] = changes;

  const found = new Found();
  const wanted = (file: string): boolean => {
    const target = targetOf(file, targets);
    return !!target && found.accepts(file, target);
  };
  withUnchangedFiles(() => {
    const inOthers = others.map(({ files }) => new Set(files));
    for (const file of first.files) if (inOthers.every((files) => files.has(file)) && wanted(file)) found.add(file);
    for (const [file, cause] of first.outOfSight) {
      const isNamed = !isSourceFile(file) && targets.some((target) => isWithin(target.path, file));
      if (others.every(({ outOfSight }) => outOfSight.has(file)) && (isNamed || wanted(file))) found.miss(file, cause);
    }
  });
  return { changes, found };
}
