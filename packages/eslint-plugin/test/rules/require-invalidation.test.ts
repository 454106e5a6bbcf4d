import { fileWith, io, testRule } from '../rule-tester.js';

const DELETE = 'await redis.del(`user:${id}`);';
const find = (query: string) => `export async function find(id) {
  const hit = await redis.get(\`user:\${id}\`); if (hit) return JSON.parse(hit);
  const user = await ${query}; await redis.setex(\`user:\${id}\`, 3600, JSON.stringify(user)); return user; }`;
const program = (query: string, sibling: string, body: string) =>
  io(`${find(query)} export async function rename(id, name) { await ${sibling}; ${DELETE} }
  export async function change(id, name) { ${body} }`);
const update = (data: string, table = 'user') => `prisma.${table}.update({ where: { id }, data: { ${data} } })`;
const WHOLE = 'prisma.user.findUnique({ where: { id } })';
const SOME = 'prisma.user.findUnique({ where: { id }, select: { name: true, plan: true } })';
const prisma = (body: string, query = WHOLE) => program(query, update('name'), body);
const settings = { redis: { preset: 'strict' } };

const viaRepository = (body: string) =>
  io(`const users = { rename: (id, name) => ${update('name')} }; ${find(WHOLE)}
  const forget = (key) => redis.del(key);
  export async function change(id, name) { ${body} }`);
const storing = (value: string, data: string) =>
  prisma(`await ${update(data)};`).replace('stringify(user)', `stringify(${value})`);
const FORGET = 'await forget(`user:${id}`);';
const inTransaction = (inside: string, after = '') =>
  prisma(
    `await prisma.$transaction(async (tx) => { await tx.user.update({ where: { id }, data: { name } }); ${inside} }); ${after}`,
  );

const LIBRARIES = {
  Prisma: [WHOLE, update('name'), 'prisma.user.delete({ where: { id } })'],
  Drizzle: [
    'db.select().from(users).where(eq(users.id, id))',
    'db.update(users).set({ name }).where(eq(users.id, id))',
    'db.delete(users).where(eq(users.id, id))',
  ],
  TypeORM: ['userRepository.findOneBy({ id })', 'userRepository.update(id, { name })', 'manager.delete(User, id)'],
  Knex: [
    "knex('users').where({ id }).first()",
    "knex('users').where({ id }).update({ name })",
    "trx('users').where({ id }).del()",
  ],
  Mongoose: [
    'User.findById(id).lean()',
    'User.updateOne({ _id: id }, { $set: { name } })',
    'User.findByIdAndDelete(id)',
  ],
};
const mutation = (args: string) => `${prisma('')} export const edit = defineMutation(${args});`;

