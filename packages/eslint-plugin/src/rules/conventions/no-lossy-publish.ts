import { mostSpecific } from '@redislint/analysis';
import { defineRule } from '../../model/old-rule.js';

export default defineRule({
  name: 'no-lossy-publish',
  description: 'Disallow PUBLISH on channels whose messages must not be lost',
  severity: 'error',
  preset: 'strict',
  messages: {
    lossy:
      '`{{channel}}` is declared durable, but {{command}} keeps nothing: a subscriber that is restarting or reconnecting never gets the message. Add it to a stream, and read that with a consumer group.',
  },
  *check(model) {
    const { channels } = model.config;
    if (!channels) return;
    for (const command of model.commands) {
      const [name] = command.args;
      if (!name || !/^s?publish$/.test(command.name)) continue;
      const channel = model.values.text(name).pattern;
      const pattern = mostSpecific(Object.keys(channels), [channel]);
      if (pattern === undefined || !channels[pattern]?.durable) continue;
      yield { subject: command, messageId: 'lossy', data: { channel, command: command.name.toUpperCase() } };
    }
  },
});
