import { hash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { commandTraits, keyPositions, mostSpecific } from '@redislint/analysis';
import calculateSlot from 'cluster-key-slot';
import { type KeyEvidence, keyLiteralsIn, KeyPatterns } from '../../key-pattern.js';
import { type Argument, type Client, type Command, isError } from '../recorder/recorder.js';
import type { Opener } from '../recorder/stack.js';
import type { Site, Stack } from '../site.js';
import { changeBy } from './changes.js';
import { now } from './clock.js';
import {
  type CommandEvent,
  type ConnectionEvent,
  type KeyUse,
  LARGE_BYTES,
  LARGE_ITEMS,
  LOOP_LENGTH,
  type SiteEvent,
  UNANSWERED,
  type UnrecordedEvent,
} from './events.js';
import { Firsts } from './firsts.js';
import { changeByScript, learnScript } from './scripts.js';
import { largeValue, measure } from './sizes.js';

const LOCK = /(?:^|[^a-zA-Z])(?:(?:red)?lock|mutex|lease|LOCK|MUTEX)s?(?![a-z])|Lock(?![a-z])|Mutex/;
const NO_LOCK = /cache|dedup|seen|idempoten|once|nonce|throttle|debounce|cooldown/i;
/** Enough of a hash to tell keyspaces, and the keys in one, apart. */
const KEYSPACE_ID_LENGTH = 4;
const KEY_ID_LENGTH = 10;

// A test may mock this later.
const { readFileSync } = fs;

function keysOf({ name, args }: Command): Argument[] {
  // SORT's BY and GET take patterns.
  if (name.startsWith('sort')) return args.slice(0, 1);
  return keyPositions(name, args as Argument[]).map((position) => args[position] ?? '');
}

function spansSlots(keys: Argument[]): boolean {
  const [first] = keys;
  if (first === undefined || keys.length === 1) return false;
  const slot = calculateSlot(first);
  return keys.some((key) => calculateSlot(key) !== slot);
}

/** A server's error starts with a code in capitals. The rest of it may quote a value. */
function codeOf({ message }: Error): string {
  return /\bWRONGTYPE\b/.test(message) ? 'WRONGTYPE' : (/^[A-Z]{3,16}(?= )/.exec(message)?.[0] ?? UNANSWERED);
}

function sourceOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    // A source map may name a file that is not here.
    return '';
  }
}

/** Reduces commands to events, which may leave the process. */
export class Describer {
  private readonly thread = randomBytes(4).toString('base64url');
  private readonly announced = new WeakSet<Site>();
  private readonly firsts = new Firsts();
  /** By the file that sends the command. It may be a test, a dependency or outside the project, and has keys too. */
  private readonly patterns = new Map<string, KeyPatterns>();

  constructor(
    private readonly keys: KeyEvidence,
    private readonly announce: (event: SiteEvent) => void,
  ) {}

  unrecorded(site: Site | undefined, wasCut: boolean): UnrecordedEvent {
    return { kind: 'unrecorded', site: site?.id === '' ? undefined : site && this.siteId(site), wasCut };
  }

  connection({ id }: Client, { stack, pooled }: Opener, generation: number): ConnectionEvent {
    const client = `${this.thread}.${id}`;
    return { kind: 'connection', client, time: now(), stack: this.stackIds(stack), pooled, generation };
  }

  command(command: Command, reply: unknown): CommandEvent {
    const { name, args, call, members } = command;
    const keys = keysOf(command);
    const error = isError(reply) ? codeOf(reply) : undefined;
    const event: CommandEvent = {
      kind: 'command',
      // A raw command's name is the program's text, and could be anything.
      name: /^[a-z][\w.]{0,31}$/.test(name) ? name : 'unknown',
      site: this.siteId(call.site),
      client: `${this.thread}.${command.client.id}`,
      time: now(),
      keys: error ? this.uses(command, keys.slice(0, 1), undefined) : this.uses(command, keys, reply),
    };
    this.firsts.mark(event, command);
    if (call.stack)
      event.detail = {
        stack: this.stackIds(call.stack),
        roundTrip: command.roundTrip,
        inTransaction: command.inTransaction,
      };
    if (error) event.error = error;
    if (spansSlots(keys) || (members && transactionSpansSlots(members))) event.crossSlot = true;
    const valueBytes = largeValue(args);
    if (valueBytes) event.valueBytes = valueBytes;
    if (error) return event;

    if (name === 'flushall' || name === 'flushdb') event.flushed = name === 'flushall' ? 'all' : keyspaceId(command);
    if (name === 'script' && /^load$/i.test(String(args[0]))) learnScript(String(args[1]));
    if (!members) {
      const { bytes, items } = measure(reply);
      if (bytes > LARGE_BYTES) event.replyBytes = bytes;
      // A batch gets as many items as it asks for.
      if (items > LARGE_ITEMS && items > args.length) event.replyItems = items;
    }
    if (call.repeat) this.addRepeat(event, command, keys);
    return event;
  }

