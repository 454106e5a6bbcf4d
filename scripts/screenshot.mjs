// Makes docs/report.png from the demo's HTML report. It needs a build, and Chromium on the PATH or in CHROMIUM_PATH.
import { execSync, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';

const at = (name) => path.join(import.meta.dirname, '..', name);
const { chromium } = createRequire(at('packages/cli/package.json'))('playwright-core');
const { stdout } = spawnSync(process.execPath, [at('dist/cli.js'), 'check', '--format=html'], {
  cwd: at('fixtures/demo'),
  encoding: 'utf8',
});

const executablePath = process.env.CHROMIUM_PATH ?? execSync('command -v chromium', { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1100, height: 2400 } });
await page.setContent(stdout);
await page.locator('[data-rule=atomic-expire]').evaluate((finding) => (finding.open = true));
const { y, height } = await page.locator('#keys').boundingBox();
await page.screenshot({ path: at('docs/report.png'), clip: { x: 0, y: 0, width: 1100, height: y + height + 16 } });
await browser.close();
