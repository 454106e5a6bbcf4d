import type { CommandTraits, ExpiryUnit } from '../specs/commands.js';
import type { MethodSpec, ObjectKind } from '../specs/library-objects.js';
import type { FunctionNode, Invocation, Node } from '../syntax/ast.js';
import type { Tree } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import type { Identity } from '../values/identity.js';
import type { Text } from '../values/text.js';
import type { Client } from '../values/values.js';

export interface Key extends Text {
  /** A spread or a list, which stands for any number of keys. */
  isList: boolean;
}

/** The TTL that reaches the server. `unknown` is for options that are spread or passed through. */
export type Expiry =
  | { kind: 'none' | 'keep' | 'unknown' }
  | {
      kind: 'set';
      unit: ExpiryUnit;
      amount?: Expression;
      /** It is for some of a hash's fields. */ isForFields?: boolean;
    };

/** SET options that do not do what they say. */
export interface OptionFault {
  /** `foreign` is another library's or version's spelling. */
  kind: 'foreign' | 'malformed';
  /** Whether the library drops the options and sends a plain SET, or the call fails. */
  effect: 'ignored' | 'rejected';
  at: Expression;
}

export interface WriteOptions {
  expiry: Expiry;
  /** `IF` compares the stored value, as IFEQ and DELIFEQ do. */
  condition?: 'NX' | 'XX' | 'GT' | 'LT' | 'IF' | 'unknown';
  /** SET with GET. */
  returnsOld?: boolean;
  /** With a fault, the other fields tell what the author meant. */
  optionFault?: OptionFault;
}

/** Where in a file something is sent. A call of a wrapper is the site of all that the wrapper sends. */
export interface CallSite {
  /** The call in this file. */
  call: Invocation;
  /** Its method's name, where findings start. */
  node: Node;
  /** The function whose work it is part of, callbacks of array methods and promises included. */
  host?: FunctionNode;
  /** `call`, then each call that leads on from it through wrappers and into Lua. Most have only the first. */
  via: [Expression, ...Expression[]];
  /** The last of `via`: the call that names the command. */
  sent: Expression;
}

/** A method call on a client or batch: a command, or `on`, `quit`, `exec` and the like. */
export interface ClientCall extends CallSite {
  /** As it is spelled on the client. */
  method: string;
  receiver: Expression;
  client: Client;
  /** The pipeline or MULTI that it opens, joins or sends. */
  batch?: Batch;
  /** The same call as the wrapper's own file sees it, where the wrapper's parameters are unknown. */
  inner?: ClientCall;
}

export interface Script {
  /** Undefined when it is out of sight, as for most EVALSHA and FCALL. */
  source?: Text;
  args: Expression[];
  /** The Lua as a JavaScript function, which every analysis can read. Undefined when the Lua is unknown. */
  body?: Tree;
}

/** What a command does, whichever library spelled it. */
export interface Command extends WriteOptions {
  /** The server's name for it, in lowercase. A command that `defineCommand` made is `eval`. */
  name: string;
  traits: CommandTraits;
  /** The arguments after the command's name. */
  args: Expression[];
  keys: Key[];
  key?: Key;
  /** What SET and its relatives store. */
  value?: Expression;
  script?: Script;
  /** Sent through `call`, `sendCommand` or `exec`, or from Lua, so its arguments are the server's own. */
  isRaw: boolean;
  /** `scanStream`, `scanIterator` and their relatives, which keep the cursor themselves. */
  iterates: boolean;
  /**
   * Set for a call on a library's object, such as a queue. Its `args` and its reply are then the method's own, and the
   * library serialises `value` and may put a prefix before the keys.
   */
  library?: { name: string; kind: ObjectKind; method: MethodSpec };
}

/** One command at one site, sent by the call itself, by a wrapper that it calls, or by a script that it runs. */
export interface Operation extends ClientCall, Command {
  inner?: Operation;
  /** The EVAL whose Lua sends it. */
  inScript?: Operation;
  /** The same for the operations of one MULTI or one run of a script, between which nothing else runs. */
  atomicIn?: Identity;
}

/** A pipeline or MULTI. */
export interface Batch {
  kind: 'pipeline' | 'multi' | 'unknown';
  /** Undefined when it was handed in. */
  opener?: Expression;
  operations: Operation[];
  execs: ClientCall[];
}

/** An expression that makes a client: a constructor, `duplicate()`, or a call to a factory in another file. */
export interface Connection {
  node: Invocation;
  client: Client;
  madeBy: 'constructor' | 'duplicate' | 'factory';
}

export function isOperation(call: ClientCall): call is Operation {
  return 'traits' in call;
}
