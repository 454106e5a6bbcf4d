export { Draft, type Located, rewrite, type RewriteResult } from './engine/draft.js';
export { applyEdits } from '@redislint/analysis';
export { isRewrite, type Plan, planRewrites, type Refusal, type Rewrite, type RewriteOptions } from './engine/plan.js';
