import { appendTo } from '@redislint/analysis';
import { type KeyEntry, type KeySite, parseDuration } from '@redislint/eslint-plugin/internal';
import { filteredView, html, type Markup, placeView, selectView } from './markup.js';
import type { Row } from './rows.js';

const MAX_LISTED = 4;
const HEADINGS = ['Pattern', 'Type', 'TTL', 'Written at', 'Read at', 'Findings'];

function shortList(items: Markup[]): Markup {
  const list = (some: Markup[]): Markup => html`${some.map((item) => html`<div>${item}</div>`)}`;
  if (items.length <= MAX_LISTED + 1) return list(items);
  const rest = items.slice(MAX_LISTED);
  return html`${list(items.slice(0, MAX_LISTED))}
    <details>
      <summary>${rest.length} more</summary>
      ${list(rest)}
    </details>`;
}

export function siteList(sites: KeySite[]): Markup {
  return shortList(
    sites.map(
      ({ file, line, command }) =>
        html`<span class="searched site">${placeView(file, line)} <b>${command.toUpperCase()}</b></span>`,
    ),
  );
}

/** For sorting: no TTL is the longest, and one that is not known comes last. */
function longestTtl(ttls: string[]): number {
  const seconds = ttls.filter((ttl) => /^\d+[smhd]$/.test(ttl)).map((ttl) => parseDuration(ttl));
  return ttls.includes('none') ? Number.MAX_SAFE_INTEGER : Math.max(0, ...seconds);
}

function keyView({ pattern, server, types, ttls, writes, reads }: KeyEntry, findings: Row[]): Markup {
  const links = findings.map(({ id, level, rule }) => html`<a class="${level}" href="#${id}">${rule}</a>`);
  const words = [types, ttls].map((each) => each.length > 0 && html`<span class="searched">${each.join(', ')}</span>`);
  const cells = [...words, siteList(writes), siteList(reads), shortList(links)];
  return html`<tr
    data-ttl="${ttls.includes('none') && 'none'}"
    data-by-findings="${findings.length}"
    data-by-writes="${writes.length}"
    data-by-reads="${reads.length}"
    data-by-ttl="${longestTtl(ttls)}"
  >
    <th scope="row" class="searched">
      <code class="key">${pattern}</code>${server && html` <div class="quiet">on ${server}</div>`}
    </th>
    ${cells.map((cell, index) => html`<td data-label="${HEADINGS[index + 1]}">${cell}</td>`)}
  </tr>`;
}

export function keyMapView(keys: KeyEntry[], rows: Row[]): Markup {
  if (keys.length === 0)
    return html`<h2 id="keys" tabindex="-1">Key map</h2>
      <p>The checked files name no keys.</p>`;
  const findingsOn = new Map<KeyEntry, Row[]>();
  for (const row of rows) for (const key of row.entries) appendTo(findingsOn, key, row);
  const fields = html`<label class="wide"
      >Search <input type="search" name="key" placeholder="Key, file or command"
    /></label>
    ${selectView('ttl', 'TTL', [
      ['', 'Any'],
      ['none', 'No TTL'],
    ])}
    ${selectView('sort', 'Sort by', [
      ['', 'Pattern'],
      ['byFindings', 'Most findings'],
      ['byWrites', 'Most writers'],
      ['byReads', 'Most readers'],
      ['byTtl', 'Longest TTL'],
    ])}
    <button type="reset">Clear</button>`;
  const table = html`<div class="card">
    <table class="keys">
      <thead>
        <tr>
          ${HEADINGS.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody class="rows">
        ${keys.map((key) => keyView(key, findingsOn.get(key) ?? []))}
      </tbody>
    </table>
  </div>`;
  return filteredView('keys', 'Key map', fields, table);
}
