import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type ClientName, type Exercise, observe, outcome, pathIn, rewriteChecked } from '../support/index.js';

const SEED = Number(process.env.SEED ?? 20_260_114);
const RUNS = Number(process.env.RUNS ?? 30);

/** For each type of key: the writes that make it, then other commands on it. `K` stands for the key. */
const COMMANDS = {
  ioredis: {
    text: [
      ["set(K, 'a')", "set(K, 'b', 'NX')", "setnx(K, 'c')", "getset(K, 'd')"],
      ['get(K)', "set(K, 'e', 'XX')"],
    ],
    count: [['incr(K)', 'incrby(K, 2)', 'decr(K)'], ['get(K)']],
    list: [
      ["lpush(K, 'a')", "rpush(K, 'b', 'c')"],
      ['ltrim(K, 0, 1)', 'llen(K)', 'lpop(K)'],
    ],
    set: [
      ["sadd(K, 'a')", "sadd(K, 'a', 'b')"],
      ["srem(K, 'a')", 'scard(K)'],
    ],
    hash: [["hset(K, 'a', '1')", "hincrby(K, 'b', 1)", "hsetnx(K, 'a', '2')"], ["hdel(K, 'a')"]],
  },
  redis: {
    text: [
      ["set(K, 'a')", "set(K, 'b', { NX: true })", "setNX(K, 'c')"],
      ['get(K)', "set(K, 'e', { XX: true })"],
    ],
    count: [['incr(K)', 'incrBy(K, 2)', 'decr(K)'], ['get(K)']],
    list: [
      ["lPush(K, 'a')", "rPush(K, ['b', 'c'])"],
      ['lTrim(K, 0, 1)', 'lLen(K)', 'lPop(K)'],
    ],
    set: [
      ["sAdd(K, 'a')", "sAdd(K, ['a', 'b'])"],
      ["sRem(K, 'a')", 'sCard(K)'],
    ],
    hash: [["hSet(K, 'a', '1')", "hIncrBy(K, 'b', 1)", "hSetNX(K, 'a', '2')"], ["hDel(K, 'a')"]],
  },
};
const TYPES = Object.keys(COMMANDS.ioredis);

const HEADERS = {
  ioredis: "import Redis from 'ioredis';\nconst redis = new Redis();",
  redis: "import { createClient } from 'redis';\nconst redis = createClient();\nawait redis.connect();",
};

