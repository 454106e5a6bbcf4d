import path from 'node:path';
import { NOTICES, type Problem, SEVERITY_LABEL } from '../../check/report.js';
import { relativePath } from '../../files/paths.js';
import { type Advice, adviceFor } from '../../review/advice.js';
import { type Excerpt, MaskedText } from '../../review/masked.js';
import { html, type Markup, prose } from './markup.js';

export function folderOf({ file }: Problem): string {
  return relativePath(path.dirname(file.path));
}

export function levelBadge(severity: keyof typeof SEVERITY_LABEL): Markup {
  return html`<span class="level ${severity}">${SEVERITY_LABEL[severity]}</span>`;
}

function excerptView({ firstLine, lines, start, end }: Excerpt): Markup {
  const rows = lines.map((text, index) => {
    const line = firstLine + index;
    if (line < start.line || line > end.line) return html`<span data-line="${line}">${text}</span>`;
    const from = line === start.line ? start.column - 1 : Math.max(0, text.search(/\S/));
    const to = line === end.line ? end.column - 1 : text.length;
    const marked = html`<mark>${text.slice(from, to)}</mark>`;
    return html`<span data-line="${line}">${text.slice(0, from)}${marked}${text.slice(to)}</span>`;
  });
  return html`<pre>${rows}</pre>`;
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

export function findingView(problem: Problem, index: number): Markup {
  const { file, finding } = problem;
  const { rule, severity, line, message } = finding;
  const advice = adviceFor(problem);
  const more = html`<p><a href="#rule-${rule}">What goes wrong, and how to reproduce it</a></p>`;
  return html`<details
    class="finding"
    data-level="${severity}"
    data-rule="${rule}"
    data-folder="${folderOf(problem)}"
    ${index === 0 && 'open'}
  >
    <summary>
      ${levelBadge(severity)} <span class="place">${relativePath(file.path)}:${line}</span>
      <span class="quiet">${rule}</span>
    </summary>
    <p>${prose(message)}</p>
    ${excerptView(MaskedText.of(file).excerpt(finding))}${advice && adviceView(advice)}${!(rule in NOTICES) && more}
  </details>`;
}
