// The page works by keyboard and on small screens, and axe-core finds no fault in it.

import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

import { test } from './playground';

async function expectSound(page: Page): Promise<void> {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [['light', 1366], ['dark', 360]] as const) {
  test(`no violation and no sideways scrolling: ${colorScheme}, ${width} px`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 768 });
    await playground.open();
    await playground.slider.fill('12');
    await expectSound(page);

    await playground.open({ n: 5, prefix: 'xqYzP' });
    await playground.generate();
    await expectSound(page);

    await playground.prefix.fill(`${'xy'.repeat(40)}?${'z'.repeat(40)}`);
    await expectSound(page);

    await playground.open({ n: 9 });
    await expect(playground.problem).not.toBeEmpty();
    await expectSound(page);
  });
}

test('the keyboard alone chooses, types and generates', async ({ playground, page }) => {
  await playground.open();
  for (const key of ['Tab', 'ArrowRight', 'Tab', 'x', 'p', 'Tab', 'Space', 'Tab', 'Enter']) {
    await page.keyboard.press(key);
  }
  await expect.poll(() => playground.field('word')).toMatch(/^xp./);
  expect([playground.field('n'), playground.field('nontrivial')]).toEqual(['4', '1']);
  await expect(playground.button('Generate')).toBeFocused();

  await playground.prefix.press('Enter');
  await expect(playground.stage).toContainText('seed 1');
});
