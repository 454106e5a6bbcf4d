import type { Command, Model } from '@redislint/eslint-plugin/internal';
import { decline } from '../engine/codemod.js';
import { isPure } from './effects.js';

/** Whether a command is skipped when its client is missing, as in `redis?.get(key)`. */
export function isOptional({ tree }: Model, { call }: Command): boolean {
  return call.optional || tree.all('MemberExpression', call.callee).some(({ optional }) => optional);
}

/** Code to take a command's place, made to give `undefined` without a client if the command did. */
export function unlessMissing(model: Model, command: Command, code: string): string {
  if (!isOptional(model, command)) return code;
  const { call, receiver } = command;
  const client = model.tree.textOf(receiver);
  const isSimple = call.parent.type === 'ChainExpression' && !call.optional && !client.includes('?');
  if (!isSimple || !isPure(model, receiver)) decline('it is in the middle of an optional chain');
  const choice = `${client} ? ${code} : undefined`;
  return /Statement$|Declarator$/.test(call.parent.parent?.type ?? '') ? choice : `(${choice})`;
}
