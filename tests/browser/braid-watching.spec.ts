// Reading a braid, watching it untangle, and links to that. None of it needs a network.

import { expect } from '@playwright/test';

import type { RelatorWidget } from '../../www/src/widget-types';
import { FIGURE_1, RELATION, test } from './braid';
import { trainer } from './native';
import { fragment } from './site';

test('every notation is read and echoed, and a mistake is marked at its place', async ({ braids, page }) => {
  await braids.open();
  for (const text of ['1,-2', 'aB', '\\sigma_1\\sigma_2^{-1}', 'σ₁σ₂⁻¹', 's0/s1', 'BR[3,{1,-2}]', '< 1 -2 >']) {
    await braids.word.fill(text);
    await expect(braids.picture).toHaveAccessibleName('A braid of 2 crossings on 3 strands: σ1, σ2 inverse');
    await expect(braids.word).toHaveAccessibleDescription(/Read as .*2 crossings, 3 strands/);
  }
  await expect(braids.verdict).toContainText(/Proved: not trivial.*Strand 1 ends in position 3/);
  await braids.word.fill('1 2 ? 1');
  await expect(page.locator('mark')).toHaveText('?');
  await braids.word.fill('s1*s2');
  await page.getByRole('radio', { name: 's0 (Sage)' }).check();
  await expect(braids.picture).toHaveAccessibleName(/4 strands: σ2, σ3$/);
  await braids.word.fill('');
  await expect(braids.picture).toHaveAccessibleName('A braid of 0 crossings on 1 strand');
});

test('each example is what its name says', async ({ braids }) => {
  await braids.open();
  const trivial = [
    'The paper’s Figure 1',
    'The braid relation',
    'Nothing cancels at first',
    'The full twist is central',
  ];
  for (const name of [...trivial, 'Five hundred crossings', 'It must grow first']) {
    await braids.button(name).click();
    await expect(braids.verdict).toContainText(/It untangles in \d+ moves.*with no network/);
    if (name.startsWith('Five')) await braids.expectCrossings(500);
  }
  expect(await braids.field('moves')).toMatch(/^(c\d+)*i/);
  await braids.button('The plait, which is Brunnian').click();
  await expect(braids.verdict).toContainText(/not trivial.*It is Brunnian/);
  expect(braids.requests.filter((address) => /cpu_bg|webgpu_bg|safetensors/.test(address))).toEqual([]);
});

test('keys, a clicker and the slider step through named moves, and the address keeps the place', async ({
  braids,
  page,
}) => {
  await braids.open({ word: RELATION, moves: 'b0x2x1x0' });
  await expect(braids.line).toContainText('Next, move 1: Braid move');
  await page.keyboard.press('ArrowRight');
  await expect(braids.picture).toHaveAccessibleName(/: σ2, σ1, σ2, σ2 inverse/);
  await page.keyboard.press('PageDown');
  await braids.expectCrossings(4);
  await braids.moves.fill('4');
  await expect(braids.line).toHaveText('No crossings are left.');
  await page.keyboard.press('PageUp');
  await expect(braids.line).toContainText('Next, move 4: Cancel');
  const before = await braids.paths();
  await braids.reload();
  await expect(braids.moves).toHaveValue('3');
  await expect.poll(() => braids.paths()).toBe(before);
  await expect(braids.verdict).toContainText('It untangles in 4 moves');
});

test('a link is refused if its moves do not replay, or its word is huge', async ({ braids, page }) => {
  const refusals = [
    [{ word: RELATION, moves: 'x0x0x0' }, 'move 1 does not fit'],
    [{ word: RELATION, played: 'b0<b>' }, 'move 1 is not written like'],
    [{ word: RELATION, moves: 'b0', step: 2 }, 'step must be'],
    [{ word: RELATION, moves: 'b0', by: '<i>me</i>' }, 'must name a method'],
    [{ word: '((aB)^99999)^99999' }, /5,?000/],
    [{ word: '40' }, 'at most 32'],
    [{ word: '3', strands: 3 }, 'character 1'],
  ] as const;
  for (const [fields, cause] of refusals) {
    await page.goto(fragment({ area: 'braid', ...fields }));
    await expect(braids.problem).toContainText(cause);
  }
  await braids.open({ word: RELATION, moves: 'b0x2', by: 'beam' });
  await expect(braids.verdict).toContainText('still tangled after 2 moves');
});

test('the exports are those of the command line, in both directions', async ({ braids, page }) => {
  for (const orientation of ['horizontal', 'vertical']) {
    await braids.open({ word: FIGURE_1, orientation });
    for (const format of ['svg', 'tikz'] as const) {
      const exported = await page
        .locator('relator-widget')
        .evaluate((widget: RelatorWidget, as) => widget.export(as), format);
      expect(trainer('braid', 'draw', FIGURE_1, '--format', format, '--orientation', orientation)).toMatchObject({
        picture: exported,
      });
    }
  }
});

test('a long braid is drawn only where it is seen, and pans and zooms', async ({ braids, page }) => {
  await braids.open({ word: '(aB)^250' });
  const overview = braids.diagram.getByText(/^Crossings/);
  await expect(overview).toHaveText(/^Crossings 1–\d\d of 500$/);
  const near = (await braids.paths()).length;
  const { x, y, width } = (await braids.picture.boundingBox()) ?? { x: 0, y: 0, width: 0 };
  await page.mouse.move(x + width - 40, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 40, y + 40, { steps: 3 });
  await page.mouse.up();
  await expect(overview).toHaveText(/^Crossings \d\d–\d\d of/);
  await page.getByRole('slider', { name: 'Pan along the braid' }).press('End');
  await expect(overview).toHaveText(/–500 of 500$/);
  await braids.button('Show the whole braid').click();
  await expect(overview).toBeHidden();
  expect((await braids.paths()).length).toBeGreaterThan(15 * near);
  await braids.button('Zoom in').click();
  await expect(overview).toBeVisible();
});

test.describe('in motion', () => {
  test.use({ contextOptions: { reducedMotion: 'no-preference' } });

  test('the playground opens on a braid that untangles before any model has loaded', async ({ braids, page }) => {
    await page.goto('./');
    await expect(braids.line).toContainText(/^\s*Move \d/);
    const seen = new Set<string>();
    await expect.poll(async () => seen.add(await braids.paths()).size, { intervals: [30] }).toBeGreaterThan(8);
    await braids.button('Pause').click();
    await expect(braids.line).toContainText('Next, move');
    await expect(braids.verdict).toContainText('with no network');
    expect(braids.requests.filter((address) => /cpu_bg|webgpu_bg|safetensors/.test(address))).toEqual([]);
  });

  test('at 500 crossings a frame takes less of the page’s thread than there is between frames', async ({
    braids,
    page,
  }) => {
    await braids.open({ word: '(aBcD bCd abaBAB DcB dCbA)^25' });
    await expect(braids.button('Pause')).toBeVisible();
    const profiler = await page.context().newCDPSession(page);
    await profiler.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () =>
      (await profiler.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN;
    const [frames, before] = [60, await busy()];
    await page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, frames);
    const milliseconds = (1000 * ((await busy()) - before)) / frames;
    await expect(braids.button('Pause')).toBeVisible();
    console.log(`${milliseconds.toFixed(1)} ms for each frame`);
    expect(milliseconds).toBeLessThan(1000 / 60);
  });
});

test('a step needs no moves beside it', async ({ braids }) => {
  await braids.open({ word: RELATION, step: 2 });
  await expect(braids.problem).toHaveCount(0);
  await expect(braids.moves).toHaveValue('2');
  await braids.expectCrossings(4);
});
