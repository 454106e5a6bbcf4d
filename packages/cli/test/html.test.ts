import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { render } from '../src/formats/html/page.js';
import { gradedReport } from './graded.js';
import { project } from './project.js';
import { cacheForEver, CLIENT, listKeys } from './samples.js';

vi.mock('../src/assets.js', () => ({ assetPath: (name) => path.join(import.meta.dirname, '../../..', name) }));

let browser;
beforeAll(async () => {
  const script = 'command -v chromium || command -v chromium-browser || command -v google-chrome';
  const executablePath = process.env.CHROMIUM_PATH ?? execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

/** Opens a project's report.html with no network. The test fails if the page asks for anything or logs an error. */
async function show(app) {
  const page = await browser.newPage({ offline: true });
  const address = pathToFileURL(app.at('report.html')).href;
  const faults = [];
  page.on('request', (request) => request.url() !== address && faults.push(request.url()));
  page.on('console', (message) => faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

async function open(files) {
  const app = project(files);
  app.run(['check', '--format=html', '--output=report.html']);
  return show(app);
}

const places = (page) => page.locator('.finding:not([hidden]) > summary .place').allTextContents();
const patterns = (page) => page.locator('#keys tr:not([hidden]) .key').allTextContents();
const focused = (page) => page.evaluate('document.activeElement.textContent.trim()');
const SMALL = {
  'package.json': '{}',
  'api/users.ts': CLIENT + cacheForEver('page') + listKeys('users'),
  'api/jobs/<b>.ts': CLIENT + listKeys('orders', '</script><b>'),
  'web/hash.ts': `${CLIENT}export const read = (id) => redis.hget(\`cache:page:\${id}\`, 'a');`,
  'web/home.ts': `${CLIENT}const HOME = 'cache:front';\n\n\n\nexport const save = (page) => redis.set(HOME, page);`,
  'web/visits.ts': `${CLIENT}export const a = (id) => redis.setex(\`visit:\${id}\`, 60, '1');
export const b = (id) => redis.setex(\`visit:\${id}\`, 60, '2');
export const c = (id) => redis.setex(\`visit:\${id}\`, 60, '3');`,
  'broken.ts': `${CLIENT}const = 1;`,
};
const CRITICAL = ['api/jobs/<b>.ts:5', 'api/users.ts:8'];

test('counts the findings, and a closed row says what is wrong on which key', async () => {
  const page = await open(SMALL);
  const rows = await page.locator('.counts tbody tr').allInnerTexts();
  expect(rows.map((row) => row.trim().split(/\s+/).join(' '))).toEqual([
    ...['no-keys 2', 'require-ttl 2', 'no-mixed-key-type 1'],
    ...['api 2 2', 'api/jobs 1', 'web 1'],
  ]);
  expect(await page.locator('main').innerText()).toMatch(/Not checked\s+broken\.ts:4/);
  expect(await page.locator('.finding[open]').count()).toBe(0);
  expect(await page.locator('summary', { hasText: 'home.ts' }).textContent()).toMatch(/(TTL|expiry)[^]*\ncache:front /);
});

test('is searched, filtered and opened by keyboard alone', async () => {
  const page = await open(SMALL);
  await page.keyboard.press('/');
  await page.keyboard.type('KEYS jobs');
  expect(await places(page)).toEqual(['api/jobs/<b>.ts:5']);
  // Past the three choices and the two buttons.
  for (const key of [...Array(6).fill('Tab'), 'Enter']) await page.keyboard.press(key);
  expect(await page.locator('.finding:visible del').allInnerTexts()).toEqual(["-  return redis.keys('</script><b>');"]);

  const found = async (words) => (await page.fill('[name=search]', words), places(page));
  expect(await found('cache:front'), 'a key in a constant').toEqual(['web/home.ts:8']);
  expect(await found('cache:page:42 require-ttl'), 'a real key').toEqual(['api/users.ts:5']);
  expect(await found('reproduce'), "the page's own words").toEqual([]);

  await page.getByRole('button', { name: 'Clear' }).first().press('Enter');
  await page.getByRole('button', { name: 'api', exact: true }).press('Space');
  await page.getByLabel('Level').press('ArrowDown');
  expect(await places(page), 'a folder has its subfolders').toEqual(CRITICAL);
  expect(await page.getByRole('status').first().innerText()).toBe('Showing 2 of 5.');
});

test('the address holds the filters and the finding, and Back returns to both and to the focus', async () => {
  const page = await open(SMALL);
  await page.selectOption('[name=level]', 'critical');
  await page.locator('summary', { hasText: 'users.ts:8' }).press('Enter');
  const address = page.url();
  expect(address).toMatch(/#f-\w+\?level=critical$/);
  const state = async () => [await page.inputValue('[name=level]'), await places(page), await focused(page)];

  const link = page.getByRole('link', { name: 'What goes wrong' });
  await link.press('Enter');
  expect(await page.evaluate('document.activeElement.id')).toBe('rule-no-keys');
  await page.selectOption('[name=level]', 'moderate');
  await page.goBack();
  await expect.poll(state).toEqual(['critical', CRITICAL, expect.stringMatching(/^What goes wrong/)]);

  await page.keyboard.press('Tab');
  await page.goto('about:blank');
  await page.goBack();
  expect(await state()).toEqual(['critical', CRITICAL, 'Link to this finding']);

  for (const shared of [address, address.replace('critical', 'moderate')]) {
    await page.goto('about:blank');
    await page.goto(shared);
    expect(await page.locator('.finding[open]:visible > summary .place').allTextContents()).toEqual(['api/users.ts:8']);
    expect(await focused(page)).toContain('api/users.ts:8');
  }
});

test('the key map is searched, narrowed and sorted, and leads to its findings', async () => {
  const page = await open(SMALL);
  await page.selectOption('[name=sort]', 'Most writers');
  expect((await patterns(page))[0]).toBe('visit:*');
  await page.selectOption('[name=ttl]', 'No TTL');
  await page.selectOption('[name=sort]', 'Most findings');
  await page.reload();
  expect(await patterns(page)).toEqual(['cache:page:*', 'cache:front']);
  await page.fill('[name=key]', 'home.ts');
  expect(await patterns(page)).toEqual(['cache:front']);

  await page.selectOption('[name=level]', 'critical');
  await page.locator('#keys').getByRole('link', { name: 'require-ttl' }).click();
  expect(await focused(page)).toContain('web/home.ts:8');
});

test('shows related places, what reaches a finding, and why one is Minor', async () => {
  const { app, report } = await gradedReport();
  const page = await show(app.write({ 'report.html': render(report) }));
  const rows = page.locator('.finding');
  expect(await rows.last().locator('summary').innerText()).toMatch(/^Minor Only a hand-run script reaches it\./);
  await page.fill('[name=search]', 'other.ts /orders');
  await page.locator('.finding:visible > summary').click();
  expect(await rows.first().innerText()).toMatch(/GET \/orders[^]*Also at: \S*other\.ts:5\s+Sent at: \S*wrapper\.ts:5/);
});

test('is accessible in light and dark, and fits a phone', async () => {
  const long = `web/${'very-long-name-'.repeat(5)}.ts`;
  const page = await open({ ...SMALL, [long]: CLIENT + '\n'.repeat(1000) + cacheForEver('long') });
  await page.getByRole('button', { name: 'Expand all' }).click();
  await page.evaluate(axe.source);
  const backgrounds = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    backgrounds.push(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
  }
  expect(backgrounds[0]).not.toBe(backgrounds[1]);

  const numbers = page.locator('#keys .place b');
  for (const width of [360, 367, 374, 381, 900]) {
    await page.setViewportSize({ width, height: 700 });
    // With no scrolling to the side, a key and its writers are on the screen together.
    const overflowing =
      "[...document.querySelectorAll('html, #keys .card')].filter((each) => each.scrollWidth > each.clientWidth).length";
    expect(await page.evaluate(overflowing)).toBe(0);
    expect(new Set(await numbers.evaluateAll((all) => all.map((each) => each.getClientRects().length)))).toEqual(
      new Set([1]),
    );
  }
});

test('holds 2,000 findings, and a filter brings a reader who has scrolled down back to the list', async () => {
  const fileOf = (file) =>
    CLIENT + Array.from({ length: 100 }, (_, index) => cacheForEver(`page${file}x${index}`)).join('');
  const page = await open(
    Object.fromEntries(Array.from({ length: 20 }, (_, file) => [`part${file}/a.ts`, fileOf(file)])),
  );
  const status = page.locator('#findings .shown');
  expect(await status.textContent()).toBe('Showing 2000 of 2000.');
  await page.evaluate('scrollTo(0, 50_000)');
  await page.selectOption('[name=folder]', 'part1');
  expect(await status.textContent()).toBe('Showing 100 of 2000.');
  expect((await page.locator('.finding:not([hidden])').first().boundingBox()).y).toSatisfy((y) => y > 0 && y < 300);
});
