import { inOrder, type Tree } from '@redislint/analysis';
import type { FileEdits } from './codemod.js';
import { ProjectDraft, type Workspace } from './draft.js';
import { editsByFile, isRewrite, type Refusal, type Rewrite } from './plan.js';
import type { SharedModule } from './sharing.js';
import { addImport } from './top-level.js';
import type { Source } from './version.js';

/** One finding's rewrite against the texts that were given, with each other file's text. A new file's is empty. */
export type Preview = (Rewrite & { others: (FileEdits & { text: string })[] }) | Refusal;

type User = SharedModule['users'][number] & { module: SharedModule };

/** A rewrite's edits with an import in place of each helper that has moved, and the edits of that module. */
function withImport(rewrite: Rewrite, tree?: Tree, user?: User): FileEdits[] {
  const [own, ...others] = editsByFile(rewrite) as [FileEdits, ...FileEdits[]];
  const moved = rewrite.additions.filter(
    ({ path, name, edits }) => path === own.path && edits[0] && user?.names.has(name),
  );
  if (!tree || !user || moved.length === 0) return [own, ...others];
  const added = rewrite.additions.flatMap(({ edits }) => edits);
  const kept = rewrite.additions.flatMap((each) => (each.path !== own.path || moved.includes(each) ? [] : each.edits));
  const edits = [...kept, ...own.edits.filter((each) => !added.includes(each))];
  const used = moved.filter(({ name }) => edits.some(({ text }) => text.includes(name)));
  const names = used.map(({ name }): [string, string] => [user.names.get(name) as string, name]);
  const module = user.module.edits.length > 0 ? [user.module] : [];
  return [{ ...own, edits: inOrder([addImport(tree, user.specifier, names, true), ...edits]) }, ...others, ...module];
}

/**
 * For each finding by itself, what rewriting all the files would do about it. Types are not checked, which would take
 * far longer than finding them did.
 */
export function previewRewrites(sources: Source[], workspace: Workspace): Preview[] {
  const draft = new ProjectDraft({ ...workspace, skipsTypeCheck: true, declinesOnFault: true });
  for (const source of sources) draft.add(source);
  const plans = draft.plan();
  const trees = new Map(draft.mapAnalyses((path, { model }) => [path, model?.tree] as const));
  const { declined, shared, files } = draft.finish();
  const refusals = new Map(declined.map((each) => [each.id, each]));
  const users = new Map(
    shared.flatMap((module) => module.users.map((each) => [each.path, { ...each, module }] as const)),
  );
  const texts = new Map(files.map(({ path, before = '' }) => [path, before]));

  return plans.map((plan) => {
    if (!isRewrite(plan) || refusals.has(plan.id)) return refusals.get(plan.id) ?? (plan as Refusal);
    const [own, ...others] = withImport(plan, trees.get(plan.path), users.get(plan.path));
    const textOf = (path: string): string => texts.get(path) ?? draft.textOf(path) ?? '';
    return { ...plan, ...own, others: others.map(({ path, edits }) => ({ path, edits, text: textOf(path) })) };
  });
}
