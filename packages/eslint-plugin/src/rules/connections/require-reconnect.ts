import {
  attemptsOf,
  type Client,
  connectionSpecOf,
  type Construction,
  constructionsIn,
  END_EVENT,
  type MethodCall,
  propertyName,
  enclosingFunction,
  hostsOf,
  lacks,
  type Life,
  lifeOfClient,
  listensFor,
  LOCAL_HOST,
  type Model,
  NODE_LISTS,
  retriesOf,
  type Retry,
  testsOf,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { defineRule, type Report } from '../rule.js';

const REPLACES = /= (null|undefined)\b|\bdelete\b|\bexit\(|connect\w*\(|\b(create|init)\w*\(/i;

/** Giving up on other grounds than the count, such as a shutdown or a wrong password, is as it should be. */
function givesUpOnOutage(retry: Retry): boolean {
  const { strategy, givesUp } = retry;
  const isByCount =
    attemptsOf(retry) !== undefined &&
    testsOf(retry)
      .slice(0, 1)
      .every((test) => !strategy.at(test).source.includes('&&'));
  return givesUp && (isByCount || testsOf(retry).length === 0) && !/\bprocess\.(exit|kill)\(/.test(strategy.source);
}

/** Whether the code does more than log when the client has ended, or looks at its state where it makes one. */
function isReplaced({ tree }: Model, { node }: Construction, { calls }: Life): boolean {
  const acts = ({ sent }: MethodCall): boolean => REPLACES.test(sent.args[1]?.definition().source ?? '');
  const asks = tree
    .all('MemberExpression', enclosingFunction(node) ?? node)
    .some((each) => /^(status|isOpen|isReady)$/.test(propertyName(each) ?? ''));
  return asks || calls.some((call) => listensFor([call], END_EVENT) && acts(call));
}

function staysOnReplica(client: Client): boolean {
  const option = connectionSpecOf(client)?.reconnectOnError;
  const isRemote = hostsOf(client).some((host) => !host || !LOCAL_HOST.test(host));
  return !!option && client.topology === 'single' && isRemote && lacks(client, option, ...NODE_LISTS);
}

export default defineRule({
  name: 'require-reconnect',
  description: 'Require a long-lived client to come back after an outage or a failover',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    givesUp:
      'Here `{{option}}` gives up, and nothing makes a new client, so after an outage every command fails until the process restarts. Keep returning a delay, or end the process.',
    readOnly:
      'After a failover this client can stay on the old primary, where every write fails with READONLY. Have `reconnectOnError` return true for that error.',
  },
  /** Related: the client. */
  *check(model, config): Iterable<Report<'givesUp' | 'readOnly'>> {
    const { project } = model;
    for (const made of constructionsIn(model)) {
      const { client } = made;
      const retry = retriesOf(client).find(givesUpOnOutage);
      if (!retry && !(isStrict(config) && staysOnReplica(client))) continue;
      const life = lifeOfClient(project, made);
      if (!life.isLongLived) continue;
      if (!retry) {
        if (life.operations.some(({ traits }) => traits.writes)) yield { subject: made, messageId: 'readOnly' };
      } else if (!isReplaced(model, made, life)) {
        const subject = project.models.has(retry.result.tree.file) ? retry.result : made;
        yield { subject, messageId: 'givesUp', data: { option: retry.option }, related: [made] };
      }
    }
  },
});
