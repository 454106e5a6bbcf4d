import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { project } from './project.js';
import { cacheForEver, CLIENT, listKeys } from './samples.js';

let browser;
beforeAll(async () => {
  const script = 'command -v chromium || command -v chromium-browser || command -v google-chrome';
  const executablePath = process.env.CHROMIUM_PATH ?? execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

/** Opens a project's report with no network. The test fails if the page asks for anything or logs an error. */
async function open(files) {
  const app = project(files);
  app.run(['check', '--format=html', '--output=report.html']);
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

const places = (page) => page.locator('.finding:not([hidden]) .place').allTextContents();
const SMALL = {
  'api/users.ts': CLIENT + cacheForEver('page') + listKeys('users'),
  'jobs/<b>.ts': CLIENT + listKeys('orders', '</script><b>'),
  'jobs/hash.ts': `${CLIENT}export const read = (id) => redis.hget(\`cache:page:\${id}\`, 'a');`,
  'broken.ts': `${CLIENT}const = 1;`,
};

test('shows counts, findings and the key map, and is worked by keyboard alone', async () => {
  const page = await open(SMALL);
  const rows = await page.locator('.counts tbody tr').allInnerTexts();
  expect(rows.map((row) => row.trim().split(/\s+/).join(' '))).toEqual([
    'no-keys 2',
    'require-ttl 1',
    'api 1 1',
    'jobs 1',
  ]);
  expect(await page.locator('main').innerText()).toMatch(
    /Not checked\s+broken\.ts:4[^]*Key map[^]*WRONGTYPE[^]*cache:page:\*\s+hash, string/,
  );
  expect(await places(page)).toEqual(['api/users.ts:8', 'jobs/<b>.ts:5', 'api/users.ts:5']);

  await page.keyboard.press('/');
  await page.keyboard.type('ORDERS jobs');
  expect(await places(page)).toEqual(['jobs/<b>.ts:5']);
  // Past the three choices and the two buttons.
  for (const key of [...Array(6).fill('Tab'), 'Enter']) await page.keyboard.press(key);
  const shown = await page.locator('.finding:visible del').allInnerTexts();
  expect(shown).toEqual(["-  return redis.keys('</script><b>');"]);

  await page.getByRole('button', { name: 'Clear' }).press('Enter');
  await expect.poll(() => places(page)).toHaveLength(3);
  await page.getByRole('button', { name: 'api' }).press('Space');
  await page.getByLabel('Level').press('End');
  expect(await places(page)).toEqual(['api/users.ts:5']);
  expect(await page.getByRole('status').innerText()).toBe('Showing 1 of 3.');
});

test('is accessible in light and dark, and fits a phone', async () => {
  const page = await open(SMALL);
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
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

test('holds 5,000 findings', async () => {
  const fileOf = (file) =>
    CLIENT + Array.from({ length: 100 }, (_, index) => cacheForEver(`page${file}x${index}`)).join('');
  const page = await open(
    Object.fromEntries(Array.from({ length: 50 }, (_, file) => [`part${file}/a.ts`, fileOf(file)])),
  );
  const status = page.locator('#shown');
  expect(await status.textContent()).toBe('Showing 5000 of 5000.');
  await page.selectOption('[name=folder]', 'part49');
  expect(await status.textContent()).toBe('Showing 100 of 5000.');
});
