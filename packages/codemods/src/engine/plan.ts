import { type Range, SourceError, type TextEdit, type Tree } from '@redislint/analysis';
import { type Config, type Finding, loadConfig } from '@redislint/eslint-plugin/internal';
import { codemods } from '../codemods/index.js';
import { type Change, type Codemod, decline, Declined, type FileEdits } from './codemod.js';
import { Context, type Round } from './context.js';
import { type Addition, Editor, type Requests } from './editor.js';
import type { Types } from './types.js';
import type { Version } from './version.js';

export interface RewriteOptions {
  /** By default, the redislint.config.json nearest to the file. */
  config?: Config;
  /** Also make the rewrites that change behaviour in a way that their description states. */
  unsafe?: boolean;
  /** Only these rules' findings. */
  rules?: readonly string[];
  /** Chooses among the findings of a text, which is the given one or a rewritten one. */
  filter?: (findings: Finding[], text: string, model: { tree: Tree }) => Finding[];
}

/** Where a finding was in the text that was given. The finding's own place is in the text of its round. */
export interface Located {
  finding: Finding;
  /** The same in every round and run. */
  id: string;
  path: string;
  origin: { line: number; column: number };
}

export function idOf(path: string, rule: string, { line, column }: Located['origin']): string {
  return `${rule} ${path}:${line}:${column}`;
}

/** A finding and the edits that remove it. */
export interface Rewrite extends Change, Located {
  /** The helpers and imports, whose edits are among the others. */
  additions: Addition[];
  /** The file that makes the client. */
  clientPath?: string;
}

/** A finding that is left to a person. */
export interface Refusal extends Located {
  /** Why. */
  declined: string;
  /** What to write instead. */
  snippet?: string;
  /** The option `unsafe` would rewrite it. */
  needsUnsafe?: boolean;
}

export type Plan = Rewrite | Refusal;

export function isRewrite(plan: Plan): plan is Rewrite {
  return 'edits' in plan;
}

export function editsByFile({ path, edits, elsewhere = [] }: Rewrite): FileEdits[] {
  return [{ path, edits }, ...elsewhere];
}

/** The places of a finding in its own file. */
export function rangesOf({ range, facts }: Finding): Range[] {
  return [range, ...facts.related];
}

export interface Files {
  types(): Types;
  /** Undefined for a file that is not among those to rewrite. */
  versionOf(path: string): Version | undefined;
}

/** Plans rewrites against one state of the files. */
export class Planner implements Round {
  finding!: Finding;
  requests!: Requests;
  #path!: string;
  readonly #editors = new Map<string, Editor>();

  constructor(
    private readonly files: Files,
    private readonly declinesOnFault = false,
  ) {}

  get types(): Types {
    return this.files.types();
  }

  placesIn(path: string): Range[] {
    const related = this.finding.related.filter(({ file, role }) => file === path && role !== 'same');
    return [...(path === this.#path ? rangesOf(this.finding) : []), ...related.map(({ range }) => range)];
  }

  editorOf(path: string): Editor {
    const version = this.files.versionOf(path) ?? decline('it also needs a change to a file outside those to fix');
    if (version.locked)
      decline(path === this.#path ? version.locked : `it also needs a change elsewhere, and there ${version.locked}`);
    let editor = this.#editors.get(path);
    if (!editor) {
      this.#editors.set(path, (editor = this.#newEditor(version)));
    }
    return editor;
  }

  plan(located: Located): Plan {
    const codemod = codemods[located.finding.rule];
    [this.finding, this.#path] = [located.finding, located.path];
    this.requests = { additions: new Set(), undo: [], names: [] };
    let refusal: Omit<Refusal, keyof Located>;
    try {
      if (!this.finding.fix && !codemod) decline('it has no automatic rewrite');
      const context = this.editorOf(located.path) as Context;
      const change = this.finding.fix ?? this.#run(codemod as Codemod, context);
      if (change.safety === 'safe' || context.unsafe) return this.#withAdditions({ ...located, ...change });
      refusal = { declined: `it needs --unsafe: ${change.description}`, needsUnsafe: true };
    } catch (error) {
      if (!(error instanceof Declined) && !this.declinesOnFault) throw error;
      const { message, snippet } =
        error instanceof Declined ? error : new Declined(`a fault in redislint: ${String(error)}`);
      refusal = { declined: message, ...(snippet && { snippet }) };
    }
    for (const undo of this.requests.undo.reverse()) undo();
    return { ...located, ...refusal };
  }

  #newEditor(version: Version): Editor {
    try {
      const [{ model }, { config = loadConfig(version.path), unsafe = false }] = [version.analysis, version.options];
      return model ? new Context(model, config, unsafe, this) : new Editor(version.tree, this);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      return decline(`it also needs a change to a file that does not parse: ${error.message}`);
    }
  }

  #run(codemod: Codemod, context: Context): Change & Pick<Rewrite, 'clientPath'> {
    if (context.client.object) decline(`${context.client.object.spec.library} sends it, and has methods of its own`);
    if (!context.client.library) decline('only its name shows that this is a Redis client, so its library is unknown');
    if (context.client.mayDiffer) decline('the client may be a stand-in, or have other methods or replies');
    const change = codemod(context);
    for (const { path, edits } of [{ path: this.#path, edits: change.edits }, ...(change.elsewhere ?? [])]) {
      if (losesComment(this.editorOf(path).tree, edits)) decline('a comment would be lost');
      const hidden = this.requests.names.find(
        (each) => each.path === path && isUsedIn(each.hiddenIn, each.name, edits),
      );
      if (hidden) decline(`the new name \`${hidden.name}\` means something else in an inner block`);
    }
    return { ...change, clientPath: context.client.origins?.[0]?.site.tree.file };
  }

  #withAdditions(change: Change & Located): Rewrite {
    const additions = [...this.requests.additions];
    const all = [...additions, ...(change.elsewhere ?? []), change];
    const editsIn = (path: string): TextEdit[] => all.flatMap((each) => (each.path === path ? each.edits : []));
    const others = [...new Set(all.map(({ path }) => path))].filter((path) => path !== change.path);
    const elsewhere = others.map((path) => ({ path, edits: editsIn(path) }));
    return { ...change, additions, edits: editsIn(change.path), ...(others.length > 0 && { elsewhere }) };
  }
}

function losesComment(tree: Tree, edits: TextEdit[]): boolean {
  const lines = edits.flatMap(({ range }) => tree.commentsBetween(...range)).flatMap(({ value }) => value.split('\n'));
  return lines.some((line) => !edits.some(({ text }) => text.includes(line.trim())));
}

function isUsedIn(scopes: Range[], name: string, edits: TextEdit[]): boolean {
  const using = edits.filter(({ text }) => text.split(/[^\w$]+/).includes(name));
  return using.some(({ range }) => scopes.some(([start, end]) => start < range[0] && range[1] < end));
}
