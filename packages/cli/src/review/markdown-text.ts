import { printable } from '../terminal.js';

function backticksAround(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function inlineCode(text: string): string {
  const ticks = backticksAround(text, 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return ticks + padding + printable(text) + padding + ticks;
}

/** The lines must already be printable. */
export function codeBlock({ language, lines }: { language: string; lines: string[] }): string {
  const code = lines.join('\n');
  const fence = backticksAround(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

/** Code hosts find mentions, references, links and emoji after they have undone escapes. Only code is left alone. */
const LIVE_WORD = /[@#$]|:\/\/|www\.|:[\w+-]+:|\bGH-\d/i;

/** A message as Markdown. It may quote the user's code; only its own pairs of backticks keep their meaning. */
export function markdownText(text: string): string {
  const escape = (word: string): string => word.replace(/[\\`*_[\]<>&|~]/g, '\\$&');
  const words = (plain: string): string =>
    plain.replace(/\S+/g, (word) => (LIVE_WORD.test(word) ? inlineCode(word) : escape(word)));
  return printable(text)
    .split(/(?<!\S)`([^`]+)`(?![^\s.,;:)])/)
    .map((part, index) => (index % 2 === 1 ? inlineCode(part) : words(part)))
    .join('')
    .replace(/^\s*(\d*)([-+.)=])/, '$1\\$2');
}
