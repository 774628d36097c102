// The next letter, the Brunnian braid and batches, against the command line.

import { expect, type Page } from '@playwright/test';

import type { RelatorWidget } from '../../www/src/widget-types';
import * as native from './native';
import { test } from './wu';

const CYCLE = '[[x,y],[x,yz]]';

const picture = (page: Page) => page.getByRole('img', { name: /^The word’s braid/ });
const exported = (page: Page, format: 'svg' | 'tikz' | 'gap') =>
  page.locator('relator-widget').evaluate((widget: RelatorWidget, wanted) => widget.export(wanted), format);

test('the bars are the command line’s probabilities for the letters read, once they are asked for', async ({ playground, page }) => {
  await playground.open({ prefix: 'xyZxy' });
  await playground.button('Write X').click();
  await expect(playground.prefix).toHaveValue('xyZxyX');
  expect(playground.requests.filter((address) => address.endsWith('.safetensors'))).toEqual([]);

  await playground.button('Ask the network').click();
  for (const read of ['xyZxyX', 'xy']) {
    await playground.slider.fill(String(read.length));
    const { next } = native.trainer('wu', 'predict', read, '--n', '3') as { next: { probability: number }[] };
    for (const [at, letter] of ['x', 'X', 'y', 'Y', 'z', 'Z'].entries()) {
      await expect(playground.button(`Write ${letter}, estimated at ${Math.round(100 * (next[at]?.probability ?? NaN))}%`)).toBeVisible();
    }
  }
  await playground.expectSound();

  await playground.prefix.fill('(xy)^200');
  await expect(page.getByRole('group', { name: 'The next letter' })).toContainText('400 letters');
  await playground.prefix.fill('z');
  await expect(playground.button('Write Z, estimated at 0%')).toBeVisible();
});

test('a cycle’s braid falls apart without any strand, and a link restores the moment', async ({ playground, page }) => {
  const { braid } = native.trainer('wu', 'braid', CYCLE, '--n', '3') as { braid: number[] };
  await playground.open({ prefix: CYCLE });
  await playground.look('Braid');
  await expect(playground.verdict).toContainText('Proved: Brunnian, and a cycle of class 1.');
  await expect(page.getByRole('group', { name: 'R 0' })).toContainText('the residual is empty');
  expect(await exported(page, 'svg')).toBe((native.trainer('braid', 'draw', braid.join()) as { picture: string }).picture);

  for (const strand of [1, 2, 3, 4]) {
    await expect(picture(page)).toHaveAccessibleName(new RegExp(`: ${braid.length} crossings on 4 strands`));
    await playground.button(`Strand ${strand}`).press('Enter');
    await expect(playground.verdict).toContainText(`without strand ${strand} it falls apart`);
    await expect(picture(page)).toHaveAccessibleName(/: 0 crossings on 3 strands/);
    await playground.button('Put it back').click();
  }

  await playground.button('Strand 2').click();
  await page.getByRole('slider', { name: 'Steps taken' }).fill('1');
  await playground.reload();
  const rest = native.trainer('braid', 'remove-strand', braid.join(), '--at', '2') as { braid: number[] };
  await expect(picture(page)).toHaveAccessibleName(new RegExp(`: ${rest.braid.length} crossings on 3 strands`));
  await playground.expectSound();
});

test('the strands show R_1 to R_n, and R_0 stands beside them', async ({ playground, page }) => {
  await playground.open({ prefix: '[[x,y],z]', view: 'braid' });
  await expect(playground.verdict).toContainText('Proved: Brunnian, but not a cycle.');
  await expect(page.getByRole('group', { name: 'R 0' })).toContainText('leaves YXyxxyXY');

  await playground.prefix.fill('[x,y]');
  await expect(playground.verdict).toContainText(/not Brunnian.*without strand 3\./);
  await page.getByRole('button', { name: /tangled/ }).click();
  await expect(playground.verdict).toContainText(/without strand 3 it stays tangled.*4 letters/);

  await playground.prefix.fill('(xz)^2500');
  await expect(playground.stage).toContainText('too long to draw');
});

