import { io, testRule, up } from '../rule-tester.js';

const LOOK = 'const hit = await redis.get(key); if (hit) return JSON.parse(hit);';
const STORE = 'await redis.setex(key, 9, JSON.stringify(value));';
const fn = (body: string) => `export async function find(id) { const key = \`a:\${id}\`; ${body} }`;
const loaded = (rest: string, look = LOOK) => fn(`${look} const value = await load(id); ${rest}`);
const helper = (look: string, stored = 'value') =>
  `async function read(key) { const text = await redis.get(key); return text === null ? null : JSON.parse(text); }
  export async function cached<T>(key: string, load: () => Promise<T>) { ${look}
    const value = await load(); await redis.setex(key, 9, JSON.stringify(${stored})); return value; }`;
const raw = (load: string, hit = 'hit', get = 'get') =>
  io(
    fn(
      `const hit = await redis.${get}(key); if (hit !== null) return ${hit}; const value = await ${load}; await redis.setex(key, 9, value); return value;`,
    ),
  );
const answered = (body: string) =>
  io(loaded(`${STORE} return res.json(${body});`, LOOK.replace('JSON.parse(hit)', 'res.json($&)')));
const counted = (load: string) =>
  up(
    fn(
      `const hit = await redis.get(key); if (hit) return hit; const value = await ${load}; await redis.set(key, value, { ex: 9 }); return value;`,
    ),
  );
const DECLARES_DATE = io(
  `interface Row { at: Date } ${loaded(`${STORE} return value;`, LOOK.replace('(hit);', '(hit) as Row[];'))}`,
);
const USES_DATE = 'export async function age(id) { const { joinedAt } = await find(id); return joinedAt.getTime(); }';
const finds = (name: string, messageId: string, code: string) => ({ name, code, errors: [{ messageId }] });
const suggests = (name: string, messageId: string, code: string, before: string, after: string) => ({
  name,
  code,
  errors: [{ messageId, suggestions: [{ messageId: 'suggestion', output: code.replace(before, after) }] }],
});

