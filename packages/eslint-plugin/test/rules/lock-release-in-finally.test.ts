import { finds, io, nr, testRule, up } from '../rule-tester.js';

const TAKE = "const ok = await redis.set('lock:a', t, 'EX', 9, 'NX');";
const FREE = "await redis.del('lock:a');";
const held = (body: string) => io(`async function run(work) { ${TAKE} if (!ok) return; ${body} }`);
const reported = (code: string) => ({ code, errors: [{ messageId: 'skipped', line: 2 }] });
const lines = (...body: string[]) =>
  io(['async function run() {', ...body.map((line) => line && `  ${line}`), '}'].join('\n'));
const fixed = (code: string, output: string) => ({
  code,
  errors: [{ messageId: 'skipped', suggestions: [{ messageId: 'suggestion', output }] }],
});
const unfixed = (code: string) => ({ code, errors: [{ messageId: 'skipped', suggestions: [] }] });

const before = lines(
  TAKE,
  'if (!ok) return;',
  '',
  '// Slow.',
  'const result = await build();',
  `${FREE} // Done.`,
  'return result;',
);
const after = lines(
  TAKE,
  'if (!ok) return;',
  '',
  'try {',
  '  // Slow.',
  '  const result = await build();',
  '  return result;',
  '} finally {',
  `  ${FREE} // Done.`,
  '}',
);
const windows = (code: string) => code.replaceAll('  ', '\t').replaceAll('\n', '\r\n');
const redlock = (body: string) =>
  io(
    `import Redlock from 'redlock'; const locks = new Redlock([redis]); async function run() { const lock = await locks.acquire(['a'], 900); ${body} }`,
  );
const counted = (body: string, key = 'concurrency') =>
  io(
    `async function run(res) { await redis.incr('${key}'); const done = () => {}; ${body.replaceAll('GIVE', `redis.decr('${key}')`)} }`,
  );
const polled = (rest: string, seconds = 60) =>
  io(
    `async function find(id) { if (await redis.exists('searching')) { await sleep(50); return find(id); } await redis.setex('searching', ${seconds}, 1); const row = await query(id); ${rest} return row; }`,
  );

