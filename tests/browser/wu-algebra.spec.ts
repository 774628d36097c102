// What the page does with no network: reading, residuals and verdicts.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect } from '@playwright/test';

import { ROOT } from './native';
import { test } from './wu';

test('the page opens on a cycle, and loads no network for it', async ({ playground }) => {
  await playground.open();
  await expect(playground.verdict).toContainText('Proved: a cycle of class 1');
  await expect(playground.lengths()).toHaveText(['0', '0', '0', '0']);
  await expect(playground.stage.locator('u')).toHaveText(await playground.prefix.inputValue());
  expect(playground.requests.filter((address) => /worker|cpu|webgpu|safetensors/.test(address))).toEqual([]);
});

test('a typed word shows its residuals, and the slider those of its beginnings', async ({ playground, page }) => {
  await playground.open();
  await playground.prefix.fill('x z z^-1 y z X');
  await expect(playground.word).toHaveText('xyzX');
  await expect(page.locator('.residual')).toHaveText(['X', 'yz', 'xzX', 'xyX']);
  await expect(playground.lengths()).toHaveText(['1', '2', '3', '3']);
  await expect(playground.verdict).toContainText('It lies outside R0, R1, R2 and R3.');

  await playground.slider.press('ArrowLeft');
  await expect(page.locator('.residual')).toHaveText(['empty', 'yz', 'xz', 'xy']);
  await expect(page.locator('.line').first()).toHaveAttribute('d', 'M0,6 1,5 2,4 3,6');
});

test('typed cycles get the classes of the reference data', async ({ playground }) => {
  const lines = readFileSync(join(ROOT, 'tests/data/wu_class.jsonl'), 'utf8').trim().split('\n');
  const cycles = lines.map((line) => JSON.parse(line) as { n: number; word: number[]; class: number });
  for (const [n, expected] of [[3, 0], [3, 1], [4, 0], [4, 1]] as const) {
    const cycle = cycles.find((known) => known.n === n && known.class === expected);
    await playground.open({ n, prefix: JSON.stringify(cycle?.word) });
    await expect(playground.verdict).toContainText(`Proved: a cycle of class ${expected}`);
    await expect(playground.verdict).toContainText(`π${n + 1}(S2) ≅ ℤ/2`);
  }
});

test('each example is what its name says', async ({ playground, page }) => {
  const promises: [RegExp, RegExp][] = [
    [/as a Brunnian braid/, /Proved: Brunnian, and a cycle/],
    [/Brunnian, but/, /Proved: Brunnian, but not a cycle/],
    [/prefix/, /Not a cycle yet/],
    [/near miss/, /outside R0\./],
    [/boundary/, /class 0/],
    [/non-trivial/i, /class 1/],
    [/commutator/, /Proved: a cycle\..*ℤ\/12 is unknown/],
  ];
  await playground.open();
  for (const n of [3, 4, 5]) {
    await playground.look('Residuals');
    await page.getByRole('radio', { name: `n = ${n}` }).check();
    const names = await page.locator('.examples button').allInnerTexts();
    expect(names.length).toBeGreaterThan(2);
    for (const name of names) {
      await playground.button(name).click();
      await expect(playground.verdict).toContainText(promises.find(([kind]) => kind.test(name))?.[1] ?? name);
      const length = /(\d+) letters/.exec(name)?.[1];
      if (length) await expect(playground.slider).toHaveValue(length);
    }
  }
  await expect(page.getByRole('switch')).toBeDisabled();
});

test('a mistake is marked at its place, and goes when it is mended', async ({ playground, page }) => {
  await playground.open();
  // The characters before the mistake take several bytes each.
  await playground.prefix.fill('x⁻¹y²pz');
  await expect(page.locator('mark')).toHaveText('p');
  await expect(playground.prefix).toHaveAccessibleDescription(/n is 3/);
  await expect(playground.button('Generate')).toBeDisabled();
  await expect(playground.verdict).not.toContainText('cycle');

  await page.getByRole('radio', { name: 'n = 4' }).check();
  await expect(page.locator('mark')).toHaveCount(0);
  await expect(playground.word).toHaveText('Xyypz');
  await expect(playground.button('Generate')).toBeEnabled();
});
