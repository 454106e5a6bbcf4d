import { io, nr, testRule, up } from '../rule-tester.js';

const settings = { redis: { channels: { 'orders:*': { durable: true }, 'orders:typing:*': { durable: false } } } };

testRule('no-lossy-publish', {
  valid: [
    io("await redis.publish('orders:paid', id);"),
    ...[
      io("await redis.publish('presence', id);"),
      io('await redis.publish(`orders:typing:${id}`, id);'),
      io('await redis.publish(channel, id);'),
      io("await redis.subscribe('orders:paid');"),
      io("await redis.xadd('orders:paid', '*', 'id', id);"),
      "import { bus } from 'some-bus'; bus.publish('orders:paid', id);",
    ].map((code) => ({ code, settings })),
  ],
  invalid: [
    io("await redis.publish('orders:paid', id);"),
    io("await redis.multi().publish('orders:' + state, id).exec();"),
    io("const emit = (channel) => redis.publish(channel, id); emit('orders:paid');"),
    nr('await redis.sPublish(`orders:${state}`, id);'),
    up("enum Channel { Paid = 'orders:paid' } await redis.publish(Channel.Paid, id);"),
  ].map((code) => ({ code, settings, errors: [{ messageId: 'lossy', line: 2 }] })),
});
