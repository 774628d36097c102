// The area `wu` works by keyboard and on small screens, and axe-core finds no fault in it.

import { expect } from '@playwright/test';

import { test } from './wu';

for (const [colorScheme, width] of [['light', 1366], ['dark', 360]] as const) {
  test(`no violation and no sideways scrolling: ${colorScheme}, ${width} px`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 768 });
    await playground.open();
    await playground.slider.fill('12');
    await playground.expectSound();

    await playground.open({ n: 5, prefix: 'xqYzP' });
    await playground.generate();
    await playground.expectSound();

    await playground.prefix.fill(`${'xy'.repeat(40)}?${'z'.repeat(40)}`);
    await playground.expectSound();

    await playground.open({ n: 9 });
    await expect(playground.problem).not.toBeEmpty();
    await playground.expectSound();
  });
}

test('the keyboard alone chooses, types and generates', async ({ playground, page }) => {
  await playground.open();
  await page.getByRole('link').last().focus();
  for (const key of ['Tab', 'ArrowRight', 'Tab', 'x', 'p', 'Tab', 'Space', 'Tab', 'Enter']) {
    await page.keyboard.press(key);
  }
  await expect.poll(() => playground.field('word')).toMatch(/^xp./);
  expect([await playground.field('n'), await playground.field('nontrivial')]).toEqual(['4', '1']);
  await expect(playground.button('Generate')).toBeFocused();

  await playground.prefix.press('Enter');
  await expect(playground.stage).toContainText('seed 1');
});
