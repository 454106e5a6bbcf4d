import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { appendTo, groupBy } from '@redislint/analysis';
import type { Level } from '@redislint/eslint-plugin/internal';
import { marked } from 'marked';
import { assetPath } from '../../assets.js';
import { LEVEL_LABEL, LEVELS, NOTICES, type Report, verdict } from '../../check/report.js';
import { describeSuppression } from '../../check/suppressions.js';
import { relativePath } from '../../files/paths.js';
import { ruleSection } from '../../rule-pages.js';
import { findingView } from './finding.js';
import { keyMapView } from './key-map.js';
import { filteredView, html, Markup, selectView } from './markup.js';
import { type Row, rowsOf } from './rows.js';

type Groups = Map<string, Row[]>;

/** Each folder with its subfolders' findings too. One that has all of them in a single subfolder is left out. */
function byFolder(rows: Row[]): Groups {
  const folders: Groups = new Map();
  for (const row of rows) {
    const parts = relativePath(row.file).split('/').slice(0, -1);
    for (const index of parts.keys()) appendTo(folders, parts.slice(0, index + 1).join('/'), row);
  }
  for (const [name, inside] of folders) {
    const parent = path.posix.dirname(name);
    if (folders.get(parent)?.length === inside.length) folders.delete(parent);
  }
  return folders;
}

function countsView(filter: string, title: string, groups: Groups, levels: Level[]): Markup | false {
  const counted = Array.from(groups, ([name, rows]) => {
    return { name, all: rows.length, counts: levels.map((level) => rows.filter((row) => row.level === level).length) };
  });
  // Those with the most findings of the worst level first.
  counted.sort((a, b) => b.counts.map((count, index) => count - (a.counts[index] ?? 0)).find(Boolean) ?? 0);
  const most = counted.reduce((max, { all }) => Math.max(max, all), 0);
  const rows = counted.map(({ name, counts }) => {
    const bars = counts.map(
      (count, index) => html`<i class="${levels[index]}" style="width:${(100 * count) / most}%"></i>`,
    );
    return html`<tr>
      <th scope="row">
        <button type="button" data-filter="${filter}" value="${name}" aria-pressed="false">${name}</button>
      </th>
      <td class="bar">${bars}</td>
      ${counts.map((count) => html`<td class="number">${count || ''}</td>`)}
    </tr>`;
  });
  return (
    rows.length > 0 &&
    html`<div class="card counts">
      <table>
        <thead>
          <tr>
            <th scope="col">${title}</th>
            <td></td>
            ${levels.map((level) => html`<th scope="col" class="number">${LEVEL_LABEL[level]}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows}
        </tbody>
      </table>
    </div>`
  );
}

function findingsView(rows: Row[]): Markup {
  const [rules, folders] = [groupBy(rows, ({ rule }) => rule), byFolder(rows)];
  const levels = LEVELS.filter((level) => rows.some((row) => row.level === level));
  const choice = (name: string, label: string, values: string[], texts = values): Markup =>
    selectView(name, label, [
      ['', 'All'],
      ...values.map((value, index): [string, string] => [value, texts[index] ?? '']),
    ]);
  const fields = html`<label class="wide"
      >Search <input type="search" name="search" placeholder="Key, file, code or message (press /)"
    /></label>
    ${choice(
      'level',
      'Level',
      levels,
      levels.map((level) => LEVEL_LABEL[level]),
    )}
    ${choice('rule', 'Rule', [...rules.keys()].sort())} ${choice('folder', 'Folder', [...folders.keys()].sort())}
    <button type="reset">Clear</button>
    <button type="button" id="expand">Expand all</button>`;
  return html`<div class="columns">
      ${countsView('rule', 'Rule', rules, levels)}${countsView('folder', 'Folder', folders, levels)}
    </div>
    ${filteredView('findings', 'Findings', fields, html`<div class="rows">${rows.map(findingView)}</div>`)}`;
}

function ruleView(rule: string): Markup {
  const sections = (['What goes wrong', 'Reproduce it'] as const).map(
    (title) =>
      html`<h4>${title}</h4>
        ${new Markup(marked.parse(ruleSection(rule, title), { async: false }))}`,
  );
  return html`<article class="card rule" id="rule-${rule}" tabindex="-1">
    <h3>${rule}</h3>
    ${sections}
  </article>`;
}

function listView(title: string, items: string[]): Markup | false {
  return (
    items.length > 0 &&
    html`<h2>${title}</h2>
      <ul class="card">
        ${items.map((item) => html`<li>${item}</li>`)}
      </ul>`
  );
}

/** One page that needs nothing else. Everything is in its markup; the script only filters, sorts and keeps the address. */
export function render(report: Report): string {
  const [style = '', script = ''] = ['css', 'js'].map((extension) =>
    fs.readFileSync(assetPath(`packages/cli/page/page.${extension}`), 'utf8').replaceAll('\r\n', '\n'),
  );
  const scriptHash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'`;
  const rows = rowsOf(report);
  const rules = [...new Set(rows.flatMap(({ rule }) => (rule in NOTICES ? [] : rule)))];
  const failures = report.unchecked.map(({ file, line, message }) => `${relativePath(file)}:${line}: ${message}`);
  const suppressions = report.addedSuppressions.map(
    ({ file, suppression }) =>
      `${relativePath(file.path)}:${suppression.line}: ${describeSuppression({ file, suppression })}`,
  );
  const project = path.basename(process.cwd());

  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>redislint: ${project}</title>
        ${new Markup(`<style>${style}</style>`)}
      </head>
      <body>
        <header>
          <h1>redislint <span class="quiet">${project}</span></h1>
          <nav>
            ${rows.length > 0 && html`<a href="#findings">Findings</a>`}
            ${report.keyMap && html`<a href="#keys">Key map</a>`}
            ${rules.length > 0 && html`<a href="#rules">Rules</a>`}
          </nav>
          <p>${verdict(report)}</p>
        </header>
        <main>
          ${listView('Not checked', failures)} ${rows.length > 0 && findingsView(rows)}
          ${listView('Suppressions that this change adds', suppressions)}
          ${report.keyMap && keyMapView(report.keyMap.keys, rows)}
          ${
            rules.length > 0 &&
            html`<h2 id="rules" tabindex="-1">Rules</h2>
              ${rules.map(ruleView)}`
          }
        </main>
        ${new Markup(`<script type="module">${script}</script>`)}
      </body>
    </html> `.text;
}
