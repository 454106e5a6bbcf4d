import {
  ancestors,
  callTaking,
  conditionsOf,
  isFunction,
  lastName,
  memoize,
  type Node,
  outcomeOf,
} from '@redislint/analysis';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

const TEST_HOOK = /^((before|after)(Each|All)?|it|test|describe)$/;
const TOOL_FILE = /(^|[\\/])((scripts?|seeds?|benchmarks?)[\\/][^\\/]+|(seed|(jest|vitest)[.-]\w+)\.\w+)$/;
const TEST_PACKAGE = /^(vitest|node:test|bun:test|@jest\/|@playwright\/test|@?testcontainers)/;
const STAGE = /^_*(?:is_?)?(?:(prod|production)|dev|development|test|testing|local)(?:_?env|_?mode)?_*$/i;
const IN_SCRIPT = /redis\.p?call\(\s*['"](flushall|flushdb)['"]/i;

/** What a test of the environment gives in production. */
function inProduction(model: Model, condition: Node): boolean | undefined {
  return outcomeOf(condition, (test) => {
    const isEquality = test.type === 'BinaryExpression' && /^[!=]=/.test(test.operator);
    const name = isEquality ? (model.values.word(test.right) ?? model.values.word(test.left)) : lastName(test);
    const stage = STAGE.exec(name ?? '');
    if (stage) return !!stage[1] !== (isEquality && test.operator.startsWith('!'));
    const definition = model.tree.definitionOf(test);
    return definition.range[1] <= test.range[0] ? inProduction(model, definition) : undefined;
  });
}

const isTooling = memoize(({ tree }: Model): boolean => {
  return (
    TOOL_FILE.test(tree.file) || tree.all('ImportDeclaration').some(({ source }) => TEST_PACKAGE.test(source.value))
  );
});

function cannotRunInProduction(model: Model, { call }: Command): boolean {
  const isInTest = ancestors(call).some(
    (node) => isFunction(node) && TEST_HOOK.test(lastName(callTaking(node) ?? node) ?? ''),
  );
  return (
    isInTest || conditionsOf(call, model.tree.program).some(({ test, holds }) => inProduction(model, test) === !holds)
  );
}

export default defineRule({
  name: 'no-flush',
  description: 'Disallow FLUSHALL and FLUSHDB, which delete the keys of everyone who uses the server',
  severity: 'error',
  preset: 'recommended',
  messages: {
    flushes:
      "{{command}} deletes every key {{where}}, with the sessions, queues and locks of everything else that uses it. SCAN for this code's own prefix and UNLINK those keys.",
  },
  *check(model) {
    for (const command of model.commands) {
      const name = IN_SCRIPT.exec(command.script?.source?.pattern ?? '')?.[1]?.toLowerCase() ?? command.name;
      if (name !== 'flushall' && name !== 'flushdb') continue;
      if (isTooling(model) || cannotRunInProduction(model, command)) continue;
      const where = name === 'flushall' ? 'on the server' : 'in the database';
      yield { subject: command, messageId: 'flushes', data: { command: name.toUpperCase(), where } };
    }
  },
});
