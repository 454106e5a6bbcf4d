import { finds, io, nr, testRule, up } from '../rule-tester.js';

const strict = { settings: { redis: { preset: 'strict' } } };
const EXEC = "await redis.pipeline().incr('a').exec()";

testRule('check-pipeline-result', {
  valid: [
    nr('await Promise.all(groups.map((ids) => redis.multi().del(ids)).map((batch) => batch.exec()));'),
    nr("await redis.multi().incr('a').exec();"),
    nr("await redis.multi().incr('a').execAsPipeline();"),
    up("const batch = redis.pipeline(); batch.incr('a'); await batch.exec();"),
    nr(
      'let batch = redis.multi(); for (const id of ids) { batch = batch.del(id); if (full) { await batch.exec(); batch = redis.multi(); } }',
    ),
    nr("const batch = redis.multi(); batch.incr('a'); batch.discard();"),
    nr("const batch = redis.multi(); batch.incr('a'); await send(batch);"),
    nr("const send = (batch) => batch.exec(); await send(redis.multi().incr('a'));"),
    nr("export const begin = () => redis.multi().incr('a');"),
    nr("class A { begin() { this.batch = redis.multi(); this.batch.incr('a'); } }"),
    nr("const batch = redis.multi(); batches.push(batch); batch.incr('a');"),
    nr('const batch = redis.multi(); await promisify(batch.exec).call(batch);'),
    io("await redis.multi({ pipeline: false }); await redis.incr('a'); use(await redis.exec());"),
    io(`for (const [error] of (${EXEC}) ?? []) if (error) throw error;`),
    io(`const results = ${EXEC}; if (results?.some((pair) => pair[0])) fail();`),
    io(`const [[error, count]] = ${EXEC}; if (error) throw error; use(count);`),
    io(`const results = ${EXEC}; results.forEach(check);`),
    io(
      `const results = ${EXEC}; for (let i = 0; i < results.length; i++) { const [error] = results[i]; report(error); }`,
    ),
    io(`throwFirst(${EXEC});`),
    io("export const bump = () => redis.pipeline().incr('a').exec();"),
    io("await redis.multi().incr('a').expire('a', 5).exec();"),
    io("const results = await redis.pipeline().get('a').exec(); use(results[0][1]);"),
    "const image = sharp.pipeline(); image.set('a', 1);",
    io(`${EXEC}.catch(() => {});`),
    io("await redis.multi().set('a', 1).del('b').exec().catch(report);"),
    {
      name: "the caller reads a wrapper's errors",
      code: io(
        "const bump = (key) => redis.pipeline().incr(key).exec(); for (const [error] of await bump('a')) if (error) throw error;",
      ),
    },
  ],
  invalid: [
    finds('errorsDropped', io("const bump = (key) => redis.pipeline().incr(key).exec(); await bump('a');"), {
      name: "the caller drops a wrapper's errors",
    }),
    finds(
      'errorsDropped',
      io(
        "try { await redis.pipeline().incr('a').exec(); await redis.set('done', 1); } catch (error) { console.error(error); }",
      ),
      { name: 'a later write builds on it, though the failure is only logged' },
    ),
    finds('errorsDropped', io(`${EXEC}.catch(() => {});`), strict),
    finds('neverSent', nr('const batch = redis.multi(); for (const id of ids) batch.del(id);')),
    finds('neverSent', io("await redis.pipeline().incr('a').expire('a', 5);")),
    finds('neverSent', io("const batch = redis.pipeline(); batch.incr('a'); await batch.exec;")),
    finds('neverSent', io("redis.pipeline([['incr', 'a']]);")),
    finds('neverSent', io("await redis.multi(); await redis.incr('a'); use(await redis.exec());")),
    finds('neverSent', up("const fill = (batch) => { batch.incr('a'); }; const batch = redis.multi(); fill(batch);")),
    finds('errorsDropped', io(`${EXEC};`)),
    finds('errorsDropped', io("await redis.pipeline().eval(release, 1, 'lock', token).exec();")),
    finds('errorsDropped', io(`const results = ${EXEC}; if (!results) fail(); use(results.length);`)),
    finds('errorsDropped', io(`use((${EXEC}).map(([, value]) => value));`)),
    finds('errorsDropped', io(`const [[_error, count]] = (${EXEC})!; use(count);`)),
    finds('errorsDropped', io(`const results = ${EXEC}; use(results?.[0]?.[1]);`)),
    finds('errorsDropped', io("try { await redis.multi().incr('a').exec(); } catch (error) { log(error); }"), strict),
    finds('errorsDropped', io("redis.multi().incr('a').exec().catch(log);"), strict),
    finds('errorsDropped', io("redis.multi().incr('a').exec((error) => log(error));")),
    finds('errorsDropped', io("await redis.multi().incr('a').exec();"), strict),
    finds('neverSent', io('const batch = redis.pipeline(); ids.forEach((id) => batch.del(id));')),
    finds('neverSent', nr('const batch = redis.multi(); await Promise.all(ids.map((id) => batch.del(id)));')),
  ],
});
