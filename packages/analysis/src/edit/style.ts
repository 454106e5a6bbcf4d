import { memoize } from '../collections.js';
import { quoteOf } from '../syntax/quote.js';
import type { Tree } from '../syntax/tree.js';

/** A template tag for new code. See `Style.code`. */
export type Code = (parts: TemplateStringsArray, ...values: (string | number)[]) => string;

const ENDS_IN_SEMICOLON = [
  'ExpressionStatement',
  'ReturnStatement',
  'ImportDeclaration',
  'VariableDeclaration',
] as const;

function commonest(values: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** How a file is written, so that new code looks like the old. */
export class Style {
  readonly isTypeScript: boolean;
  readonly isCommonJs: boolean;
  readonly quote: string;
  /** `;`, or nothing. */
  readonly semicolon: string;
  readonly eol: string;
  /** One level of indentation. */
  readonly indent: string;
  /** `,` after the last item of a list that spans lines, or nothing. */
  readonly trailingComma: string;
  /** The length that lines keep to. */
  readonly width: number;

  constructor(private readonly tree: Tree) {
    const { file, text, program } = tree;
    this.isTypeScript = /\.[cm]?tsx?$/.test(file);
    const hasModuleSyntax = program.body.some(({ type }) => /^(Import|Export\w+)Declaration$/.test(type));
    this.isCommonJs = !hasModuleSyntax && !/\.m[jt]s$/.test(file) && (!this.isTypeScript || /\brequire\(/.test(text));
    this.quote = quoteOf(tree);
    const statements = ENDS_IN_SEMICOLON.flatMap((type) => tree.all(type)).filter(
      ({ parent }) => !parent.type.startsWith('For'),
    );
    this.semicolon = commonest(statements.map(({ range }) => (text[range[1] - 1] === ';' ? ';' : ''))) ?? ';';
    this.eol = commonest(text.match(/\r\n|\n|\r/g) ?? []) ?? '\n';
    const steps = tree.all('BlockStatement').flatMap(({ range, body: [first] }) => {
      return (first && this.indentAt(first.range[0]).slice(this.indentAt(range[1] - 1).length)) || [];
    });
    this.indent = commonest(steps) ?? '  ';
    const lastItems = [...text.replace(/ \/\/ .*/g, '').matchAll(/(\S)\s*\n[ \t]*\)/g)].map(([, last]) => last);
    this.trailingComma = lastItems.length === 0 || lastItems.includes(',') ? ',' : '';
    const lengths = text.split('\n').map((line) => line.trimEnd().length);
    const keepsTo = (width: number): boolean => lengths.filter((each) => each > width).length <= lengths.length / 50;
    // A file with few lines near the limit does not show that it has one.
    const showsLimit = lengths.filter((each) => each > 70).length >= 10;
    this.width = (showsLimit ? [80, 100] : [100]).find(keepsTo) ?? 120;
  }

  /** The white space at the start of the line that holds an offset. */
  indentAt(offset: number): string {
    const { lines, text } = this.tree;
    return /^[ \t]*/.exec(text.slice(lines.startOf(lines.at(offset).line), offset))?.[0] ?? '';
  }

  /** A string literal for any text. */
  string(text: string): string {
    const other = this.quote === '"' ? "'" : '"';
    const quote = text.includes(this.quote) && !text.includes(other) ? other : this.quote;
    const escaped = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"');
    return quote + escaped.replaceAll(quote, `\\${quote}`) + quote;
  }

  /** Code from a table, written as for `code`, with its upper-case placeholders filled in. */
  filled(template: string, values: Record<string, string | number> = {}, indentation = ''): string {
    const text = this.code(indentation)(Object.assign([template], { raw: [template] }));
    return text.replace(/\b[A-Z_]+\b/g, (word) => String(values[word] ?? word));
  }

  /** Syntax that only TypeScript has, such as `: string`. In JavaScript it is left out. */
  typed(syntax: string): string {
    return this.isTypeScript ? syntax : '';
  }

  /**
   * A tag for code that starts on a line with this indentation. Write the template with single quotes, semicolons and
   * two spaces a level, and it comes out in the file's style; what is interpolated stays as it is. A template that
   * starts with a line break loses that, its last one, and its own margin.
   */
  code(indentation = ''): Code {
    return (parts, ...values) => {
      const margin = /^\n( *)/.exec(parts[0] ?? '')?.[1]?.length ?? 0;
      const restyled = parts.map((written, index) => {
        const isLast = index === parts.length - 1;
        let part = index === 0 ? written.replace(/^\n */, '') : written;
        if (isLast) part = part.replace(/\n *$/, '');
        return part
          .replaceAll("'", this.quote)
          .replace(isLast ? /;(?=\n|$)/g : /;(?=\n)/g, this.semicolon)
          .replace(/\n( *)(?=(\n?))/g, (_, spaces: string, isBlank: string) => {
            const depth = Math.max(0, spaces.length - margin) / 2;
            return this.eol + (isBlank ? '' : indentation + this.indent.repeat(depth));
          });
      });
      return restyled.map((part, index) => part + String(values[index] ?? '')).join('');
    };
  }
}

export const styleOf = memoize((tree: Tree) => new Style(tree));
