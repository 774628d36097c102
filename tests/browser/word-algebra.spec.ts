// What the word area proves, against the command line.

import { expect } from '@playwright/test';

import type { RelatorWidget } from '../../www/src/widget-types';
import { test } from './site';
import { choose, equal, field, length, proof } from './word';

const HEADLINES: Record<string, string> = { equal: 'Proved: U = V.', different: 'Proved: U ≠ V.', unknown: 'Unknown.' };

test('every example has the command line’s answer', async ({ site, page }) => {
  test.slow();
  await site.open({ area: 'word' });
  const verdicts = new Set<string>();
  for (const view of ['Equal?', 'Length']) {
    await choose(site, view);
    for (const example of await page.getByRole('list', { name: 'Examples' }).getByRole('button').all()) {
      await example.click();
      const { word = '', group = '' } = await site.fields();
      if (view === 'Length') {
        const { lower, upper } = length(word, group);
        await expect(site.verdict).toContainText(`Proved: the length is ${lower === upper ? upper : `between ${lower} and ${upper}`}.`);
      } else {
        const { verdict } = equal(word, group);
        verdicts.add(verdict);
        await expect(site.verdict).toContainText(HEADLINES[verdict] ?? verdict);
      }
    }
  }
  expect(verdicts.size).toBe(3);
});

test('a rewriting is stepped through, and a link keeps the step', async ({ site, page }) => {
  const [group, word] = ['<r,s | s^2, srsr>', 's r^3 s = r^-3'];
  await site.open({ area: 'word', group, word });
  const steps = equal(word, group).certificate?.steps?.length ?? NaN;
  await expect(proof(site)).toHaveCount(steps + 1);
  await expect(proof(site).last()).toContainText('by the relator');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await expect(proof(site)).toHaveCount(steps - 1);
  await site.reload();
  await expect(proof(site)).toHaveCount(steps - 1);
  await site.expectSound();
});

test('an invariant is followed letter by letter', async ({ site }) => {
  await site.open({ area: 'word', word: 'ab = ba', step: 4 });
  await expect(proof(site)).toHaveText([/x ↦ 2x \+ 1\s*$/, /x ↦ 2x\s*$/]);
  await site.button('Step forward').click();
  await expect(proof(site).last()).toContainText('x ↦ 2x + 2');
  await site.open({ area: 'word', word: 'a^7001 = b a^3500 B' });
  await expect(proof(site)).toHaveText([/x ↦ x \+ 7001\s*$/, /x ↦ x \+ 7000\s*$/]);
});

test('mistakes are marked as one types, and no verdict stands beside them', async ({ site, page }) => {
  await site.open({ area: 'word' });
  await field(site, 'U').fill('a b c');
  await expect(page.locator('mark')).toHaveText('c');
  await expect(site.verdict).not.toContainText('Proved');
  await field(site, 'U').fill('b a B = a^2');
  await expect(field(site, 'V')).toHaveValue('a^2');
  await expect(site.verdict).toContainText('Proved: U = V.');

  await choose(site, 'Your own');
  await field(site, 'Presentation').fill('<r,s | r<img src=x>');
  await expect(page.locator('mark')).toHaveCount(1);
  await expect(page.locator('img')).toHaveCount(0);
  await field(site, 'Presentation').fill('<r,s | r = s>');
  await expect(site.verdict).toContainText('Proved: U = V.');
});

test('a search can be cancelled, and begun again', async ({ site, page }) => {
  // The search cannot start until its worker has come.
  let allow: (value?: unknown) => void = () => undefined;
  const allowed = new Promise((resolve) => (allow = resolve));
  await page.context().route(/worker/, (route) => allowed.then(() => route.continue()));
  await site.open({ area: 'word', group: '<x | x^4>', word: 'x^4 = 1' });
  await site.button('Cancel').click();
  await expect(site.verdict).toContainText('Unknown: the search was stopped.');
  allow();
  await site.button('Try again').click();
  await expect(site.verdict).toContainText('Proved: U = V.');
});