  patternsOf(command: Command): string[] {
    return this.uses(command, keysOf(command), undefined).map(({ pattern }) => pattern);
  }

  /** With no reply, only the patterns. */
  private uses(command: Command, keys: Argument[], reply: unknown): KeyUse[] {
    const { name, args } = command;
    const { runsScript } = commandTraits(name);
    const uses: KeyUse[] = [];
    keys.forEach((key, index) => {
      const pattern = this.pattern(String(key), command);
      let change;
      if (reply !== undefined)
        change = runsScript ? changeByScript(args, reply, index) : changeBy(name, args, reply, index);
      if (change) {
        const id = keyspaceId(command) + hash('sha1', key, 'base64url').slice(0, KEY_ID_LENGTH);
        uses.push({ pattern, id, ...change, role: change.claimed ? roleOf(String(key)) : undefined });
      } else if (uses.at(-1)?.pattern !== pattern) uses.push({ pattern });
    });
    return uses;
  }

  /** A configured pattern may be written without the client's prefix. */
  pattern(key: string, { client: { keyPrefix }, call: { site, stack } }: Command): string {
    const { configured, written } = this.keys;
    // Whole stacks serve to compare two versions of the code, which may send one key from different files.
    const file = stack ? '' : site.file;
    let patterns = this.patterns.get(file);
    if (!patterns) {
      patterns = new KeyPatterns({ configured, written: [...written, ...keyLiteralsIn(sourceOf(file))] });
      this.patterns.set(file, patterns);
    }
    const bare = keyPrefix && key.startsWith(keyPrefix) ? key.slice(keyPrefix.length) : undefined;
    if (bare === undefined) return patterns.of(key);
    return patterns.of(mostSpecific(configured, [key, bare]) === mostSpecific(configured, [key]) ? key : bare);
  }

  private addRepeat(event: CommandEvent, { name, args, client, call: { repeat } }: Command, keys: Argument[]): void {
    const { scans, blocks, pops, runsScript } = commandTraits(name);
    if (!repeat || scans || blocks || pops) return;
    const key = String(keys[0]);
    const sameKey = key === repeat.lastKey;
    const sameClient = client.id === repeat.lastClient;
    repeat.lastKey = key;
    repeat.lastClient = client.id;
    // Several keys are a batch already. On one key, these page through it, fill it in chunks or retry a claim.
    const isBatch = keys.length > 1 && !runsScript;
    const isPaging = /range/.test(name) || args.length > 8 || event.keys[0]?.effect === 'refused';
    if (repeat.length < LOOP_LENGTH || !sameClient || isBatch || (sameKey && isPaging)) return;
    event.repeat = { stack: this.stackIds(repeat.stack), length: repeat.length, unbroken: repeat.unbroken, sameKey };
  }

  private stackIds(stack: Stack): Stack<string> {
    return stack.map((site) => site && this.siteId(site));
  }

  private siteId(site: Site): string {
    if (!this.announced.has(site)) {
      this.announced.add(site);
      this.announce({ kind: 'site', ...site });
    }
    return site.id;
  }
}

let lastKeyspace = { name: '', id: '' };

/** The start of the id of every key in the command's server and database. */
function keyspaceId({ keyspace: name }: Command): string {
  if (name !== lastKeyspace.name)
    lastKeyspace = { name, id: hash('sha1', name, 'base64url').slice(0, KEYSPACE_ID_LENGTH) };
  return lastKeyspace.id;
}

function roleOf(key: string): KeyUse['role'] {
  if (LOCK.test(key)) return 'lock';
  return NO_LOCK.test(key) ? 'other' : undefined;
}

/** A command that spans slots by itself has its own finding. */
function transactionSpansSlots(members: Command[]): boolean {
  const keys = members.map(keysOf);
  return !keys.some(spansSlots) && spansSlots(keys.flatMap((each) => each.slice(0, 1)));
}
