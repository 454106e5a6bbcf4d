import { isSourceFile, listSourceFiles, moduleAt, withoutNotices, withTexts } from '@redislint/analysis';
import { type Config, mayUseRedis } from '@redislint/eslint-plugin/internal';
import { UsageError } from '../errors.js';
import { folderOf, Found, type Target, targetOf } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { readSource, type Source } from '../files/source.js';
import type { Scope } from '../selection.js';
import { Change } from './change.js';
import { keepNew, narrow, type Version, versionOf } from './narrow.js';
import { Repository } from './repository.js';

type Changes = [Change, ...Change[]];

/** A merge is one change from each parent, and only what is new in all of them is its own work. */
function changesSince(ref: string | undefined, targets: Target[]): Changes {
  const repository = new Repository(targets[0] ? folderOf(targets[0]) : process.cwd());
  const outside = targets.find((target) => !isWithin(target.path, repository.root));
  if (outside) throw new UsageError(`${relativePath(outside.path)} is outside the git repository ${repository.root}`);
  const bases = ref === undefined ? repository.parents() : [repository.mergeBase(ref)];
  return bases.map((base) => new Change(repository, base, ref === undefined)) as Changes;
}

function changedIn([first, ...others]: Changes, targets: Target[]): Found {
  const found = new Found();
  const wanted = (file: string): boolean => {
    const target = targetOf(file, targets);
    return !!target && found.accepts(file, target);
  };
  const inOthers = others.map(({ files }) => new Set(files));
  for (const file of first.files) if (inOthers.every((files) => files.has(file)) && wanted(file)) found.add(file);
  for (const [file, cause] of first.outOfSight) {
    const isNamed = !isSourceFile(file) && targets.some((target) => isWithin(target.path, file));
    if (others.every(({ outOfSight }) => outOfSight.has(file)) && (isNamed || wanted(file))) found.miss(file, cause);
  }
  return found;
}

/** The files of the targets in which a change elsewhere could cause a finding. */
function bystanders(targets: Target[], changed: Set<string>, configFor: (file: string) => Config): string[] {
  const uncounted = new Found();
  const usesRedis = (file: string): boolean => {
    const text = moduleAt(file)?.text;
    return text !== undefined && mayUseRedis(text, file, configFor(file));
  };
  return targets.flatMap((target) =>
    (target.isFolder ? listSourceFiles(target.path).files : [target.path].filter(isSourceFile)).filter(
      (file) => !changed.has(file) && uncounted.accepts(file, target) && usesRedis(file),
    ),
  );
}

/** The work since a branch left `ref`, or with no `ref` what is staged. The project is analysed after it and before it. */
export function selectChange(ref: string | undefined, targets: Target[], configFor: (file: string) => Config): Scope {
  const changes = changesSince(ref, targets);
  const [change] = changes;
  const within = <T>(work: () => T): T => withTexts(change.textsAfter, work);
  const read = change.isStaged ? (file: string): Source => change.stagedSource(file) : readSource;

  const found = within(() => changedIn(changes, targets));
  const fresh = new Map<string, Version>();
  within(() => {
    const changed = new Set([...found.files, ...found.skipped.tests, ...found.skipped.ignored]);
    for (const file of [
      ...found.files,
      ...(changes.every(({ matters }) => matters) ? bystanders(targets, changed, configFor) : []),
    ]) {
      const version = versionOf(file, () => read(file).text, configFor(file));
      if (version.findings.length > 0) fresh.set(file, version);
    }
  });
  withoutNotices(() => changes.forEach((each) => keepNew(each, fresh, configFor)));
  for (const [file, { findings }] of fresh) if (findings.length > 0) found.add(file);

  const { files, unchecked, skipped } = found;
  return {
    files,
    unchecked,
    skipped,
    change,
    read,
    within,
    touches: (file, text, place) => changes.every((each) => each.lines(file, text).touches(place)),
    narrow: (file, text, findings, model) =>
      narrow(fresh.get(file), { text, findings, tree: model?.tree }, change.isStaged),
  };
}
