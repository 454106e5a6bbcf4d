export { applyEdits } from '@redislint/analysis';
export { type Applied, type ChangedFile, ProjectDraft, type ProjectResult, type Workspace } from './engine/draft.js';
export {
  editsByFile,
  idOf,
  isRewrite,
  type Located,
  type Plan,
  type Refusal,
  type Rewrite,
  type RewriteOptions,
} from './engine/plan.js';
export { type Preview, previewRewrites } from './engine/preview.js';
export { Draft, planRewrites, rewrite, type RewriteResult } from './engine/text.js';
export type { Source } from './engine/version.js';
