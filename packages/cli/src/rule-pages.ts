import fs from 'node:fs';
import { assetPath } from './assets.js';

const pages = new Map<string, string>();

/** A rule's page, in Markdown, without what only makes sense beside the other pages: comments and relative links. */
export function rulePage(rule: string): string {
  const page =
    pages.get(rule) ??
    fs
      .readFileSync(assetPath(`docs/rules/${rule}.md`), 'utf8')
      .replaceAll('\r\n', '\n')
      .replace(/^<!--.*-->\n+/gm, '')
      .replace(/(```[^]*?```)|\[([^\]\n]+)\]\((?!https:)[^)\s]+\)/g, '$1$2');
  pages.set(rule, page);
  return page;
}

export type Section = 'What it reports' | 'What goes wrong' | 'Reproduce it' | 'Good';

export function ruleSection(rule: string, title: Section): string {
  const section = rulePage(rule)
    .split(/^## /m)
    .find((each) => each.startsWith(`${title}\n`));
  return section?.slice(title.length).trim() ?? '';
}

/** The first block of code that the page shows as good. */
export function goodExample(rule: string): string | undefined {
  return /^```\w*\n([^]*?)\n```$/m.exec(ruleSection(rule, 'Good'))?.[1];
}
