import type { Dialect } from './libraries.js';

/** The versions whose scan iterators give single keys. All others give pages. */
export const ITERATES_SINGLE_KEYS: Partial<Record<Dialect, string>> = { 'node-redis': '<5.0.0' };

/** The commands whose reply tells an empty collection from one with members. */
export const TELLS_SIZE = /^(exists|[hl]len|[sz]card)$/;

/** The whole name of a logger, or of a function that reports to one. */
export const LOGGER = /^(console|debug|_*log|\w*[lL]ogger|log[A-Z]\w*|Sentry|(capture|trace|report)(Exception|Error))$/;
