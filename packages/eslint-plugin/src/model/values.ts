import type { Model as FileModel, Node, Text, Value } from '@redislint/analysis';

/** What the expressions of one file are, through constants, functions and imports. */
export class Values {
  constructor(readonly seen: FileModel) {}

  of(node: Node): Value {
    return this.seen.at(node).value();
  }

  constant(node: Node | undefined): string | number | boolean | undefined {
    return node && this.seen.at(node).constant();
  }

  number(node: Node | undefined): number | undefined {
    return node && this.seen.at(node).number();
  }

  word(node: Node | undefined): string | undefined {
    return node && this.seen.at(node).word();
  }

  text(node: Node): Text {
    return this.seen.at(node).text();
  }
}