test.describe('with motion', () => {
  test.use({ contextOptions: { reducedMotion: 'no-preference' } });

  test('a click on a strand itself removes it, and the crossings go one move at a time', async ({ playground, page }) => {
    await playground.open({ prefix: '[[x,y],z]', view: 'braid' });
    const { x, y } = await page.locator('[data-strand="1"] .grip').evaluate((path: SVGPathElement) => {
      const point = path.getPointAtLength(2).matrixTransform(path.getScreenCTM() ?? undefined);
      return { x: point.x, y: point.y };
    });
    await page.mouse.click(x, y);
    expect(await playground.field('strand')).toBe('1');
    await expect(picture(page)).toHaveAccessibleName(/: [1-9]\d* crossings on 3 strands/);
    await expect(picture(page)).toHaveAccessibleName(/: 0 crossings/, { timeout: 15_000 });
  });
});

test('a batch is the command line’s, beside the greedy baseline, and its link needs no network', async ({ playground, page }) => {
  const raw = ['wu', 'generate', '--raw', '--n', '3', '--prefix', 'xyZxy', '--samples', '100', '--seed', '5'];
  const [network, greedy] = [raw, [...raw, '--method', 'greedy']].map(
    (args) => native.lines(...args) as { word: number[]; cycle: boolean; class: number | null }[],
  );
  const expectSide = async (name: string, attempts = network ?? []) => {
    const side = page.getByRole('group', { name, exact: true });
    await expect(side).toContainText(`${attempts.filter(({ cycle }) => cycle).length}% cycles`);
    await expect(side).toContainText(`, ${attempts.filter((attempt) => attempt.class).length} non-trivial`);
  };
  await playground.open({ prefix: 'xyZxy', seed: 5, view: 'batch' });
  await playground.generate();
  await expectSide('The network');
  await expectSide('Greedy search', greedy);
  await playground.expectSound();

  await page.locator('.marks rect').nth(107).click();
  playground.requests.length = 0;
  await playground.reload();
  await expectSide('The given words');
  await expectSide('Greedy search', greedy);
  await playground.look('Residuals');
  await expect(playground.stage).toContainText('The greedy search’s attempt');
  expect(native.check(await playground.word.innerText(), 3).reduced).toEqual(greedy?.[7]?.word);
  expect(playground.requests.filter((address) => /cpu_bg|safetensors/.test(address))).toEqual([]);
});

test('a batch shows its progress, and can be cancelled', async ({ playground, page }) => {
  await playground.open({ n: 5, prefix: '(xqYzP)^8', view: 'batch' });
  await playground.button('Generate 100').click();
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', /\d/);
  await playground.button('Cancel').click();
  await expect(playground.verdict).toContainText('How often');
  expect(await playground.field('attempts')).toBeNull();
});

test('the chart is exported with a line for each residual', async ({ playground, page }) => {
  await playground.open({ prefix: '[[x,y],z]' });
  const texts = await page.evaluate(
    (svg) => Array.from(new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('text'), (text) => text.textContent),
    await exported(page, 'svg'),
  );
  expect(texts).toEqual(['YXyxZXYxyz', 'R0', '8', 'R1', '0', 'R2', '0', 'R3', '0']);
  expect((await exported(page, 'tikz')).match(/\\draw/g)).toHaveLength(8);
});

test('a link with a bad view, strand, step or batch is refused by name', async ({ playground }) => {
  const hundred = Array<string>(100).fill('x').join();
  for (const [fields, cause] of [
    [{ view: 'map' }, 'view must be one of'],
    [{ strand: 5 }, 'strand must be one of 1, 2, 3, 4'],
    [{ word: 'xy', step: 3 }, 'step must be at most 2'],
    [{ n: 3, attempts: 'x,y' }, 'must be 100 words'],
    [{ n: 3, attempts: `${hundred}^999999999` }, 'attempt 100 goes wrong'],
    [{ word: 'y', attempts: hundred.replace('x', '<b>') }, 'attempt 1 goes wrong'],
  ] as const) {
    await playground.open(fields);
    await expect(playground.problem).toContainText(cause);
  }
});