testRule('consistent-cache-value', {
  valid: [
    {
      name: "a hit's own function unwraps the entry",
      code: answered('value')
        .replace('stringify(value)', 'stringify({ version: 1, value })')
        .replace('JSON.parse(hit)', 'deserialize(hit)'),
    },
    {
      name: 'a boolean is taken from the record that is stored',
      code: counted('account(id)')
        .replace('find(id)', 'find(id): Promise<boolean>')
        .replace(/return (hit|value);/g, 'return $1.active;'),
    },
    {
      name: "a model's plain form is what the response has",
      code: answered('value').replace('stringify(value)', 'stringify(value.get({ plain: true }))'),
    },
    { name: 'bytes that are stored as text', code: raw("Buffer.from(id).toString('base64')") },
    {
      name: 'only a truthy count is stored',
      code: counted('db.note.count()').replace('await redis.set', 'if (value) await redis.set'),
    },
    { name: 'a count is converted', code: raw('db.note.count()', 'Number(hit)') },
    { name: 'bytes are read as bytes', code: raw('image.toBuffer()', 'hit', 'getBuffer') },
    { name: 'a load that may be text', code: raw('render(id)') },
    { name: 'both responses have the entry', code: answered('value') },
    {
      name: 'a constructor revives the hit',
      code: io(
        loaded(
          'await redis.setex(key, 9, value.getTime()); return value;',
          LOOK.replace('JSON.parse(hit)', 'new Date(Number(hit))'),
        ),
      ),
    },
    {
      name: 'a schema revives the hit',
      code: io(
        loaded(`${STORE} return value;`, LOOK.replace('JSON.parse(hit)', 'schema.parse(JSON.parse(hit))')) + USES_DATE,
      ),
    },
    { name: 'a date that only a type shows is for strict', code: DECLARES_DATE },
    { name: 'a hit is what a miss stored', code: io(loaded(`${STORE} return value;`)) },
    { name: 'JSON text is never empty', code: io(helper(LOOK)) },
    {
      name: 'a parsed value is compared with null',
      code: io(helper('const hit = await read(key); if (hit !== null) return hit;')),
    },
    {
      name: 'an envelope is never falsy',
      code: io(helper('const hit = await read(key); if (hit) return hit.value;', '{ value }')),
    },
    { name: 'a record is never falsy', code: counted('db.user.findFirst({ where: { id } })') },
    {
      name: 'both comparisons must hold',
      code: io(loaded(`if (value !== null && value !== undefined) ${STORE} return value;`)),
    },
    {
      name: 'both paths format the value',
      code: io(loaded(`${STORE} return view(value);`, LOOK.replace('JSON.parse(hit)', 'view(JSON.parse(hit))'))),
    },
    { name: 'a miss only adds a marker', code: io(loaded(`${STORE} return { ...value, isFresh: true };`)) },
    {
      name: 'a number goes through text',
      code: io(
        loaded('await redis.setex(key, 9, value.toString()); return value;', LOOK.replace('JSON.parse', 'Number')),
      ),
    },
    {
      name: 'the client parses the text',
      code: up(loaded(`${STORE} return value;`, LOOK.replace('JSON.parse(hit)', 'hit'))),
    },
    {
      name: 'a reviver makes the dates',
      code: io(loaded(`${STORE} return value;`, LOOK.replace('(hit);', '(hit, revive);')) + USES_DATE),
    },
    {
      name: 'the caller makes the date itself',
      code: io(loaded(`${STORE} return value;`) + USES_DATE.replace('joinedAt.get', 'new Date(joinedAt).get')),
    },
  ],
  invalid: [
    {
      name: 'a helper for any value neither serves nor stores a falsy one',
      code: io(
        helper('const hit = await read(key); if (hit) return hit;').replace(
          'await redis.setex',
          'if (value) await redis.setex',
        ),
      ),
      errors: [{ messageId: 'falsy', suggestions: 1 }],
    },
    { name: 'a count comes back as text', code: raw('db.note.count()'), errors: [{ messageId: 'asText' }] },
    { name: 'bytes come back as text', code: raw('image.toBuffer()'), errors: [{ messageId: 'asText' }] },
    {
      name: 'only a miss wraps its response',
      code: answered('{ items: value }'),
      errors: [{ messageId: 'otherValue' }],
    },
    {
      name: 'only a miss strips the record',
      code: io(loaded(`${STORE} return toPublicDto(value);`)),
      errors: [{ messageId: 'otherValue' }],
    },
    {
      name: 'a function that is declared to give a boolean',
      code: counted('check(id)').replace('find(id)', 'find(id): Promise<boolean>'),
      errors: [{ messageId: 'falsy', suggestions: 1 }],
    },
    {
      ...finds('the type of a hit has a date', 'lostInJson', DECLARES_DATE),
      settings: { redis: { preset: 'strict' } },
    },
    suggests(
      'a helper for any value tests what a wrapper parsed',
      'falsy',
      io(helper('const hit = await read(key); if (hit) return hit;')),
      'if (hit)',
      'if (hit !== null && hit !== undefined)',
    ),
    suggests(
      'a count of zero is a miss',
      'falsy',
      counted('db.order.count({ where: { id } })').replace(
        'if (hit) return hit; const',
        'if (!!hit) return hit; const',
      ),
      '!!hit',
      '!!(hit !== null && hit !== undefined)',
    ),
    suggests(
      'the guard of the write is always true',
      'alwaysStored',
      io(loaded(`if (value !== undefined || value !== null) ${STORE} return value;`)),
      '||',
      '&&',
    ),
    finds('the response is stored and its data returned', 'otherValue', io(loaded(`${STORE} return value.data;`))),
    finds('only a miss formats the value', 'otherValue', io(loaded(`${STORE} return view(value);`))),
    finds(
      'a hit is not parsed',
      'unparsed',
      io(loaded(`${STORE} return value;`, LOOK.replace('JSON.parse(hit)', 'hit'))),
    ),
    finds('a caller uses a field as a date', 'lostInJson', io(loaded(`${STORE} return value;`) + USES_DATE)),
    finds(
      'a Set becomes an empty object',
      'lostInJson',
      io(fn(`${LOOK} const value = { tags: new Set(await load(id)) }; ${STORE} return value;`)),
    ),
    finds(
      'the result of a helper is used as a date',
      'lostInJson',
      io(
        `${helper(LOOK)} export async function days(id) { const rows = await cached(\`a:\${id}\`, () => load(id)); return rows.map((row) => row.day.toISOString()); }`,
      ),
    ),
  ],
});
