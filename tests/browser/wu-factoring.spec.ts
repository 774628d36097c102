// The word on show as a product of commutators.

import { expect } from '@playwright/test';

import { trainer } from './native';
import { test } from './wu';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const factor = (word: string) => (trainer('wu', 'factor', word, '--n', '4') as { expression: string }).expression;

test('short and long words get the expression of the command line, and it can be copied', async ({ playground, page }) => {
  await playground.open({ n: 4, prefix: '' });
  const shown = page.getByRole('math');
  // The last goes to the worker, is no single commutator, and spends the whole budget.
  for (const word of ['ZYXyxzXZYxyXzx', '[[x,y^4],z]^(pzpxzy)', '(xyzp)^30(XYZP)^30']) {
    await playground.prefix.fill(word);
    await expect(shown).toHaveAttribute('aria-label', factor(word));
  }
  await playground.button('Copy the commutators').click();
  await expect(playground.stage).toContainText('Copied.');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(factor('(xyzp)^30(XYZP)^30'));
});

test('exponents are raised, and a word outside [F,F] is told why it has no expression', async ({ playground, page }) => {
  await playground.open({ n: 4, prefix: '[x^9,y]^(zpzpxzy)' });
  await expect(page.getByRole('math').locator('sup')).toHaveText(['9', 'zpzpxzy']);
  await expect(playground.stage).toContainText('Found by Wicks forms');
  await playground.prefix.fill('xxy');
  await expect(playground.stage).toContainText('the exponents of x add up to 2');
  await expect(page.getByRole('math')).toHaveCount(0);
});
