import path from 'node:path';
import { hasTestPath } from '@redislint/analysis';
import type { Site, Stack } from '../site.js';

/** The sites that the traced threads have announced. There are no more of them than the program has lines. */
export class Sites {
  private readonly sites = new Map<string, Site & { inTest: boolean }>();

  constructor(private readonly root: string) {}

  add(site: Site): void {
    this.sites.set(site.id, { ...site, inTest: hasTestPath(path.relative(this.root, site.file)) });
  }

  readonly siteOf = (id: string): Site | undefined => this.sites.get(id);

  readonly inTest = (id: string): boolean => this.sites.get(id)?.inTest ?? false;

  stackOf(ids: Stack<string>): Stack {
    return ids.map((id) => (id === null ? null : (this.sites.get(id) ?? null)));
  }

  /** `src/cache.ts:12`. */
  label(id: string): string {
    const site = this.sites.get(id);
    return site ? `${path.relative(this.root, site.file)}:${site.line}` : '';
  }
}
