import fs from 'node:fs';
import path from 'node:path';
import { analyzeFile } from '@redislint/eslint-plugin/internal';
import { startRedis } from '@redislint/runtime-checks';
import { expect, onTestFinished, test, vi } from 'vitest';

const source = path.join(import.meta.dirname, '../fixtures/well-behaved/src');
const analyses = fs.readdirSync(source).map((name) => {
  const file = path.join(source, name);
  return { name, ...analyzeFile(fs.readFileSync(file, 'utf8'), file, { preset: 'recommended' }) };
});

test.each(analyses)('recommended says nothing about $name', ({ findings }) => {
  expect(findings).toEqual([]);
});

test('it is silent although it sees the commands of each pattern, and their libraries', () => {
  const commands = analyses.flatMap(({ model }) => model?.operations ?? []);
  const patterns = 'get scan hset getdel zincrby ltrim incr pfadd zremrangebyscore subscribe blmove xreadgroup eval';
  expect(commands.map(({ name }) => name)).toEqual(expect.arrayContaining(patterns.split(' ')));
  expect(new Set(commands.map(({ client }) => `${client.library} ${client.topology}`))).toEqual(
    new Set(['ioredis single', 'ioredis cluster', 'node-redis pool']),
  );
});

test('the application works on a real server', async () => {
  const server = await startRedis();
  vi.stubEnv('REDIS_URL', server.url);
  const load = (name: string) => import(path.join(source, `${name}.ts`));
  const [{ app }, { redis }, sessions, mail, prizes, { Rooms }, live] = await Promise.all(
    ['app', 'redis', 'sessions', 'mail-queue', 'prizes', 'rooms', 'live'].map(load),
  );
  onTestFinished(async () => {
    await Promise.all([redis.quit(), prizes.pool.close()]);
    await server.stop();
  });
  const post = (url: string, session = '') => app.request(url, { method: 'POST', headers: { 'x-session': session } });

  const link = `/login/${await sessions.issueLoginToken('ada')}`;
  const [first, second] = await Promise.all([post(link), post(link)]);
  expect([first.status, second.status]).toEqual([200, 401]);
  const { session } = await first.json();

  const show = vi.fn();
  const stopListening = await live.startListening(show);
  const answers = await Promise.all(Array.from({ length: 31 }, () => post('/answers', session)));
  expect(answers.filter(({ status }) => status === 429)).toHaveLength(1);
  await stopListening();
  expect(show).toHaveBeenCalledTimes(30);
  expect(await (await app.request('/')).json()).toMatchObject({ top: ['ada'], online: 1 });

  const sent = new AbortController();
  await mail.queueMail('ada@example.com');
  await mail.runMailer(async (address) => sent.abort(address), sent.signal);
  expect(sent.signal.reason).toBe('ada@example.com');

  const pay = vi.fn();
  await prizes.startPrizes();
  await prizes.awardPrize('ada');
  await prizes.payNextPrize('till', pay);
  expect(pay.mock.calls).toEqual([['ada']]);

  const rooms = new Rooms(redis);
  await rooms.open('7', 'ada');
  expect([await rooms.join('7', 'bob'), await rooms.join('8', 'bob')]).toEqual([true, false]);
});
