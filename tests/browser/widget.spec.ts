// `<relator-widget>` in someone else's page.

import { inflateSync } from 'node:zlib';

import { expect, type Page } from '@playwright/test';

import { openNotes, widget } from './notes';
import { SAMPLES, WU } from './samples';
import { SITE, test, type Site } from './site';

const MIRROR = process.env.MIRROR_ADDRESS ?? '';
const EVERY_AREA = SAMPLES.map(({ fields }) => widget(fields)).join('');

const nth = (page: Page, index: number) => page.locator('relator-widget').nth(index);

/** Each of the first widgets shows its verdict, and then runs its network. */
async function expectEveryAreaWorks(site: Site): Promise<void> {
  const { page } = site;
  for (const [index, { verdict, ask }] of SAMPLES.entries()) {
    await expect(nth(page, index)).toContainText(verdict);
    await ask(nth(page, index));
    await site.expectAnswer(nth(page, index));
  }
}

test('twenty widgets share one worker, and one download of each file', async ({ site, page }) => {
  const twenty = Array.from({ length: 20 }, (_, index) => SAMPLES[index % SAMPLES.length] ?? WU);
  let workers = 0;
  page.on('worker', () => workers++);
  await openNotes(page, twenty.map(({ fields }) => widget(fields)).join(''));
  for (const [index, { verdict }] of twenty.entries()) await expect(nth(page, index)).toContainText(verdict);
  expect(site.requests.filter((address) => /cpu_bg|safetensors/.test(address))).toEqual([]);

  for (const [index, { ask }] of twenty.entries()) await ask(nth(page, index));
  for (const index of twenty.keys()) await site.expectAnswer(nth(page, index));
  expect(workers).toBe(1);
  expect(site.requests).toContainEqual(expect.stringContaining('cpu_bg'));
  expect(site.requests).toEqual([...new Set(site.requests)]);
});

test.describe('hosting', () => {
  test.use({ origins: [[SITE, MIRROR], { scope: 'test' }] });

  const strict = (from: string) => `default-src 'none'; script-src ${from} 'wasm-unsafe-eval'; connect-src ${from}`;
  const HOSTS = [
    { name: 'from a second origin', from: MIRROR, workers: 1, forbidden: [] },
    { name: 'under a strict policy', policy: strict("'self'"), workers: 1, forbidden: [] },
    { name: 'under a policy that forbids its worker', from: MIRROR, policy: strict(MIRROR), workers: 0, forbidden: ['worker-src'] },
  ];

  for (const { name, workers, forbidden, ...hosting } of HOSTS) {
    test(`every area works ${name}`, async ({ site, page }) => {
      const violations: string[] = [];
      await page.exposeFunction('violated', (directive: string) => violations.push(directive));
      await page.addInitScript("addEventListener('securitypolicyviolation', (event) => violated(event.effectiveDirective))");
      await openNotes(page, EVERY_AREA, hosting);
      await expectEveryAreaWorks(site);
      expect(violations).toEqual(forbidden);
      expect(page.workers()).toHaveLength(workers);
      expect(site.requests).toContainEqual(expect.stringContaining(`${hosting.from ?? SITE}assets/cpu_bg`));
    });
  }
});

for (const { fields, verdict } of SAMPLES) {
  test(`embed.html shows ${fields.area}, with the controls and the theme of its address`, async ({ site, page }) => {
    await site.open(fields, 'embed.html');
    await expect(site.stage).toContainText(verdict);
    await expect(page.getByRole('textbox').first()).toBeVisible();
    await expect(site.button('SVG')).toHaveCount(0);

    await site.open({ ...fields, controls: 'none', theme: 'dark' }, 'embed.html');
    await expect(page.getByRole('textbox')).toHaveCount(0);
    await expect(page.locator('.frame')).toHaveCSS('color-scheme', /dark/);

    await site.open({ ...fields, controls: 'full' }, 'embed.html');
    await expect(site.button('SVG')).toBeVisible();
  });
}

