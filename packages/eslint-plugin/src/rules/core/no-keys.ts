import { defineRule } from '../rule.js';

export default defineRule({
  name: 'no-keys',
  description: 'Disallow KEYS, which holds up the server while it walks every key',
  severity: 'error',
  preset: 'recommended',
  messages: {
    blocks: 'KEYS walks every key in the database, and every other client waits until it is done. Iterate with SCAN.',
  },
  *check({ operations }) {
    for (const operation of operations) {
      if (operation.name === 'keys' && operation.args.length > 0) yield { subject: operation, messageId: 'blocks' };
    }
  },
});
