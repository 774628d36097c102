// The shipped agent in the page, against the same agent on the command line.

import { expect } from '@playwright/test';

import type { Untangling } from '../../www/wasm/algebra';
import type { Preferences } from '../../www/wasm/cpu';
import { FIGURE_1, MUST_GROW, RELATION, test } from './braid';
import { trainer } from './native';

const BACKENDS = { cpu: 'CPU', webgpu: 'WebGPU' };
/** Both sides compute in f32, but add in different orders. */
const TOLERANCE = 1e-3;

const shares = ({ preferences }: Preferences) =>
  new Map(preferences.map(({ move: { kind, at, letter }, probability }) => [`${kind} ${at} ${letter}`, probability]));

for (const [backend, label] of Object.entries(BACKENDS)) {
  test(`${label}: the agent gives its native preferences, and untangles`, async ({ braids, page }) => {
    test.slow();
    for (const word of [MUST_GROW, '(aBcD bCd abaBAB DcB dCbA)^3 fgfGFG', FIGURE_1]) {
      await braids.open({ word, backend, method: 'policy' });
      const found = await page
        .locator('relator-braid')
        .evaluate((area: HTMLElement & { predict(): Promise<Preferences> }) => area.predict());
      const expected = trainer('braid', 'predict', word) as Preferences;
      expect(Math.abs(found.estimate - expected.estimate)).toBeLessThan(10 * TOLERANCE);
      expect(found.preferences).toHaveLength(expected.preferences.length);
      const given = shares(found);
      for (const [move, share] of shares(expected))
        expect(Math.abs((given.get(move) ?? NaN) - share), move).toBeLessThan(TOLERANCE);
    }
    await braids.button('Untangle').click();
    const { length } = (trainer('braid', 'untangle', FIGURE_1, '--method', 'policy') as Untangling).moves;
    await expect(braids.verdict).toContainText(new RegExp(`in ${length} moves.*the network alone on ${label}`), {
      timeout: 0,
    });
    await braids.expectCrossings(0);
    expect(await braids.field('by')).toBe('policy');
  });
}

test('following the hints untangles a braid that must grow, against the agent’s count', async ({ braids, page }) => {
  await braids.open({ word: MUST_GROW });
  await braids.mode('Play by hand').check();
  // The count is the page's own: rounding can break a beam's ties otherwise than on the command line.
  const count = await page.locator('.scores div', { hasText: 'agent' }).locator('dd').innerText();
  for (let made = 0; made < Number(count); made++) {
    await braids.button('Hint').press('Enter');
    await braids.mark(', hinted').press('Enter');
  }
  expect(await braids.field('played')).toContain('i');
  await expect(braids.verdict).toContainText('That is as many as the agent.');
});

test('the policy’s preference is drawn on the moves, as an estimate', async ({ braids, page }) => {
  await braids.open({ word: RELATION });
  await page.getByRole('switch', { name: 'Show the network’s preference' }).check();
  const [best] = (trainer('braid', 'predict', RELATION) as Preferences).preferences;
  const favourite = braids.mark(`at crossing ${(best?.move.at ?? NaN) + 1}, estimate`).first();
  await expect(
    braids.marks.filter({ hasText: `${Math.round(100 * (best?.probability ?? NaN))}%` }).first(),
  ).toBeVisible();
  await expect(page.locator('.legend .badge')).toHaveText('estimate');
  await braids.expectSound();
  await favourite.click();
  await expect(braids.mode('Play by hand')).toBeChecked();
  await expect(braids.moves).toHaveValue('1');
});
