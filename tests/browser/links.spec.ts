// The address chooses the area, and is not trusted.

import { expect } from '@playwright/test';

import { SAMPLES } from './samples';
import { test } from './site';

const MARKUP = '<img src=x onerror=alert(1)><b>x</b>';

test.describe('with motion', () => {
  test.use({ contextOptions: { reducedMotion: 'no-preference' } });

  test('an empty address opens on a braid in motion, with no model', async ({ site, page }) => {
    await page.context().route(/cpu_bg|webgpu_bg|safetensors/, () => undefined);
    await site.open();
    await expect(page.getByRole('link', { name: 'Braids' })).toHaveAttribute('aria-current', 'page');
    await expect(site.button('Pause')).toBeVisible();
    await expect(site.slider).not.toHaveValue('0');
  });
});

test('a link that names no area means `wu`, as it always has', async ({ site, page }) => {
  await site.open({ n: 4, prefix: 'xpYzx', nontrivial: 1, backend: 'webgpu', seed: 3 });
  expect(await site.fields()).toEqual({ area: 'wu', n: '4', prefix: 'xpYzx', nontrivial: '1', backend: 'webgpu', seed: '3' });
  await site.open({ word: '[[x,y],[x,yz]]' });
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Wu');
  await expect(site.stage).toContainText('class 1');
});

test('the switch and the Back button return to where an area was left', async ({ site, page }) => {
  await site.open({ area: 'wu', backend: 'cpu' });
  await page.getByRole('textbox', { name: 'Prefix' }).fill('xyyz');
  await page.getByRole('link', { name: 'Braids' }).click();
  await expect.poll(() => site.fields()).toMatchObject({ area: 'braid', backend: 'cpu' });
  await page.getByRole('link', { name: 'Cycles' }).click();
  await expect(page.getByRole('textbox', { name: 'Prefix' })).toHaveValue('xyyz');
  await page.goBack();
  await expect(page).toHaveTitle(/braid/i);
});

test('an unknown area is refused', async ({ site }) => {
  await site.open({ area: 'knot' });
  await expect(site.problem).toContainText('area must be one of braid, wu, word');
});

for (const { fields, huge } of SAMPLES) {
  const { area } = fields;

  test(`${area}: a link that asks for a huge word is refused at once`, async ({ site, page }) => {
    await site.open({ area });
    for (const [word, cause] of [[huge, /letters|crossings/], ['1,'.repeat(250_000), /too long/]] as const) {
      await site.open({ area, word });
      await expect(site.problem.or(page.locator('#mistake .message')).first()).toContainText(cause, { timeout: 2_000 });
    }
  });

  test(`${area}: markup in any field of a link, or typed, stays text`, async ({ site, page }) => {
    const stray = page.locator('relator-widget').locator('img, b:text-is("x")');
    await site.open({ area });
    for (const name of new Set(['word', ...Object.keys(await site.fields()).filter((field) => field !== 'area')])) {
      await site.open({ ...fields, [name]: MARKUP });
      await expect(site.problem.or(page.locator('mark')).first()).toBeVisible();
      await expect(stray).toHaveCount(0);
    }
    await site.open(fields);
    await page.getByRole('textbox').first().fill(MARKUP);
    await expect(page.locator('.place').first()).toContainText('<img');
    await expect(stray).toHaveCount(0);
  });
}

test('Back returns to the last key that was typed', async ({ site, page }) => {
  await site.open({ area: 'word', word: 'a' });
  const word = page.getByRole('textbox', { name: 'Word', exact: true });
  await word.fill('b');
  await word.fill('a^3');
  await page.getByRole('link', { name: 'Cycles' }).dispatchEvent('click');
  await expect(page.getByRole('textbox', { name: 'Prefix' })).toBeVisible();
  await page.goBack();
  await expect(word).toHaveValue('a^3');
});
