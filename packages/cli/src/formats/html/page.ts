import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '@redislint/analysis';
import { marked } from 'marked';
import { assetPath } from '../../assets.js';
import { countOf, mostSevereFirst, NOTICES, type Problem, type Report, verdict } from '../../check/report.js';
import { describeSuppression } from '../../check/suppressions.js';
import { relativePath } from '../../files/paths.js';
import { ruleSection } from '../../rule-pages.js';
import { findingView, folderOf } from './finding.js';
import { keyMapView } from './key-map.js';
import { html, Markup } from './markup.js';

type Groups = [name: string, problems: Problem[]][];

/** Those with the most Critical findings first. */
function ranked(problems: Problem[], nameOf: (problem: Problem) => string): Groups {
  const groups = [...groupBy(problems, nameOf)];
  return groups.sort(([, a], [, b]) => countOf(b, 'error') - countOf(a, 'error') || b.length - a.length);
}

function countsView(filter: string, title: string, groups: Groups): Markup {
  const most = groups.reduce((max, [, problems]) => Math.max(max, problems.length), 0);
  const rows = groups.map(([name, problems]) => {
    const counts = (['error', 'warn'] as const).map((severity) => ({ severity, count: countOf(problems, severity) }));
    const bars = counts.map(
      ({ severity, count }) => html`<i class="${severity}" style="width:${(100 * count) / most}%"></i>`,
    );
    return html`<tr>
      <th scope="row">
        <button type="button" data-filter="${filter}" value="${name}" aria-pressed="false">${name}</button>
      </th>
      <td class="bar">${bars}</td>
      ${counts.map(({ count }) => html`<td class="number">${count || ''}</td>`)}
    </tr>`;
  });
  return html`<div class="card scrolls counts">
    <table>
      <thead>
        <tr>
          <th scope="col">${title}</th>
          <td></td>
          <th scope="col" class="number">Critical</th>
          <th scope="col" class="number">Moderate</th>
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}

function selectView(name: string, label: string, options: [value: string, text: string][]): Markup {
  return html`<label>
    ${label}
    <select name="${name}">
      <option value="">All</option>
      ${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}
    </select>
  </label>`;
}

function findingsView(problems: Problem[], byRule: Groups, byFolder: Groups): Markup {
  const options = (groups: Groups): [string, string][] =>
    groups
      .map(([name]) => name)
      .sort()
      .map((name) => [name, name]);
  const levels: [string, string][] = [
    ['error', 'Critical'],
    ['warn', 'Moderate'],
  ];
  return html`<div class="columns">
      ${countsView('rule', 'Rule', byRule)}${countsView('folder', 'Folder', byFolder)}
    </div>
    <section>
      <h2 id="findings">Findings</h2>
      <form id="filters" role="search">
        <label class="wide"
          >Search <input type="search" name="search" placeholder="File, code or message (press /)"
        /></label>
        ${selectView('level', 'Level', levels)}${selectView('rule', 'Rule', options(byRule))}
        ${selectView('folder', 'Folder', options(byFolder))}
        <button type="reset">Clear</button>
        <button type="button" id="expand">Expand all</button>
      </form>
      <p id="shown" class="quiet" role="status"></p>
      <div id="list">${problems.map(findingView)}</div>
    </section>`;
}

function ruleView(rule: string): Markup {
  const sections = (['What goes wrong', 'Reproduce it'] as const).map(
    (title) =>
      html`<h4>${title}</h4>
        ${new Markup(marked.parse(ruleSection(rule, title), { async: false }))}`,
  );
  return html`<article class="card rule" id="rule-${rule}">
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

/** One page that needs nothing else. Everything is in its markup; the script only filters. */
export function render(report: Report): string {
  const [style = '', script = ''] = ['css', 'js'].map((extension) =>
    fs.readFileSync(assetPath(`packages/cli/page/page.${extension}`), 'utf8').replaceAll('\r\n', '\n'),
  );
  const scriptHash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'`;
  const problems = mostSevereFirst(report.problems);
  const byRule = ranked(problems, ({ finding }) => finding.rule);
  const rules = byRule.map(([rule]) => rule).filter((rule) => !(rule in NOTICES));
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
            ${problems.length > 0 && html`<a href="#findings">Findings</a>`}
            ${report.keyMap && html`<a href="#keys">Key map</a>`}
            ${rules.length > 0 && html`<a href="#rules">Rules</a>`}
          </nav>
          <p>${verdict(report)}</p>
        </header>
        <main>
          ${listView('Not checked', failures)}
          ${problems.length > 0 && findingsView(problems, byRule, ranked(problems, folderOf))}
          ${listView('Suppressions that this change adds', suppressions)}
          ${
            report.keyMap &&
            html`<h2 id="keys">Key map</h2>
              ${keyMapView(report.keyMap)}`
          }
          ${
            rules.length > 0 &&
            html`<h2 id="rules">Rules</h2>
              ${rules.map(ruleView)}`
          }
        </main>
        ${problems.length > 0 && new Markup(`<script type="module">${script}</script>`)}
      </body>
    </html> `.text;
}
