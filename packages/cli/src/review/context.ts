import type { Finding, RelatedPlace } from '@redislint/eslint-plugin/internal';

/** What leads to a related place, by its role. */
const ROLE_LABEL: Record<RelatedPlace['role'], string> = { same: 'Also at', via: 'Sent at', cause: 'Related' };

export const labelOf = ({ role }: RelatedPlace): string => ROLE_LABEL[role];

/** A finding's related places by role: the first `limit` of each, and how many more there are. */
export function relatedOf(
  { related }: Finding,
  limit: number,
): { label: string; places: RelatedPlace[]; more: number }[] {
  return Object.entries(ROLE_LABEL).flatMap(([role, label]) => {
    const places = related.filter((place) => place.role === role);
    return places.length > 0 ? { label, places: places.slice(0, limit), more: Math.max(0, places.length - limit) } : [];
  });
}

const MAX_LISTED = 5;

/** A line for each role, such as `Also at: a.ts:5, b.ts:9`. */
export function relatedLines(finding: Finding, show: (place: RelatedPlace) => string): string[] {
  return relatedOf(finding, MAX_LISTED).map(
    ({ label, places, more }) =>
      `${label}: ${[...new Set(places.map(show))].join(', ')}${more ? ` and ${more} more` : ''}`,
  );
}

/** The message, and what reaches the finding. */
export function messageWithReach({ message, reachedFrom }: Finding): string {
  return reachedFrom ? `${message} Reached from ${reachedFrom}.` : message;
}

/** All that is said of a Minor finding beside its place and rule. */
export function whyMinor({ reason, message }: Finding): string {
  return reason ? reason.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/\.?$/, '.') : message;
}
