import { type Client, memoize, type Range } from '@redislint/analysis';
import type { ClientCall, Command, Config, Connection, Finding, Model } from '@redislint/eslint-plugin/internal';
import { decline } from './codemod.js';
import { Editor, type Surroundings } from './editor.js';

const byRange = memoize((calls: (ClientCall | Connection)[]) => {
  const entries = calls.flatMap((each) =>
    [each.node, ...('call' in each ? [each.call] : [])].map(({ range }) => [range.join(), each] as const),
  );
  return new Map(entries);
});

function at<T extends ClientCall | Connection>(range: Range, calls: T[]): T | undefined {
  return byRange(calls).get(range.join()) as T | undefined;
}

export interface Round extends Surroundings {
  /** The finding that is being planned. */
  finding: Finding;
  editorOf(path: string): Editor;
}

/** What a codemod works with: the finding, its file's model, and the means to write new code. */
export class Context extends Editor {
  readonly config: Config;

  constructor(
    readonly model: Model,
    /** Whether the user accepts unsafe rewrites. */
    readonly unsafe: boolean,
    private readonly round: Round,
  ) {
    super(model.tree, round);
    this.config = model.config;
  }

  /** The finding to rewrite. */
  get finding(): Finding {
    return this.round.finding;
  }

  /** The command that the finding is on. */
  get command(): Command {
    return at(this.finding.range, this.model.commands) ?? decline('it is not a command');
  }

  /** The connection that the finding is on. */
  get connection(): Connection {
    return at(this.finding.range, this.model.connections) ?? decline('it is not a connection');
  }

  /** The commands among the finding's related places. */
  get related(): Command[] {
    return this.finding.facts.related.flatMap((range) => at(range, this.model.commands) ?? []);
  }

  /** The client of the finding's call or connection. */
  get client(): Client {
    return (at(this.finding.range, this.model.clientCalls) ?? this.connection).client;
  }

  /** Another file, whose edits go in a change's `elsewhere`. It declines one that may not be written. */
  in(path: string): Editor {
    return this.round.editorOf(path);
  }
}