testRule('lock-release-in-finally', {
  valid: [
    {
      name: 'a flag stands for the reply',
      code: io(
        `async function run() { let mine = false; ${TAKE} if (ok) mine = true; if (!mine) throw new Error(); try { await work(); } finally { ${FREE} } }`,
      ),
    },
    {
      name: 'the work catches its own errors',
      code: `${held(`await quietly(); ${FREE}`)} async function quietly() { try { await send(); } catch (error) { log(error); } }`,
    },
    { name: 'an early return releases too', code: held(`if (empty) { ${FREE} return; } count++; ${FREE}`) },
    {
      name: "a library's lock is released once",
      code: redlock('try { await work(); } finally { await lock.release(); }'),
    },
    {
      name: 'the second release is caught',
      code: redlock('try { if (empty) return await lock.release(); } finally { await lock.release().catch(log); }'),
    },
    { name: 'close follows an abort', code: counted("res.on('finish', done); res.on('close', () => GIVE);") },
    { name: 'a counter of something else is no slot', code: counted('await work(); await GIVE;', 'likes') },
    {
      name: 'the fallback runs without the lock',
      code: io(
        `async function run() { ${TAKE} if (ok) { try { await work(); } finally { ${FREE} } } else await work(); }`,
      ),
    },
    { name: 'a polled flag is cleared', code: polled("await redis.del('searching');") },
    { name: 'a short flag spaces callers out', code: polled('', 1) },
    held(`try { await work(); } finally { ${FREE} }`),
    held(`try { await work(); } catch (error) { log(error); } ${FREE}`),
    held(`try { await work(); ${FREE} } catch (error) { ${FREE} throw error; }`),
    held(`try { await work(); ${FREE} } catch (error) { await unlock(); throw error; }`),
    held(`try { await work(); } catch (error) { ${FREE} throw error; }`),
    held(`await build().catch(log); ${FREE}`),
    held(`await Promise.allSettled(jobs); ${FREE}`),
    held(`await sleep(50); count++; ${FREE}`),
    held("await build().finally(() => redis.del('lock:a'));"),
    held("build().catch(log).then(() => redis.del('lock:a'));"),
    held(`const sent = await build(); if (!sent) { ${FREE} }`),
    held(`try { await work(); } finally { if ((await redis.get('lock:a')) === t) ${FREE} }`),
    held("await build(); return () => redis.del('lock:a');"),
    held(`if (tooLate) { ${FREE} throw new Error('late'); } try { await work(); } finally { ${FREE} }`),
    io(
      `async function run() { ${TAKE} if (!ok) { await notify(); throw new Error('busy'); } try { await work(); } finally { ${FREE} } }`,
    ),
    io(
      `async function run() { while (!(await redis.set('lock:a', t, 'EX', 9, 'NX'))) { await backOff(); if (late()) throw new Error(); } try { await work(); } finally { ${FREE} } }`,
    ),
    io(
      `async function acquire() { ${TAKE} await log(); return ok; } async function release() { await log(); ${FREE} }`,
    ),
    io("async function run() { await redis.set('cache:a', 1); await work(); await redis.del('cache:a'); }"),
  ],
  invalid: [
    finds('skipped', redlock('await work(); await lock.release();'), { name: "a library's lock" }),
    finds('skipped', counted('await work(); await GIVE;'), { name: 'a slot in a counter' }),
    finds('returned', held(`if (empty) return; count++; ${FREE}`), { name: 'an early return' }),
    finds(
      'twice',
      redlock('try { if (empty) { await lock.release(); return; } await work(); } finally { await lock.release(); }'),
      { name: 'a release before the finally' },
    ),
    finds('onFinish', counted("res.on('finish', () => GIVE);"), { name: 'an abort emits no finish' }),
    finds('oneBranch', held(`if (traced) { try { await work(); } finally { ${FREE} } } else await work();`), {
      name: 'one of two branches forgets it',
    }),
    finds('never', polled(''), { name: 'a polled flag is left to expire' }),
    reported(held(`await work(); ${FREE}`)),
    reported(held(`work(); ${FREE}`)),
    reported(held(`if (!valid) throw new Error('bad'); ${FREE}`)),
    reported(held(`try { await work(); ${FREE} } catch (error) { log(error); }`)),
    reported(held(`try { await work(); } catch (error) { log(error); throw error; } ${FREE}`)),
    reported(held(`const input = await load(); try { await work(input); } finally { ${FREE} }`)),
    reported(held(`await work(); if ((await redis.get('lock:a')) === t) ${FREE}`)),
    reported(held("return build().then(() => redis.del('lock:a'));")),
    reported(held("await work(); await redis.evalsha(unlockSha, 1, 'lock:a', t);")),
    reported(held("await work(); await redis.eval(RELEASE_SCRIPT, 1, 'lock:a', t);")),
    reported(
      nr(
        'async function run(k) { if (await redis.set(k, t, { NX: true, EX: 9 })) { await work(); await redis.del(k); } }',
      ),
    ),
    reported(
      up(
        "async function run() { const ok = await redis.set('lock:a', t, { nx: true, ex: 9 }); if (ok !== 'OK') return; for (const x of xs) await send(x); await redis.del('lock:a'); }",
      ),
    ),
    reported(
      io(
        `async function run() { try { ${TAKE} if (!ok) return; await work(); ${FREE} } catch (error) { log(error); } }`,
      ),
    ),
    fixed(before, after),
    fixed(windows(before), windows(after)),
    fixed(
      lines(TAKE, 'if (ok) {', '  await build();', `  ${FREE}`, '  await report();', '}'),
      lines(
        TAKE,
        'if (ok) {',
        '  try {',
        '    await build();',
        '  } finally {',
        `    ${FREE}`,
        '  }',
        '  await report();',
        '}',
      ),
    ),
    unfixed(lines(TAKE, 'if (!ok) return;', 'const result = await build();', FREE, 'await report(result);')),
    unfixed(lines(TAKE, 'if (!ok) return;', 'await query(`a', 'b`);', FREE)),
    unfixed(lines(TAKE, 'if (!ok) return;', 'if (await isDone()) return finish();', FREE)),
  ],
});
