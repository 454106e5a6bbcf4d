import { LEVEL_LABEL, NOTICES, type Problem } from '../../check/report.js';
import { relativePath } from '../../files/paths.js';
import { type Advice, adviceFor } from '../../review/advice.js';
import { relatedOf, whyMinor } from '../../review/context.js';
import { type Excerpt, MaskedText } from '../../review/masked.js';
import { siteList } from './key-map.js';
import { html, type Markup, placeView, prose } from './markup.js';
import type { Row } from './rows.js';

const MAX_RELATED = 50;
const MAX_KEYS_SHOWN = 3;

function excerptView({ firstLine, lines, start, end }: Excerpt): Markup {
  const rows = lines.map((text, index) => {
    const line = firstLine + index;
    if (line < start.line || line > end.line) return html`<span data-line="${line}">${text}</span>`;
    const from = line === start.line ? start.column - 1 : Math.max(0, text.search(/\S/));
    const to = line === end.line ? end.column - 1 : text.length;
    const marked = html`<mark>${text.slice(from, to)}</mark>`;
    return html`<span data-line="${line}">${text.slice(0, from)}${marked}${text.slice(to)}</span>`;
  });
  return html`<pre class="searched">${rows}</pre>`;
}

function diffRow(line: string): Markup {
  if (line.startsWith('+')) return html`<ins>${line}</ins>`;
  if (line.startsWith('-')) return html`<del>${line}</del>`;
  return line.startsWith(' ') ? html`<span>${line}</span>` : html`<span class="quiet">${line}</span>`;
}

function adviceView({ lead, code }: Advice): Markup {
  const rows = code.lines.map((line) => (code.language === 'diff' ? diffRow(line) : html`<span>${line}</span>`));
  return html`<p>${prose(lead)}</p>
    <pre>${rows}</pre>`;
}

function problemView(problem: Problem): Markup {
  const { file, finding } = problem;
  const advice = adviceFor(problem);
  const related = relatedOf(finding, MAX_RELATED).map(({ label, places, more }) => {
    const list = places.map((place, index) => [index > 0 && ', ', placeView(place.file, place.line)]);
    return html`<p class="quiet">${label}: <span class="searched">${list}</span>${more > 0 && ` and ${more} more`}</p>`;
  });
  return html`${excerptView(MaskedText.of(file).excerpt(finding))}${related}${advice && adviceView(advice)}`;
}

export function findingView({ id, level, rule, file, line, message, keys, problem, ofKeys }: Row): Markup {
  const { finding } = problem;
  // A message says first what is wrong, and then the way out.
  const [first = '', ...rest] = message.split(/(?<=\.) (?=[A-Z`])/);
  const [headline, body] = level === 'minor' ? [whyMinor(finding), message] : [first, rest.join(' ')];
  const keyList = keys.map(
    (key, index) => html`<code class="key" ${index >= MAX_KEYS_SHOWN && 'hidden'}>${key}</code> `,
  );
  const reach = finding.reachedFrom && html`<span class="reach">${finding.reachedFrom}</span>`;
  return html`<details
    class="finding"
    id="${id}"
    data-level="${level}"
    data-rule="${rule}"
    data-folder="${relativePath(file)}"
  >
    <summary>
      <span class="level ${level}">${LEVEL_LABEL[level]}</span>
      <span class="headline searched">${prose(headline)}</span>
      <span class="about quiet searched">${keyList}${placeView(file, line)} ${reach} <span>${rule}</span></span>
    </summary>
    ${body && html`<p class="searched">${prose(body)}</p>`}
    ${ofKeys.map(
      (each) =>
        html`<div>
          <p class="searched">${prose(each.message)}</p>
          ${siteList(each.sites)}
        </div>`,
    )}
    ${problemView(problem)}
    <p class="links">
      ${!(rule in NOTICES) && html`<a href="#rule-${rule}">What goes wrong, and how to reproduce it</a>`}
      <a href="#${id}">Link to this finding</a>
    </p>
  </details>`;
}
