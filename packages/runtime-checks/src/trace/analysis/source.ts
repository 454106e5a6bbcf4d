import fs from 'node:fs';
import { type Node, parseSync, visitorKeys } from 'oxc-parser';
import type { Site } from '../site.js';

export interface Loop {
  /** Whether a pass waits for something, or only starts work. */
  awaits: boolean;
  /** `for … of`, `for … in` and a `for` that counts, as against `while`, which may poll or retry. */
  overItems: boolean;
}

function childrenOf(node: Node): Node[] {
  const fields = node as unknown as Record<string, Node | null | (Node | null)[]>;
  return (visitorKeys[node.type] ?? []).flatMap((key) => fields[key] ?? []).filter((child) => child !== null);
}

const isFunction = ({ type }: Node): boolean => /^(Arrow)?Function(Expression|Declaration)$/.test(type);

function awaits(node: Node): boolean {
  if (node.type === 'AwaitExpression' || node.type === 'YieldExpression') return true;
  return (
    (node.type === 'ForOfStatement' && node.await) ||
    childrenOf(node).some((child) => !isFunction(child) && awaits(child))
  );
}

/** Whether `node` is a loop that runs `child` on each pass. */
function repeats(node: Node, child: Node): boolean {
  if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') return child === node.body;
  if (node.type === 'ForStatement') return child !== node.init;
  return node.type === 'WhileStatement' || node.type === 'DoWhileStatement';
}

/** The program's source files, read when a report needs them. */
export class Sources {
  private readonly programs = new Map<string, Node>();

  /** Without its byte-order mark. Empty for a file that cannot be read. */
  text(file: string): string {
    try {
      return new TextDecoder().decode(fs.readFileSync(file));
    } catch {
      return '';
    }
  }

  offsetOf({ file, line, column }: Site): number {
    const breaks = [...this.text(file).matchAll(/\r\n|[\n\r\u2028\u2029]/g)];
    const previous = breaks[line - 2];
    return (previous ? previous.index + previous[0].length : 0) + column - 1;
  }

  /** The innermost loop around a site, within its own function. */
  loopAround(site: Site): Loop | undefined {
    const offset = this.offsetOf(site);
    let loop: Node | undefined;
    for (let node: Node | undefined = this.program(site.file); node;) {
      const child: Node | undefined = childrenOf(node).find(({ start, end }) => start <= offset && offset < end);
      if (isFunction(node)) loop = undefined;
      else if (child && repeats(node, child)) loop = node;
      node = child;
    }
    if (!loop) return undefined;
    return {
      awaits: awaits(loop),
      overItems: loop.type === 'ForStatement' ? loop.update !== null : loop.type.startsWith('For'),
    };
  }

  private program(file: string): Node {
    let program = this.programs.get(file);
    if (!program) {
      const lang = /\.[cm]?ts$/.test(file) ? 'ts' : file.endsWith('.tsx') ? 'tsx' : 'jsx';
      this.programs.set(file, (program = parseSync(file, this.text(file), { lang }).program));
    }
    return program;
  }
}
