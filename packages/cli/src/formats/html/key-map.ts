import type { KeyEntry, KeyMap, KeySite } from '@redislint/eslint-plugin/internal';
import { byServer, describeSite } from '../../key-map-text.js';
import { levelBadge } from './finding.js';
import { html, type Markup, prose } from './markup.js';

function siteList(sites: KeySite[]): Markup {
  return html`<ul class="sites">
    ${sites.map((site) => html`<li>${describeSite(site)}</li>`)}
  </ul>`;
}

function row({ pattern, types, ttls, writes, reads }: KeyEntry): Markup {
  return html`<tr>
    <th scope="row"><code>${pattern}</code></th>
    <td>${types.join(', ')}</td>
    <td>${ttls.join(', ')}</td>
    <td>${siteList(writes)}</td>
    <td>${siteList(reads)}</td>
  </tr>`;
}

export function keyMapView({ keys, findings }: KeyMap): Markup {
  if (keys.length === 0) return html`<p>The checked files name no keys.</p>`;
  const conflicts = findings.map(
    ({ message, sites }) => html`<div class="card">${levelBadge('warn')} ${prose(message)}${siteList(sites)}</div>`,
  );
  const bodies = byServer(keys).map(
    ({ title, entries }) =>
      html`<tbody>
        ${
          title &&
          html`<tr>
            <th class="server" colspan="5" scope="rowgroup">${title}</th>
          </tr>`
        }${entries.map(row)}
      </tbody>`,
  );
  const headings = ['Pattern', 'Type', 'TTL', 'Written at', 'Read at'];
  return html`${findings.length > 0 && html`<div class="conflicts">${conflicts}</div>`}
    <div id="key-table" class="card scrolls" tabindex="0" role="region" aria-label="Key patterns">
      <table class="keys">
        <thead>
          <tr>
            ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
          </tr>
        </thead>
        ${bodies}
      </table>
    </div>`;
}
