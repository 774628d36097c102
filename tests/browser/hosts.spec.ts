// The examples as `examples/build` made them from the zip, the classroom file, and the npm package.

import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { expect } from '@playwright/test';

import { ROOT } from './native';
import { SAMPLES, WU } from './samples';
import { test } from './site';

const EXAMPLES = process.env.EXAMPLES_ADDRESS ?? '';
const TRIVIAL = /Proved/;

test.use({ origins: [[EXAMPLES, 'file:'], { scope: 'test' }] });

test('plain HTML', async ({ site, page }) => {
  await page.goto(`${EXAMPLES}html/`);
  await expect(site.stage).toContainText([/Proved/, /Proved/, /Proved/]);
  await expect(site.problem).toHaveCount(0);
});

test('an iframe', async ({ site, page }) => {
  await page.goto(`${EXAMPLES}iframe/`);
  await expect(page.frameLocator('iframe').locator(site.stage)).toContainText(TRIVIAL);
  expect(await page.frames()[1]?.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
});

test('reveal.js: typing in a widget does not drive the slides, and Escape hands the keys back', async ({ site, page }) => {
  const slides = () => page.evaluate('({ ...Reveal.getIndices(), paused: Reveal.isPaused(), overview: Reveal.isOverview() })');
  await page.goto(`${EXAMPLES}reveal/`);
  await expect(site.stage.first()).toContainText(TRIVIAL);
  await expect(site.stage.first()).toBeInViewport({ ratio: 1 });
  const field = page.getByRole('textbox');
  await field.clear();
  await field.pressSequentially('b o n');
  await field.press('ArrowRight');
  await field.press('PageDown');
  await expect(field).toHaveValue('b o n');
  expect(await slides()).toMatchObject({ h: 0, paused: false, overview: false });

  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowRight');
  expect(await slides()).toMatchObject({ h: 1, overview: false });
  await expect(site.stage.last()).toContainText(WU.verdict);
});

test('mdBook: the arrow keys step the widget, and leave the chapter alone', { tag: '@full' }, async ({ site, page }) => {
  await page.goto(`${EXAMPLES}mdbook/cycles.html`);
  await expect(site.stage).toContainText(WU.verdict);
  await site.slider.fill('5');
  await site.button('Play').press('ArrowLeft');
  await expect(site.slider).toHaveValue('4');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowLeft');
  await expect(page).toHaveURL(/braids/);
  await expect(site.stage).toContainText(TRIVIAL);
});

test('Sphinx', { tag: '@full' }, async ({ site, page }) => {
  await page.goto(`${EXAMPLES}sphinx/`);
  await expect(site.stage).toContainText(TRIVIAL);
});

test('the classroom file runs every area from disk, alone and offline', async ({ site, page, context }, { outputDir }) => {
  const file = join(outputDir, 'lecture.html');
  mkdirSync(outputDir, { recursive: true });
  copyFileSync(join(ROOT, 'www/dist/relator-classroom.html'), file);
  await context.setOffline(true);
  for (const { fields, verdict, ask } of SAMPLES) {
    await site.open(fields, pathToFileURL(file).href);
    await expect(site.stage).toContainText(verdict);
    await ask(page.locator('relator-widget'));
    await site.expectAnswer();
  }
  expect(site.requests.filter((address) => !/^(data|blob):/.test(address))).toEqual([pathToFileURL(file).href]);
});

const CONSUMER = `
  import 'relator-widget';
  import type { RelatorWidget } from 'relator-widget';

  const widget: RelatorWidget = document.createElement('relator-widget');
  // @ts-expect-error There is no such theme.
  widget.theme = 'sepia';
  document.addEventListener('relator-ready', (event) => (document.title = event.detail.area));
  document.body.append(widget);
  void widget.open(${JSON.stringify(WU.fields)});
`;

test('the npm package installs, has types, and survives a bundler', async ({ site, page }, { outputDir }) => {
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: outputDir, encoding: 'utf8' }).trim();
  const tool = (name: string) => join(ROOT, 'node_modules/.bin', name);
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, 'package.json'), '{"type": "module"}');
  writeFileSync(join(outputDir, 'main.ts'), CONSUMER);
  writeFileSync(join(outputDir, 'index.html'), '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.ts"></script>');

  run('npm', 'install', '--offline', '--no-audit', `./${run('npm', 'pack', '--ignore-scripts', '--silent', ROOT)}`);
  run(tool('tsc'), 'main.ts', '--noEmit', '--strict', '--module', 'preserve', '--skipDefaultLibCheck');
  run(tool('vite'), 'build', '--base', './', '--emptyOutDir', '--outDir', join(ROOT, 'examples/built/bundled'));

  await page.goto(`${EXAMPLES}bundled/`);
  await expect(page).toHaveTitle('wu');
  await WU.ask(site.page.locator('relator-widget'));
  await site.expectAnswer();
  expect(page.workers()).toHaveLength(1);
});
