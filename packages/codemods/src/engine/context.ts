import {
  type Client,
  type ClientCall,
  type Connection,
  groupBy,
  isOperation,
  memoize,
  type Model,
  type Node,
  type Operation,
  type Range,
} from '@redislint/analysis';
import type { Config, Finding } from '@redislint/eslint-plugin/internal';
import { decline } from './codemod.js';
import { Editor, type Surroundings } from './editor.js';

interface Placed {
  node: Node;
  call?: Node;
}

const byRange = memoize((list: Placed[]) => {
  const entries = list.flatMap((each) =>
    [...new Set([each.node, each.call ?? each.node])].map(({ range }) => ({ range, each })),
  );
  return groupBy(entries, ({ range }) => range.join());
});

/** Those whose call, or whose method's name, has a range. A call of a wrapper can send several commands. */
function at<T extends Placed>(range: Range, list: T[]): T[] {
  return (
    byRange(list)
      .get(range.join())
      ?.map(({ each }) => each as T) ?? []
  );
}

export interface Round extends Surroundings {
  /** The finding that is being planned. */
  finding: Finding;
  editorOf(path: string): Editor;
}

/** What a codemod works with: the finding, its file's model, and the means to write new code. */
export class Context extends Editor {
  constructor(
    readonly model: Model,
    readonly config: Config,
    /** Whether the user accepts unsafe rewrites. */
    readonly unsafe: boolean,
    private readonly round: Round,
  ) {
    super(model.tree, round);
  }

  /** The finding to rewrite. */
  get finding(): Finding {
    return this.round.finding;
  }

  /** What the finding is on. A wrapper or a script may send it for the call. */
  get operation(): Operation {
    const { range, facts } = this.finding;
    const named = at(range, this.model.operations).filter(({ name }) => name === facts.command);
    return named.find(({ key }) => key?.pattern === facts.key) ?? named[0] ?? decline('it is not a command');
  }

  /** The operations at the places that explain the finding, in any file. */
  get causes(): Operation[] {
    return this.finding.related.flatMap(({ file, range, role }) =>
      role === 'cause' ? at(range, this.model.project.models.get(file)?.operations ?? []) : [],
    );
  }

  /** The call on a client that the finding is on, which need not be a command. */
  get call(): ClientCall {
    const calls = at(this.finding.range, this.model.calls);
    return calls.find((each) => !isOperation(each)) ?? calls[0] ?? decline('it is not a call on a client');
  }

  /** The connection that the finding is on. */
  get connection(): Connection {
    return at(this.finding.range, this.model.connections)[0] ?? decline('it is not a connection');
  }

  /** The client of the finding's call or connection. */
  get client(): Client {
    const { range } = this.finding;
    return (
      (at(range, this.model.calls)[0] ?? at(range, this.model.connections)[0])?.client ?? decline('it has no client')
    );
  }

  /** Another file, whose edits go in a change's `elsewhere`. It declines one that may not be written. */
  in(path: string): Editor {
    return this.round.editorOf(path);
  }
}
