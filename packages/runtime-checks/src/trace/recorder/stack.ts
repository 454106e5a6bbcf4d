import { hash } from 'node:crypto';
import path from 'node:path';
import { isDependency, type Site, type Stack } from '../site.js';
import { type Mapper, mapperFor, pathOf } from './source-maps.js';

/** A function on the current stack. Only the frames below it are read. */
export type Boundary = (...args: never[]) => unknown;

interface Script {
  file: string;
  owner: 'program' | 'dependency' | 'client' | 'node';
  map?: Mapper;
  sites: Map<number, Site>;
}

const DEEP = 40;
const SHALLOW = 10;
const CLIENT = /node_modules[\\/](io(redis|valkey)[^\\/]*[\\/]built|@redis[\\/]client)[\\/]/;
const FAN_OUT = /^(map|flatMap|forEach|from|all|allSettled)$/;
const NOWHERE: Site = { id: '', file: '(unknown)', line: 1, column: 1, script: '', scope: '' };

const asFrames = (_: Error, frames: NodeJS.CallSite[]): NodeJS.CallSite[] => frames;

function capture(boundary: Boundary | undefined, limit: number): NodeJS.CallSite[] {
  const { stackTraceLimit, prepareStackTrace } = Error;
  const holder = {} as { stack: NodeJS.CallSite[] };
  Error.stackTraceLimit = limit;
  Error.prepareStackTrace = asFrames;
  Error.captureStackTrace(holder, boundary);
  const frames = holder.stack;
  Error.stackTraceLimit = stackTraceLimit;
  Error.prepareStackTrace = prepareStackTrace;
  return frames;
}

const ownFolder = path.dirname(pathOf(capture(undefined, 1)[0]?.getFileName() ?? '')) + path.sep;
const scripts = new Map<string, Script>();

function ownerOf(file: string): Script['owner'] {
  if (file === '' || file.startsWith('node:') || file.startsWith(ownFolder)) return 'node';
  if (!isDependency(file)) return 'program';
  return CLIENT.test(file) ? 'client' : 'dependency';
}

function scriptOf(frame: NodeJS.CallSite): Script {
  const name = frame.getFileName() ?? '';
  let script = scripts.get(name);
  if (!script) {
    const file = pathOf(name);
    scripts.set(name, (script = { file, owner: ownerOf(file), sites: new Map() }));
  }
  return script;
}

function siteOf(frame: NodeJS.CallSite, script = scriptOf(frame)): Site {
  const position = frame.getPosition();
  let site = script.sites.get(position);
  if (!site) {
    script.map ??= mapperFor(script.file, frame.getScriptHash());
    const { file, line, column } = script.map(frame.getLineNumber() ?? 1, frame.getColumnNumber() ?? 1);
    const id = hash('sha1', `${file}:${line}:${column}`, 'base64url').slice(0, 8);
    const scope = `${script.file}:${frame.getEnclosingLineNumber()}:${frame.getEnclosingColumnNumber()}`;
    script.sites.set(position, (site = { id, file, line, column, script: script.file, scope }));
  }
  return site;
}

/** The site of a frame of the program's own. A source map may show that bundled code is a dependency's. */
function programSite(frame: NodeJS.CallSite): Site | undefined {
  const script = scriptOf(frame);
  if (script.owner !== 'program') return undefined;
  const site = siteOf(frame, script);
  return site.file !== script.file && isDependency(site.file) ? undefined : site;
}

/** Where a dependency acts on its own, as a queue's worker does, its line is the nearest there is. */
function dependencySite(frames: NodeJS.CallSite[]): Site {
  const frame = frames.find((each) => /program|dependency/.test(scriptOf(each).owner));
  return frame ? siteOf(frame) : NOWHERE;
}

/** Finds the program's line below a hook. Each frame costs time, so it learns how many this hook needs. */
export class Locator {
  private depth = 1;

  constructor(readonly boundary: Boundary) {}

  locate(): Site {
    for (const frame of capture(this.boundary, this.depth)) {
      const site = programSite(frame);
      if (site) return site;
    }
    const frames = capture(this.boundary, DEEP);
    for (const [index, frame] of frames.entries()) {
      const site = programSite(frame);
      if (!site) continue;
      if (index < SHALLOW) this.depth = index + 1;
      return site;
    }
    return dependencySite(frames);
  }
}

function toStack(frames: NodeJS.CallSite[]): Stack {
  const stack: Stack = [];
  for (const frame of frames) {
    const site = programSite(frame);
    if (site) stack.push(site);
    else if (stack.at(-1) && !frame.getFileName() && FAN_OUT.test(frame.getFunctionName() ?? '')) stack.push(null);
  }
  return stack;
}

export function stackBelow(boundary: Boundary): Stack {
  return toStack(capture(boundary, DEEP));
}

/** The place that is opening a connection. */
export interface Opener {
  stack: Stack;
  /** A pool grows by design, one connection after another from the same line. */
  pooled: boolean;
}

export function openerBelow(boundary: Boundary): Opener {
  const frames = capture(boundary, DEEP);
  const stack = toStack(frames);
  const isPool = (frame: NodeJS.CallSite): boolean =>
    /pool/i.test(`${frame.getTypeName()} ${frame.getFunctionName()}`) || /generic-pool|tarn/.test(scriptOf(frame).file);
  return { stack: stack.length > 0 ? stack : [dependencySite(frames)], pooled: frames.slice(0, 4).some(isPool) };
}

export function callerFiles(boundary: Boundary): string[] {
  return capture(boundary, SHALLOW).map((frame) => scriptOf(frame).file);
}

/** Whether a client library is opening a socket, perhaps through the wrappers of a monitoring agent. */
export function isClientConnecting(boundary: Boundary): boolean {
  const callers = capture(boundary, SHALLOW).map(scriptOf);
  const caller = callers.find(({ owner }) => owner === 'client' || owner === 'program');
  return caller?.owner === 'client' && /[\\/](connectors[\\/]|socket\.js$)/.test(caller.file);
}

/** The files of a client library that lie between a hook and whoever called the library. */
export function clientFilesBelow(boundary: Boundary): string[] {
  const callers = capture(boundary, SHALLOW).map(scriptOf);
  const end = callers.findIndex(({ owner }) => owner !== 'client');
  return callers.slice(0, end === -1 ? undefined : end).map(({ file }) => file);
}
