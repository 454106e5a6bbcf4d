import { relativePath } from '../../files/paths.js';
import { printable } from '../../terminal.js';

/** Text that is already HTML. Anything else that `html` is given is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | undefined | Content[];

function toHtml(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(toHtml).join('');
  if (content === false || content === undefined) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The template's own indentation is left out, which keeps a page of thousands of findings small. */
export function html(template: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(template.map((part, index) => part.replace(/\n\s*/g, '\n') + toHtml(values[index])).join(''));
}

/** Plain text in which pairs of backticks mark code. */
export function prose(text: string): Markup {
  return html`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}

/** A path and a line, which wraps after a slash and never inside the number. */
export function placeView(file: string, line: number): Markup {
  const parts = relativePath(file).split(/(?<=\/)/);
  return html`<span class="place"
    >${parts.map((part, index) => [index > 0 && html`<wbr />`, part])}<b>:${line}</b></span
  >`;
}

export function selectView(name: string, label: string, options: [value: string, text: string][]): Markup {
  return html`<label>
    ${label}
    <select name="${name}">
      ${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}
    </select>
  </label>`;
}

/** Rows under a form that filters them. The script finds the parts by these names. */
export function filteredView(id: string, title: string, fields: Markup, rows: Markup): Markup {
  return html`<section class="filtered" id="${id}" tabindex="-1" aria-label="${title}">
    <h2>${title}</h2>
    <form role="search" aria-label="${title}" autocomplete="off">${fields}</form>
    <p class="quiet shown" role="status"></p>
    ${rows}
  </section>`;
}
