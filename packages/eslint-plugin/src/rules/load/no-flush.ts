import {
  ancestors,
  callTaking,
  conditionsOf,
  type Expression,
  hasWord,
  isFunction,
  lastName,
  memoize,
  nameOf,
  type Operation,
  outcomeOf,
  type Project,
  STAGE,
  TEST_HOOK,
  TEST_PACKAGE,
  TEST_WORD,
  type Tree,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';

/** What a test of the environment gives in production. */
function inProduction(condition: Expression, depth = 0): boolean | undefined {
  return outcomeOf(condition.node, (test) => {
    const isEquality = test.type === 'BinaryExpression' && /^[!=]=/.test(test.operator);
    const name = isEquality ? (condition.at(test.right).word() ?? condition.at(test.left).word()) : lastName(test);
    const stage = STAGE.exec(name ?? '');
    if (stage) return !!stage[1] !== (isEquality && test.operator.startsWith('!'));
    const definition = condition.at(test).definition();
    return definition.node !== test && depth < 3 ? inProduction(definition, depth + 1) : undefined;
  });
}

const isForTests = memoize((tree: Tree): boolean =>
  tree.all('ImportDeclaration').some(({ source }) => TEST_PACKAGE.test(source.value)),
);

/** Whether a test's hook or a test of the environment keeps an operation from running, there or at each call of its wrapper. */
function cannotRunInProduction(project: Project, operation: Operation): boolean {
  const {
    call,
    via: [site],
  } = operation;
  const isInTest = ancestors(call).some(
    (node) => isFunction(node) && TEST_HOOK.test(lastName(callTaking(node) ?? node) ?? ''),
  );
  if (
    isInTest ||
    conditionsOf(call, site.tree.program).some(({ test, holds }) => inProduction(site.at(test)) === !holds)
  )
    return true;
  const outers = project.outersOf(operation);
  return outers.length > 0 && outers.every((outer) => cannotRunInProduction(project, outer));
}

export default defineRule({
  name: 'no-flush',
  description: 'Disallow FLUSHALL, FLUSHDB and SHUTDOWN, which hit everyone who uses the server',
  severity: 'error',
  preset: 'recommended',
  messages: {
    flushes:
      "{{command}} deletes every key {{where}}, with the sessions, queues and locks of everything else that uses it. SCAN for this code's own prefix and UNLINK those keys.",
    shutsDown:
      'SHUTDOWN stops the Redis server itself, for everyone who uses it. To end this connection, call `quit()` or `close()`.',
  },
  *check({ operations, project, tree }): Iterable<Report<'flushes' | 'shutsDown'>> {
    for (const operation of operations) {
      const { name, inner, client } = operation;
      // A service of the project that is only named like a client often has a `shutdown` of its own.
      const isShutdown = name === 'shutdown' && !!client.library;
      if (inner || (!isShutdown && name !== 'flushall' && name !== 'flushdb')) continue;
      if (isForTests(tree) || cannotRunInProduction(project, operation)) continue;
      const data = { command: name.toUpperCase(), where: name === 'flushall' ? 'on the server' : 'in the database' };
      const mitigation = hasWord([nameOf(operation.host)], TEST_WORD) ? 'its function is named for tests' : undefined;
      yield { subject: operation, mitigation, messageId: isShutdown ? 'shutsDown' : 'flushes', data };
    }
  },
});
