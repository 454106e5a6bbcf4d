import { mostSpecific } from '@redislint/analysis';
import { defineRule } from '../rule.js';

export default defineRule({
  name: 'no-lossy-publish',
  description: 'Disallow PUBLISH on channels whose messages must not be lost',
  severity: 'error',
  preset: 'strict',
  messages: {
    lossy:
      '`{{channel}}` is declared durable, but {{command}} keeps nothing: a subscriber that is restarting or reconnecting never gets the message. Add it to a stream, and read that with a consumer group.',
  },
  *check(model, { channels }) {
    if (!channels) return;
    for (const operation of model.operations) {
      const channel = /^s?publish$/.test(operation.name) && operation.args[0]?.text();
      const pattern = channel ? mostSpecific(Object.keys(channels), [channel.pattern]) : undefined;
      if (!channel || pattern === undefined || !channels[pattern]?.durable) continue;
      yield { subject: operation, messageId: 'lossy', data: { channel, command: operation.name.toUpperCase() } };
    }
  },
});
