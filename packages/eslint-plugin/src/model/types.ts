import type { Call, Client, CommandTraits, FunctionNode, Invocation, Node, Text } from '@redislint/analysis';

export type { Text };

export interface Key extends Text {
  /** A spread or a list, which stands for any number of keys. */
  isList: boolean;
}

export type ExpiryUnit = 'EX' | 'PX' | 'EXAT' | 'PXAT';

/** The TTL that reaches the server. `unknown` is for options that are spread or passed through. */
export type Expiry = { kind: 'none' | 'keep' | 'unknown' } | { kind: 'set'; unit: ExpiryUnit; amount?: Node };

/** SET options that do not do what they say. */
export interface OptionFault {
  /** `foreign` is another library's or version's spelling. */
  kind: 'foreign' | 'malformed';
  /** Whether the library drops the options and sends a plain SET, or the call fails. */
  effect: 'ignored' | 'rejected';
  node: Node;
}

export interface WriteOptions {
  expiry: Expiry;
  condition?: 'NX' | 'XX' | 'GT' | 'LT' | 'unknown';
  /** SET with GET. */
  returnsOld?: boolean;
  /** With a fault, the other fields tell what the author meant. */
  optionFault?: OptionFault;
}

/** A method call on a client or batch: a command, or `on`, `quit`, `exec` and the like. */
export interface ClientCall {
  call: Call;
  /** As it is spelled. */
  method: string;
  /** The method's name, where findings start. */
  node: Node;
  receiver: Node;
  client: Client;
  /** The function whose work it is part of, callbacks of array methods and promises included. */
  host?: FunctionNode;
}

export interface Script {
  /** Undefined for EVALSHA and FCALL. */
  source?: Text;
  args: Node[];
}

/** One command, the same record whichever library spelled it. */
export interface Command extends ClientCall, WriteOptions {
  /** The server's name for it, in lowercase. A command that `defineCommand` made is `eval`. */
  name: string;
  traits: CommandTraits;
  /** The arguments after the command's name. */
  args: Node[];
  keys: Key[];
  key?: Key;
  /** What SET and its relatives store. */
  value?: Node;
  script?: Script;
  /** Sent through `call`, `sendCommand` or `exec`, so its arguments are the server's own. */
  isRaw: boolean;
  /** `scanStream`, `scanIterator` and their relatives, which keep the cursor themselves. */
  iterates: boolean;
  batch?: Batch;
}

/** A pipeline or MULTI. */
export interface Batch {
  kind: 'pipeline' | 'multi' | 'unknown';
  /** Undefined when it was opened in another file or handed in. */
  opener?: ClientCall;
  commands: Command[];
  execs: ClientCall[];
}

/** An expression that makes a client: a constructor, `duplicate()`, or a call to a factory in another file. */
export interface Connection {
  node: Invocation;
  client: Client;
  via: 'constructor' | 'duplicate' | 'factory';
}