test('attributes, methods and events', async ({ site, page }) => {
  await page.addInitScript(() => {
    for (const kind of ['relator-ready', 'relator-change', 'relator-error'] as const) {
      document.addEventListener(kind, ({ detail }) => (document.title = JSON.stringify([kind, detail])));
    }
  });
  const lastEvent = async () => (/^\[/.test(await page.title()) ? (JSON.parse(await page.title()) as unknown) : []);
  await openNotes(page, widget({ area: 'wu', prefix: 'xyz' }));
  await expect.poll(lastEvent).toEqual(['relator-ready', { area: 'wu', n: '3', prefix: 'xyz' }]);

  await page.getByRole('textbox').fill('xy');
  await expect.poll(lastEvent).toEqual(['relator-change', { area: 'wu', n: '3', prefix: 'xy' }]);
  await page.evaluate(() => document.querySelector('relator-widget')?.step(-1));
  await expect(site.slider).toHaveValue('1');
  expect(await page.evaluate(() => document.querySelector('relator-widget')?.export('latex'))).toBe('xy');

  await nth(page, 0).evaluate((element) => element.setAttribute('n', '9'));
  await expect.poll(lastEvent).toEqual(['relator-error', { message: expect.stringContaining('n must be one of') as unknown }]);
  await expect(site.stage).toHaveCount(0);

  await page.evaluate((fields) => document.querySelector('relator-widget')?.open(fields), WU.fields);
  await expect(site.stage).toContainText(WU.verdict);
  await expect(site.problem).toHaveCount(0);
});

test('the theme follows the page, and the size does not', async ({ site, page }) => {
  await openNotes(page, EVERY_AREA);
  for (const [index, { verdict }] of SAMPLES.entries()) await expect(nth(page, index)).toContainText(verdict);
  await site.expectSound();
  const height = async () => (await page.locator('main').boundingBox())?.height;
  await page.addStyleTag({ content: 'h1 { font-size: 30px }' });
  const before = await height();
  await expect(page.locator('.frame').first()).toHaveCSS('color-scheme', /light/);

  await page.addStyleTag({ content: 'html { font-size: 62.5%; color: #eee; background: #111 } body { font: 42px/3 cursive } h1 { font: bold 30px serif }' });
  await expect(page.locator('.frame').first()).toHaveCSS('color-scheme', /dark/);
  expect(await height()).toBe(before);
});

test.describe('with motion', () => {
  test.use({ contextOptions: { reducedMotion: 'no-preference' } });

  test('autoplay waits until the widget is in view', async ({ site, page }) => {
    await openNotes(page, `${widget(WU.fields)}<div style="height: 300vh"></div>${widget({ ...WU.fields, autoplay: '' })}`);
    await expect(site.button('Play')).toHaveCount(2);
    await nth(page, 1).scrollIntoViewIfNeeded();
    await expect(nth(page, 1).getByRole('button', { name: 'Pause' })).toBeVisible();
    await expect(nth(page, 0).getByRole('button', { name: 'Play' })).toHaveCount(1);
  });
});

/** The drawing commands of a PDF. */
function commandsOf(pdf: Buffer): string {
  const streams = [...pdf.toString('latin1').matchAll(/\/FlateDecode[^>]*>> stream\n([^]*?)\nendstream/g)];
  return streams.map(([, packed = '']) => inflateSync(Buffer.from(packed, 'latin1')).toString('latin1')).join('');
}

for (const { fields, verdict } of SAMPLES) {
  test(`${fields.area} prints as a line drawing in dark ink, though it was never in view`, async ({ site, page }) => {
    await openNotes(page, `<div style="height: 200vh"></div>${widget({ ...fields, theme: 'dark', controls: 'full' })}`);
    await expect(site.stage).toContainText(verdict);
    await page.emulateMedia({ media: 'print' });
    await expect(page.locator('.frame')).toHaveCSS('color', 'rgb(34, 32, 28)');
    await expect(page.getByRole('textbox').or(site.slider).or(site.button('SVG'))).toHaveCount(0);
    // The first strand, residual or letter is drawn in the light theme's blue, #1f5fa8.
    expect(commandsOf(await page.pdf()).includes('.1216 .3725 .6588 RG')).toBe(true);
  });
}