/** A write, something or nothing, and its EXPIRE, each in any of the shapes that code gives them. */
function sequence(library: keyof typeof COMMANDS) {
  return fc.constantFrom(...TYPES).chain((type) => {
    const [writes, others] = COMMANDS[library][type as 'text'];
    const send = (calls: string[]) =>
      fc.constantFrom(...calls).map((call) => `await redis.${call.replace('K', `'${type}:' + id`)}`);
    const shaped = (shapes: string[], ...parts: fc.Arbitrary<string>[]) =>
      fc
        .tuple(fc.constantFrom(...shapes), ...parts)
        .map(([shape, ...texts]) => shape.replace(/\$(\d)/g, (_, n) => texts[n - 1]));
    const other = send([...others, 'del(K)', 'exists(K)', 'persist(K)']);

    const write = shaped(
      [
        'const reply = $1;',
        'const reply = $1;',
        'const reply = $1;',
        'let reply;\nreply = $1;',
        'const reply = 1;\n$1;',
        'const reply = $1;\n\n$2;',
        'const reply = $1;\n$3;',
        'let reply;\nif (flag) {\nreply = $1;\n} else {\nreply = $2;\n}',
        'let reply;\nif (flag) reply = $1;\nelse $3;',
        'const reply = flag && $1;',
        'const reply = flag ? $1 : $2;',
        'const reply = 0;\nif ($1) out.push(true);',
        'let reply;\nfor (const each of items) reply = $1;',
        'let reply;\nfor (const each of items) {\nreply = $1;\nif (flag) break;\n}',
        'let reply;\nif (flag) {\nreply = $1;\nif (n) return out;\n}',
        'const reply = await Promise.all(items.map(async () => $1));',
        'const pending = items.map(async () => $1);\nconst reply = await Promise.all(pending);',
      ],
      send(writes),
      send(writes),
      other,
    );
    const between = fc.oneof(
      { weight: 2, arbitrary: fc.constant('') },
      shaped(
        [
          '$1;',
          'out.push($1);',
          'out.push(reply);',
          'out.push(Math.sign($2));',
          'n = n + 60;',
          "id = id + '';",
          'flag = !flag;',
          'if (flag) return out;',
          'if (!reply) return out;',
          'if (reply > 1) return out;',
          "await redis.set('text:' + id, 'f');",
          'await pause();',
        ],
        other,
        send(['ttl(K)']),
      ),
    );
    const expire = shaped(
      [
        '$1;',
        '$1;',
        '$1;',
        'out.push($1);',
        'const isSet = $1;\nout.push(isSet);',
        'if (reply === 1) {\nconst half = n / 2;\n$3;\n}',
        'if (reply === 1) $1;\nelse if (flag) out.push(2);',
        'if (flag) $1;',
        'if (n > 0) {\n$1;\nout.push(n);\n}',
        'if (reply) $1;',
        'if (reply === 1) {\n$1;\n} else {\nout.push(0);\n}',
        "if (reply === 'OK') $1;",
        'if (reply !== 1) out.push(1);\nelse $1;',
        'if (2 >= reply) $1;',
        'if (!reply) $1;',
        'reply == 1 && ($1);',
        'if (flag) $1;\nelse $2;',
      ],
      ...[0, 1].map(() =>
        send([
          'expire(K, 300)',
          'expire(K, 900)',
          'expire(K, n)',
          'expire(K, twice)',
          "expire(K, 900, 'NX')",
          "expire(K, n, 'XX')",
        ]),
      ),
      send(['expire(K, half * 2)']),
    );
    const usesReply = fc.constantFrom('', 'out.push(reply);', 'out.push(reply === 1);', 'out.push(!reply);');
    return fc
      .tuple(write, between, expire, usesReply, fc.constantFrom('\n', '\n\n', ' // Why.\n'))
      .map(([first, second, third, last, gap]) => {
        return ['{', first, second, third.includes('twice') ? 'const twice = n * 2;' : '', third, last, '}']
          .filter(Boolean)
          .join(gap);
      });
  });
}

/** Each call has keys of its own: new ones, ones with no TTL, or ones with a short TTL. */
const exercise: Exercise = async ({ run }, redis) => {
  const calls = [60, 0, -1].flatMap((n) =>
    [true, false].flatMap((flag) => ['new', 'lasting', 'expiring'].map((state) => ({ n, flag, state }))),
  );
  return Promise.all(
    calls.map(async ({ n, flag, state }, index) => {
      const id = String(index);
      const seed = redis.pipeline();
      if (state !== 'new')
        seed
          .set(`text:${id}`, 'z')
          .incr(`count:${id}`)
          .rpush(`list:${id}`, 'z')
          .sadd(`set:${id}`, 'a')
          .hset(`hash:${id}`, 'a', 'z');
      if (state === 'expiring') for (const type of TYPES) seed.expire(`${type}:${id}`, 20);
      await seed.exec();
      return [await outcome(run(id, n, flag, n === 0 ? [] : [1, 2])), await outcome(run(id, n, !flag, [1]))];
    }),
  );
};

test.for(['ioredis', 'redis', 'redis4'] satisfies ClientName[])(
  'generated sequences behave alike with %s',
  async (client) => {
    const library = client === 'ioredis' ? client : 'redis';
    const property = fc.asyncProperty(fc.array(sequence(library), { minLength: 1, maxLength: 2 }), async (blocks) => {
      const text = `${HEADERS[library]}
const pause = () => new Promise((resolve) => setImmediate(resolve));
export async function run(id, n, flag, items) {
const out = [];
${blocks.join('\n')}
return out;
}
`;
      const result = rewriteChecked(text, pathIn(client, 'module.js'), { rules: ['atomic-expire'] });
      fc.pre(result.text !== text);
      expect(await observe(result.text, client, exercise), result.text).toEqual(await observe(text, client, exercise));
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, maxSkipsPerRun: 10 });
  },
);