test('the algebra recovers the encrypted bit, and a link keeps the words', async ({ site }) => {
  await site.open({ area: 'word', view: 'attack', group: 'artin101', variant: 'hard' });
  for (const bit of [0, 1]) {
    await site.button(`Encrypt ${bit}`).click();
    await expect(site.verdict).toContainText(`Proved: the bit is ${bit}.`);
    const fields = await site.fields();
    expect(equal(`${fields.word ?? ''} = ${fields[`key${bit}`] ?? ''}`, 'artin101').verdict).toBe('equal');
  }
  await expect(site.verdict).toContainText('nothing about real cryptosystems');
  await site.open({ area: 'word', view: 'attack', key0: 'a', key1: 'b', word: 'B a^2 b' });
  await expect(site.verdict).toContainText('Proved: the bit is 0.');
  await site.open({ area: 'word', view: 'attack', key0: 'a', key1: 'b', word: 'ab' });
  await expect(site.verdict).toContainText('Unknown.');
  await expect(site.stage).not.toContainText('one of the keys');
});

test('every view is sound on a phone, and can be exported', async ({ site, page }) => {
  test.slow();
  await page.setViewportSize({ width: 360, height: 740 });
  const burau = { group: 'artin101', word: '[s1 s2 s3, s4 s5^2]^3 = 1' };
  for (const fields of [burau, { word: 'a^45' }, { view: 'attack' }, { view: 'map' }] as Record<string, string>[]) {
    await site.open({ area: 'word', ...fields });
    await expect(site.verdict).toContainText('Proved');
    await site.expectSound();
    const exported = await page.locator('relator-widget').evaluate((widget: RelatorWidget) => ({
      root: new DOMParser().parseFromString(widget.export('svg'), 'image/svg+xml').querySelector('parsererror, title')?.tagName,
      tikz: widget.export('tikz'),
      gap: widget.export('gap'),
    }));
    expect(exported).toEqual({ root: 'title', tikz: expect.stringContaining('\\node'), gap: expect.stringContaining('G := F / [F.') });
  }
});

test('an equation can be typed key by key', async ({ site, page }) => {
  await site.open({ area: 'word', word: 'a' });
  await field(site, 'Word').fill('');
  await page.keyboard.type('b a B = a a');
  await expect(field(site, 'U')).toHaveValue('b a B');
  await expect(field(site, 'V')).toHaveValue('a a');
  await expect(site.verdict).toContainText('Proved: U = V.');
});

test('the end of one rewriting stays in view beside the next', async ({ site }) => {
  await site.open({ area: 'word', group: '<a,b | b a^2 b^-1 = a^3>', word: '[b a b^-1, a] = 1' });
  await expect(proof(site).last()).toHaveText(/1\s*Rewriting V/);
  await expect(proof(site).nth(-2)).toContainText('by the rule');
});

test('a failure does not stand beside another question', async ({ site }) => {
  await site.open({ area: 'word', group: '<a | a>', view: 'map' });
  await expect(site.problem).toContainText('The algebra could not answer.');
  await field(site, 'Presentation').fill('<a | a^');
  await expect(site.problem).toHaveCount(0);
});

test('an attack and a map name their group, even with no controls', async ({ site }) => {
  for (const view of ['attack', 'map']) {
    await site.open({ area: 'word', view, controls: 'none' }, 'embed.html');
    await expect(site.stage).toContainText('in BS(1,2)');
  }
});

test('the length of an equation is refused', async ({ site }) => {
  await site.open({ area: 'word', view: 'length', word: 'a = b' });
  await expect(site.problem).toContainText('is an equation');
});

test('a given ciphertext needs its keys, and outlasts a cancelled search', async ({ site, page }) => {
  await site.open({ area: 'word', view: 'attack', word: 'a' });
  await expect(site.problem).toContainText('needs key0 and key1');

  let allow: (value?: unknown) => void = () => undefined;
  const allowed = new Promise((resolve) => (allow = resolve));
  await page.context().route(/worker/, (route) => allowed.then(() => route.continue()));
  await page.goto('about:blank');
  await site.open({ area: 'word', group: '<x | x^4>', view: 'attack', key0: 'x', key1: 'x^2', word: 'x^5' });
  await site.button('Cancel').click();
  allow();
  await site.button('Try again').click();
  await expect(site.verdict).toContainText('Proved: the bit is 0.');
});
