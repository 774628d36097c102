// The address holds the state of `wu`, and is not trusted.

import { expect } from '@playwright/test';

import type { Fields } from './site';
import { test } from './wu';

test('a link restores the settings and the generated word, with no network', async ({ playground, page }) => {
  await playground.open();
  await page.getByRole('radio', { name: 'n = 4' }).check();
  await page.getByRole('switch').check();
  await playground.prefix.fill('[x, p] y');
  const word = await playground.generate();
  const headline = (await playground.verdict.innerText()).includes('Proved') ? 'Proved' : 'Not a cycle';
  expect(await playground.field('word')).toBe(word);

  playground.requests.length = 0;
  await playground.reload();
  await expect(playground.word).toHaveText(word);
  await expect(playground.prefix).toHaveValue('[x, p] y');
  await expect(page.getByRole('radio', { name: 'n = 4' })).toBeChecked();
  await expect(page.getByRole('switch')).toBeChecked();
  await expect(playground.verdict).toContainText(headline);
  expect(playground.requests.filter((address) => address.includes('safetensors'))).toEqual([]);
});

test('fields are read from the query too, and move behind the #', async ({ playground, page }) => {
  await page.goto('./?backend=webgpu&n=4&prefix=p');
  await expect(page.getByRole('radio', { name: 'WebGPU' })).toBeChecked();
  await page.getByRole('radio', { name: 'CPU' }).check();
  expect(page.url()).toMatch(/\/#area=wu&n=4&prefix=p&backend=cpu$/);
  await expect(playground.word).toHaveText('p');
});

test('the word of a link is checked, and not credited to the network', async ({ playground }) => {
  await playground.open({ n: 3, prefix: 'X', word: '[[x,y],z]', class: 1 });
  await expect(playground.verdict).toContainText('Not a cycle.');
  await expect(playground.stage).toContainText('The given word');
  await expect(playground.stage).not.toContainText('attempt');
});

const BAD_LINKS: [string, Fields, RegExp][] = [
  ['an unknown n', { n: 9 }, /n must be one of 3, 4, 5/],
  ['an unknown backend', { backend: 'cuda' }, /backend must be one of cpu, webgpu/],
  ['a negative seed', { seed: -1 }, /seed must be a whole number/],
  ['a class for n = 5', { n: 5, nontrivial: 1 }, /unknown for n = 5/],
  ['a letter beyond n', { n: 3, word: 'xyp' }, /character 3/],
  ['a huge power', { word: '(xy)^999999999' }, /5,?000/],
  ['deep commutators', { word: `${'['.repeat(60)}x${',y]'.repeat(60)}` }, /5,?000/],
  ['a megabyte of letters', { word: 'xy'.repeat(500_000) }, /too long/],
];

for (const [name, fields, cause] of BAD_LINKS) {
  test(`a link with ${name} is refused, and the page still works`, async ({ playground }) => {
    await playground.open(fields);
    await expect(playground.problem).toContainText(cause, { timeout: 1_000 });
    await playground.prefix.fill('[[x,y],[x,yz]]');
    await expect(playground.verdict).toContainText('class 1');
    await expect(playground.problem).toHaveCount(0);
  });
}

test('the longest word that a link may hold is shown', async ({ playground }) => {
  await playground.open({ n: 5, word: '(xq)^2500' });
  await expect(playground.lengths()).toHaveText(['7502', '2500', '5000', '5000', '5000', '2500']);
});

test('markup in a link stays text', async ({ playground, page }) => {
  const markup = '<b>x</b>';
  await playground.open({ prefix: markup });
  await expect(page.locator('.place')).toHaveText(markup);
  await playground.open({ word: markup });
  await expect(playground.problem).toContainText('b is not a generator');
  await expect(page.locator('relator-widget b')).toHaveCount(0);
});