testRule('require-invalidation', {
  valid: [
    {
      name: 'a sibling callback deletes',
      code: mutation(`{ run: (id) => ${update('name')}, async onSuccess(id) { ${DELETE} } }`),
    },
    {
      name: 'the callback is written first',
      code: mutation(`{ onSettled: async (id) => { ${DELETE} }, run: (id) => ${update('name')} }`),
    },
    {
      name: 'the callback is an option of the same call',
      code: mutation(`(id) => ${update('name')}, { onSuccess: async (id) => { ${DELETE} } }`),
    },
    {
      name: 'both callbacks are given by name',
      code: `${mutation('{ run: save, onSuccess: forget }')} function save(id) { return ${update('name')}; } async function forget(id) { ${DELETE} }`,
    },
    {
      name: 'the callbacks are inside a function',
      code: prisma(`await mutate({ onSuccess: async () => { ${DELETE} }, run: () => ${update('name')} });`),
    },
    {
      name: "the transaction's work has a name",
      code: prisma(
        `const work = async (tx) => { await tx.user.update({ where: { id }, data: { name } }); }; await prisma.$transaction(work); ${DELETE}`,
      ),
    },
    {
      name: 'the delete is handed to `then` by its name',
      code: prisma(`const forget = async () => { ${DELETE} }; return ${update('name')}.then(forget);`),
    },
    {
      name: 'only a time is noted after the delete',
      code: prisma(`await ${update('name')}; ${DELETE} await ${update('syncedAt')};`),
    },
    {
      name: 'a delete that is queued first is sent after the write',
      code: prisma(`const batch = redis.multi().del(\`user:\${id}\`); await ${update('name')}; await batch.exec();`),
    },
    { name: 'the copy keeps other fields', code: storing('{ mail: user.mail }', 'theme') },
    { name: 'the copy is worked out from the row', code: storing('summarise(user)', 'theme') },
    { name: 'the copy is a count', code: prisma(`await ${update('theme')};`, 'prisma.user.count()') },
    {
      name: 'a timer deletes the key again',
      code: prisma(`${DELETE} await ${update('name')}; setTimeout(async () => { ${DELETE} }, 500);`),
    },
    { name: 'a hook deletes the key after the commit', code: inTransaction(`onCommit(async () => { ${DELETE} });`) },
    {
      name: 'the caller deletes the key again',
      code: `${prisma(`${DELETE} await ${update('name')};`)} export async function edit(id) { await change(id); ${DELETE} }`,
    },
    {
      name: 'a new row is not the one that is cached',
      code: prisma(`${DELETE} await prisma.user.create({ data: { name } });`),
    },
    { name: 'wrappers write and then delete', code: viaRepository(`await users.rename(id, name); ${FORGET}`) },
    { name: 'the key is deleted after the commit', code: inTransaction('', DELETE) },
    { name: 'the key is deleted on both sides of the commit', code: inTransaction(DELETE, DELETE) },
    {
      name: 'old rows are purged',
      code: prisma('await prisma.user.deleteMany({ where: { seenAt: { lt: cutoff } } });'),
    },
    {
      name: 'the row has just been made',
      code: prisma(`await prisma.user.create({ data: { id } }); await ${update('name')};`),
    },
    ...Object.entries(LIBRARIES).map(([library, [read, write]]) => ({
      name: `${library}: no sibling shows that this column matters`,
      code: program(read, write, `await ${write.replace('name', 'seenAt: now')};`),
    })),
    ...Object.entries({
      "TypeORM's manager only filters by the cached column": [
        'manager.findOne(User, { select: { name: true } })',
        'manager.update(User, { id }, { name })',
        'manager.update(User, { name }, { seenAt })',
      ],
      'TypeORM saves a row that it has just made': [
        ...LIBRARIES.TypeORM.slice(0, 2),
        'userRepository.save(userRepository.create({ name }))',
      ],
      "Drizzle's query leaves the column out": [
        'db.query.users.findFirst({ columns: { plan: true } })',
        LIBRARIES.Drizzle[1],
        LIBRARIES.Drizzle[1],
      ],
      "Mongoose's projection names the one column that is not cached": [
        'User.findById(id).select({ password: 0 })',
        LIBRARIES.Mongoose[1],
        'User.updateOne({ _id: id }, { password })',
      ],
    }).map(([name, [read, sibling, write]]) => ({ name, code: program(read, sibling, `await ${write};`) })),
    { name: 'the key is deleted', code: prisma(`await ${update('name')}; ${DELETE}`), settings },
    {
      name: 'the key is replaced',
      code: prisma(
        `const user = await ${update('name')}; await redis.setex(\`user:\${id}\`, 9, JSON.stringify(user));`,
      ),
    },
    {
      name: 'a helper deletes it',
      code: `${prisma(`await ${update('name')}; await forget(id);`)} async function forget(id) { ${DELETE} }`,
    },
    {
      name: 'a caller deletes it',
      code: `${prisma(`await ${update('name')};`)} export async function edit(id) { await change(id, 'a'); ${DELETE} }`,
    },
    {
      name: 'a function out of sight is named for it',
      code: prisma(`await ${update('name')}; await invalidateUser(id);`),
    },
    {
      name: 'keys that are not known are deleted',
      code: prisma(`await ${update('name')}; await redis.del(await keysOf(id));`),
    },
    { name: 'a shell command deletes keys', code: prisma(`await ${update('name')}; exec('redis-cli flushdb');`) },
    { name: 'another table', code: prisma(`await ${update('name', 'team')};`) },
    { name: 'a column that is not cached', code: prisma(`await ${update('email')};`, SOME) },
    { name: 'a new row has no copy yet', code: prisma('await prisma.user.create({ data: { name } });') },
    {
      name: 'no write deletes the key, so its TTL is the design',
      code: io(`${find(WHOLE)} export const change = (id, name) => ${update('name')};`),
    },
    { name: 'it is deleted before and after', code: prisma(`${DELETE} await ${update('name')}; ${DELETE}`), settings },
  ],
  invalid: [
    {
      name: 'only a failure deletes',
      code: mutation(`{ run: (id) => ${update('name')}, async onError(id) { ${DELETE} } }`),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'the sibling callback deletes nothing',
      code: mutation(`{ run: (id) => ${update('name')}, onSuccess: () => notify() }`),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'a last name is no record of use',
      code: prisma(`await ${update('lastName')};`),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'a field that the copy keeps',
      code: storing('{ mail: user.mail }', 'mail'),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'wrappers delete and then write',
      code: viaRepository(`${FORGET} await users.rename(id, name);`),
      errors: [{ messageId: 'early' }],
    },
    {
      name: 'the key is deleted before the commit',
      code: inTransaction(DELETE),
      errors: [{ messageId: 'uncommitted' }],
    },
    {
      name: 'another column of a row that is cached whole',
      code: prisma(`await ${update('role')};`),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'only a delete shows that the copy must be fresh',
      code: program(WHOLE, LIBRARIES.Prisma[2], `await ${update('name')};`),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'the sibling writes through a repository',
      code: `${viaRepository(`await users.rename(id, name); ${FORGET}`)} export const drop = (id) => ${LIBRARIES.Prisma[2]};`,
      errors: [{ messageId: 'missing' }],
    },
    ...Object.entries(LIBRARIES).flatMap(([library, [read, write, remove]]) =>
      Object.entries({ 'an update': write, 'a delete': remove }).map(([kind, query]) => ({
        name: `${library}: ${kind} leaves the copy`,
        code: program(read, write, `await ${query};`),
        errors: [{ messageId: 'missing', line: 5 }],
      })),
    ),
    ...[
      ['TypeORM', 'userRepository.updateAll({ name })'],
      ['TypeORM', 'userRepository.restore(id)'],
      ['TypeORM', 'userRepository.save(await load(id))'],
      ['TypeORM', 'userRepository.clear()'],
      ['Drizzle', 'db.insert(users).values({ id }).onDuplicateKeyUpdate({ set: { name } })'],
      ['Knex', "knex('users').upsert({ id, name })"],
      ['Mongoose', 'User.updateOne({ _id: id }, { $unset: { name: 1 } })'],
      ['Mongoose', 'User.findByIdAndRemove(id)'],
    ].map(([library, query]) => ({
      name: `${library}: ${query} changes the row`,
      code: program(LIBRARIES[library][0], LIBRARIES[library][1], `await ${query};`),
      errors: [{ messageId: 'missing' }],
    })),
    {
      name: 'a selected column that no sibling changes',
      code: prisma(`await ${update('plan')};`, SOME),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'reading through the cache refreshes nothing',
      code: prisma(`await ${update('name')}; return find(id);`),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'only another branch deletes the key',
      code: prisma(`if (name) { await ${update('name')}; } else { ${DELETE} }`),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'the query is in a function of its own',
      code: `${prisma(`await ${update('name')};`, 'load(id)')} function load(id) { return ${WHOLE}; }`,
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'the write is in a file that never uses Redis',
      filename: fileWith({ ioredis: '^5.11.0' }, { 'admin.ts': `export const ban = (id) => ${update("name: ''")};` }),
      code: prisma(''),
      errors: [{ messageId: 'elsewhere', line: 4 }],
    },
    {
      name: 'the key is deleted first',
      code: prisma(`${DELETE} await ${update('name')};`),
      settings,
      errors: [{ messageId: 'early' }],
    },
  ],
});
