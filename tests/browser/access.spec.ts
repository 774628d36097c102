// Every area works by keyboard and on small screens, and axe-core finds no fault in it.

import { expect } from '@playwright/test';

import { SAMPLES } from './samples';
import { test } from './site';

for (const { fields, verdict } of SAMPLES) {
  const { area } = fields;

  for (const [colorScheme, width] of [['light', 1366], ['dark', 360]] as const) {
    test(`${area}: no violation and no sideways scrolling, ${colorScheme}, ${width} px`, async ({ site, page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 768 });
      await site.open({ area });
      await site.button('GAP').click();
      await site.expectSound();
      await site.open({ ...fields, theme: colorScheme }, 'embed.html');
      await site.expectSound();
    });
  }

  test(`${area}: Tab reaches every control, and a clicker steps`, async ({ site, page }) => {
    await site.open(fields);
    await expect(site.stage).toContainText(verdict);
    await site.slider.first().fill('1');
    await page.getByRole('heading', { level: 1 }).click();
    await page.keyboard.press('PageDown');
    await expect(site.slider.first()).toHaveValue('2');
    await page.keyboard.press('ArrowLeft');
    await expect(site.slider.first()).toHaveValue('1');

    const controls = page.locator('main').locator('button:enabled:visible, input:enabled:visible:not([type=radio]), input:checked');
    await controls.evaluateAll((all) => {
      for (const control of all) control.addEventListener('focus', () => control.setAttribute('data-reached', ''));
    });
    for (let presses = 0; presses < 150 && (await page.locator('footer :focus').count()) === 0; presses++) {
      await page.keyboard.press('Tab');
    }
    await expect(controls.and(page.locator(':not([data-reached], [tabindex="-1"])'))).toHaveCount(0);
  });

  test(`${area}: nothing moves for a visitor who asks for less motion`, async ({ site, page }) => {
    await site.open({ area });
    await expect(site.stage).toContainText('Proved');
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await expect(site.button('Pause')).toHaveCount(0);
    await site.button('Play').first().click();
    expect(await site.button('Pause').count()).toBe(0);
  });
}

test('proved, estimated, unknown and failed differ in more than colour', async ({ site, page }) => {
  await site.open({ area: 'word' });
  await expect(page.locator('.statement.proved').first()).toContainText('Proved');
  const lineOf = (tone: string) =>
    page.locator('.statement').first().evaluate((element, name) => {
      element.setAttribute('class', `statement ${name}`);
      return getComputedStyle(element).borderLeftStyle;
    }, tone);
  const lines = [await lineOf('proved'), await lineOf('estimate'), await lineOf('unknown'), await lineOf('warning')];
  expect(new Set(lines).size).toBe(lines.length);
});
