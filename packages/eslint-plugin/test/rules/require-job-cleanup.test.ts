import { fileWith, finds, testRule } from '../rule-tester.js';

const queue = (options: string, code: string) =>
  `import { Queue, Worker } from 'bullmq';\nconst mail = new Queue('mail', { connection, ${options} });\n${code}`;
const add = "export const send = (to) => mail.add('send', { to });";
const SETTINGS = 'export const defaults = { removeOnComplete: true };';
const nest = (root: string, own: string) => ({
  filename: fileWith(
    { bullmq: '^5.60.0' },
    {
      'sender.ts': `import { InjectQueue } from '@nestjs/bullmq'; import { Queue } from 'bullmq';
        export class Sender {
          constructor(@InjectQueue('mail') private readonly queue: Queue) {}
          send(to) { return this.queue.add('send', { to }); }
        }`,
    },
  ),
  code: `import { BullModule } from '@nestjs/bullmq';
    export const imports = [BullModule.${root}, BullModule.registerQueue({ name: 'idle' }, { name: 'mail', ${own} })];`,
});

testRule('require-job-cleanup', {
  valid: [
    { name: 'the queue has a default', code: queue('defaultJobOptions: { removeOnComplete: 100 }', add) },
    { name: 'keeping jobs is spelled out', code: queue('defaultJobOptions: { removeOnComplete: false }', add) },
    { name: 'the job has the option', code: queue('', "mail.add('a', {}, { removeOnComplete: true });") },
    { name: 'the options are out of sight', code: queue('...settings', `${add} ${SETTINGS}`) },
    { name: 'no job is added', code: queue('', 'export const size = () => mail.count();') },
    { name: 'the queue is cleaned by hand', code: queue('', `${add} setInterval(() => mail.clean(1000, 100), 1000);`) },
    {
      name: 'the worker removes them',
      code: queue('', `${add} new Worker('mail', run, { connection, removeOnComplete: { count: 0 } });`),
    },
    {
      name: 'a listener removes them',
      code: queue('', `${add} new Worker('mail', run, { connection }).on('completed', (job) => job.remove());`),
    },
    {
      name: "a wrapper's caller gives the option",
      code: queue('', "const put = (options) => mail.add('a', {}, options); put({ removeOnComplete: true });"),
    },
    {
      name: 'each job of a list has the option',
      code: queue('', "mail.addBulk(users.map((data) => ({ name: 'a', data, opts: { removeOnComplete: true } })));"),
    },
    {
      name: 'a queue for one run is wiped at its end',
      code: `import { Queue } from 'bullmq';
        export async function run(id) { const q = new Queue(\`run-\${id}\`); await q.add('a', {}); await q.obliterate(); }`,
    },
    {
      name: "Bull's options follow the data of a job with no name",
      code: "import Bull from 'bull'; new Bull('mail', process.env.REDIS_URL).add({ to }, { removeOnComplete: true });",
    },
    { name: 'another package has a Queue', code: "import { Queue } from 'other'; new Queue('mail').add('a', {});" },
    {
      name: "NestJS's root module has a default",
      ...nest('forRootAsync({ useFactory: () => ({ defaultJobOptions: { removeOnComplete: true } }) })', ''),
    },
    {
      name: "NestJS's root options are out of sight",
      ...nest(`forRootAsync({ useClass: class { options = { removeOnComplete: true }; } })`, ''),
    },
  ],
  invalid: [
    finds(
      'completed',
      queue('', `${add} declare const all: Queue[]; app.post('/clean', (req, res) => all[req.body.at].clean(0, 100));`),
      {
        name: "a dashboard's button is no routine",
      },
    ),
    finds('completed', queue('...settings', add), { name: 'no file names the option that a spread could hold' }),
    finds('completed', queue('', `${add} new Queue('mail', { defaultJobOptions: { removeOnComplete: true } });`), {
      name: "another producer's default does not help",
    }),
    finds('completed', queue('', "new Worker('mail', run); export const put = (to: Queue) => to.add('a', {});"), {
      name: 'only a type shows the queue that gets the job',
    }),
    finds('completed', queue('', add), { name: 'nothing removes them' }),
    finds('completed', queue('defaultJobOptions: { removeOnFail: true }', add), { name: 'only failed jobs go' }),
    finds('completed', queue('', "mail.addBulk(users.map((data) => ({ name: 'a', data })));"), { name: 'a list' }),
    finds('completed', queue('', `${add} export const reset = () => mail.obliterate();`), {
      name: 'a reset is no clean-up',
    }),
    finds('completed', "import Bull from 'bull'; new Bull('mail', process.env.REDIS_URL).add('send', payload);", {
      name: "Bull's data follows a job's name",
    }),
    finds(
      'completed',
      `import { Queue } from 'bullmq';
      let queue: Queue | null = null;
      const getQueue = () => { if (!queue) queue = new Queue('mail', { connection }); return queue; };
      export const send = () => getQueue().add('a', {});`,
      { name: 'a queue that is made on first use' },
    ),
    {
      name: 'an injected queue',
      ...nest('forRoot({ connection })', ''),
      errors: [{ messageId: 'completed', data: { name: 'mail' } }],
    },
    {
      name: "a NestJS queue's own job options hide all of the default ones",
      ...nest('forRoot({ defaultJobOptions: { removeOnComplete: true } })', 'defaultJobOptions: { attempts: 3 }'),
      errors: [{ messageId: 'completed', data: { name: 'mail' } }],
    },
    finds('failed', queue('defaultJobOptions: { removeOnComplete: true }', add), {
      name: 'strict wants a limit on failed jobs too',
      settings: { redis: { preset: 'strict' } },
    }),
  ],
});
