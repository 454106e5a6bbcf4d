import {
  type Client,
  type Code,
  contains,
  memoize,
  type Node,
  type Range,
  type Style,
  styleOf,
  type TextEdit,
  type Tree,
} from '@redislint/analysis';
import {
  type ClientCall,
  type Command,
  type Config,
  type Connection,
  type Finding,
  type Model,
} from '@redislint/eslint-plugin/internal';
import type * as TsMorph from 'ts-morph';
import { type Change, type Codemod, decline } from './codemod.js';
import { parseSource } from './morph.js';
import { addDeclarations, addImport, findHelper, findImport } from './top-level.js';

/** A name at the top of the file, with the edits that declare it unless it is there already. */
interface Addition {
  name: string;
  edits?: TextEdit[];
}

const isAt = ({ range }: Node, [start, end]: Range): boolean => range[0] === start && range[1] === end;

const byRange = memoize((calls: ClientCall[]) => {
  const parts = ['node', 'call'] as const;
  return new Map(calls.flatMap((each) => parts.map((part) => [`${part} ${each[part].range.join()}`, each])));
});

/** What a codemod works with. One context serves all the findings in a text, so that they share names and helpers. */
export class Context {
  readonly tree: Tree;
  readonly config: Config;
  readonly style: Style;
  /** The finding to rewrite. */
  finding!: Finding;
  #source?: TsMorph.SourceFile;
  #taken: { name: string; scope: Node }[] = [];
  #additions = new Map<string, Addition>();
  #edits: TextEdit[] = [];

  constructor(
    readonly model: Model,
    /** Whether the user accepts unsafe rewrites. */
    readonly unsafe: boolean,
    private readonly findings: Finding[] = [],
  ) {
    this.tree = model.tree;
    this.config = model.config;
    this.style = styleOf(model.tree);
  }

  /** A codemod's change, with the helpers and imports that it asked for. A change that is not made takes no names. */
  run(codemod: Codemod, finding: Finding): Change {
    const [taken, additions] = [[...this.#taken], new Map(this.#additions)];
    this.finding = finding;
    this.#edits = [];
    let change: Change | undefined;
    try {
      change = this.#keepingComments(codemod(this));
      return { ...change, edits: [...this.#edits, ...change.edits] };
    } finally {
      if (!change || (change.safety === 'unsafe' && !this.unsafe)) [this.#taken, this.#additions] = [taken, additions];
    }
  }

  /** The command that the finding is on. */
  get command(): Command {
    return this.#at(this.finding.range, this.model.commands, 'node') ?? decline('it is not a command');
  }

  /** The connection that the finding is on. */
  get connection(): Connection {
    const found = this.model.connections.find(({ node }) => isAt(node, this.finding.range));
    return found ?? decline('it is not a connection');
  }

  /** The commands among the finding's related places. */
  get related(): Command[] {
    return this.finding.facts.related.flatMap((range) => this.#at(range, this.model.commands, 'call') ?? []);
  }

  /** The client of the finding's call or connection. */
  get client(): Client {
    return (this.#at(this.finding.range, this.model.clientCalls, 'node') ?? this.connection).client;
  }

  /** The file in ts-morph, which is loaded on first use. Read it and return edits: never change it. */
  get source(): TsMorph.SourceFile {
    return (this.#source ??= parseSource(this.tree.text, this.tree.file));
  }

  /** The innermost ts-morph node that has exactly this range. */
  nodeAt([start, end]: Range): TsMorph.Node | undefined {
    return this.source.getDescendantAtStartWithWidth(start, end - start);
  }

  /** For a description: the other rules' findings that go out of sight, unmended, with commands put into a helper. */
  hiddenWith(commands: Command[], only?: string): string {
    const isAbout = ({ rule, range, facts }: Finding): boolean =>
      (only ? rule === only : rule !== this.finding.rule) &&
      commands.some(({ node, call }) => isAt(node, range) || facts.related.some((each) => isAt(call, each)));
    const rules = new Set(this.findings.filter(isAbout).map(({ rule }) => `redis/${rule}`));
    return rules.size > 0 ? `; this hides ${[...rules].join(' and ')} here, which you still have to mend` : '';
  }

  /** A tag for new code, in the file's style, that starts on a node's line or else at the top level. */
  code(at?: Node): Code {
    return this.style.code(at ? this.style.indentAt(at.range[0]) : '');
  }

  /** `base`, or `base2` and so on: a name that nothing in the scope uses and no other rewrite has taken. */
  freeName(base: string, scope: Node = this.tree.program): string {
    const used = new Set([
      ...[...this.tree.all('Identifier', scope), ...this.tree.all('JSXIdentifier', scope)].map(({ name }) => name),
      ...this.#taken.flatMap((each) => (contains(each.scope, scope) || contains(scope, each.scope) ? each.name : [])),
    ]);
    let name = base;
    for (let number = 2; used.has(name); number++) name = base + String(number);
    this.#taken.push({ name, scope });
    return name;
  }

  /**
   * The name of a top-level function or constant that `write` spells out. It is added below the imports, once for all
   * findings, unless an earlier run left the same code there.
   */
  helper(base: string, write: (name: string) => string): string {
    return this.#add(write(base), () => {
      const found = findHelper(this.source, base, write);
      if (found && this.#isDeclaredOnce(found)) return { name: found };
      const name = this.freeName(base);
      this.#checkGlobals(write(name));
      return { name, edits: addDeclarations(this.source, this.style, write(name)) };
    });
  }

  /** The local name of a module's export, which is imported or required if the file does not have it. */
  imported(module: string, exported: string): string {
    return this.#add(`${module} ${exported}`, () => {
      const found = findImport(this.source, module, exported);
      if (found && this.#isDeclaredOnce(found)) return { name: found };
      const name = this.freeName(exported);
      const as = (word: string): string => (name === exported ? name : `${exported}${word} ${name}`);
      const statement = this.style.isCommonJs
        ? this.code()`const { ${as(':')} } = require('${module}');`
        : this.code()`import { ${as(' as')} } from '${module}';`;
      return { name, edits: [addImport(this.source, this.style, statement)] };
    });
  }

  #at<T extends ClientCall>(range: Range, calls: T[], part: 'node' | 'call'): T | undefined {
    return byRange(calls).get(`${part} ${range.join()}`) as T | undefined;
  }

  #checkGlobals(code: string): void {
    const { program, scopes } = this.tree;
    for (const [name] of code.matchAll(/\b(Array|Error|Map|Promise|Set|String)(?=[.(<)])/g)) {
      const hidden = scopes.bindingOf({ type: 'Identifier', name, parent: program } as Node);
      if (hidden) decline(`the helper needs the global \`${name}\`, and this file has its own`);
    }
  }

  #keepingComments(change: Change): Change {
    const replaced = change.edits.flatMap(({ range }) => this.tree.commentsBetween(...range));
    const isKept = (line: string): boolean => change.edits.some(({ text }) => text.includes(line.trim()));
    return replaced.every(({ value }) => value.split('\n').every(isKept)) ? change : decline('a comment would be lost');
  }

  /** Whether a top-level name means the same everywhere in the file. */
  #isDeclaredOnce(name: string): boolean {
    const uses = this.tree.all('Identifier').filter((identifier) => identifier.name === name);
    return uses.every((use) => this.tree.scopes.bindingOf(use)?.scope === this.tree.program);
  }

  #add(key: string, make: () => Addition): string {
    const addition = this.#additions.get(key) ?? make();
    this.#additions.set(key, addition);
    this.#edits.push(...(addition.edits ?? []));
    return addition.name;
  }
}
