// Building a braid, and playing its moves by mouse, touch and keyboard.

import { expect } from '@playwright/test';

import { RELATION, test } from './braid';

/** A count to beat that comes with the link, so that no network is needed. */
const GAME = { word: RELATION, mode: 'play', moves: 'b0x2x1x0' };

test('all four moves can be played, taken back, and kept in the address', async ({ braids, page }) => {
  await braids.open({ word: '1 3 -1 -3 2 1 2 -1 -2 -1', mode: 'play', moves: 'c0x1x0b0x2x1x0' });
  await braids.mark('Commute σ1, σ3 at crossing 1').click();
  await braids.mark('Cancel σ1, σ1 inverse').click();
  await braids.mark('Cancel σ3').click();
  await braids.button('Insert σ inverse, σ').click();
  await braids.mark('Insert σ3 inverse, σ3 after crossing 6').click();
  await braids.mark('Braid move σ2, σ1, σ2 at crossing 1').click();
  await page.keyboard.press('PageUp');
  await braids.mark('Cancel σ3 inverse').click();
  await braids.reload();
  expect(await braids.field('played')).toBe('c0x1x0i6.-3x6');
  await braids.mark('Braid move σ2, σ1, σ2 at crossing 1').click();
  for (let pairs = 3; pairs > 0; pairs--) await braids.mark(`at crossing ${pairs}`).click();
  await expect(braids.verdict).toContainText(/You untangled it in 9 moves.*2 more than.*at least 7/);
  await braids.button('Start again').click();
  await braids.expectCrossings(10);
});

test('a game can be played by keyboard alone', async ({ braids, page }) => {
  await braids.open(GAME);
  await braids.mode('Play by hand').focus();
  await page.keyboard.press('Tab');
  await expect(braids.mark('at crossing 1')).toBeFocused();
  await page.keyboard.press('ArrowRight');
  await expect(braids.mark('at crossing 2')).toBeFocused();
  await page.keyboard.press('ArrowLeft');
  for (const [key, left] of [
    ['Enter', 6],
    ['ArrowRight', 6],
    ['Enter', 4],
    ['Enter', 2],
    ['Enter', 0],
  ] as const) {
    await page.keyboard.press(key);
    await braids.expectCrossings(left);
  }
  await expect(braids.verdict).toContainText(/You untangled it in 4 moves.*No untangling is shorter/);
});

test('pressing one place adds a crossing, inverts it, and removes it', async ({ braids, page }) => {
  await braids.open({ word: '1', strands: 3, mode: 'build' });
  const { x, y, width, height } = (await braids.mark('Add σ2 as crossing 2').boundingBox()) ?? {
    x: 0,
    y: 0,
    width: 0,
    height: 0,
  };
  for (const word of ['1 2', '1 -2', '1']) {
    await page.mouse.click(x + width / 2, y + height / 2);
    await expect(braids.word).toHaveValue(word);
  }
  await braids.button('Add a strand').click();
  await braids.mark('Add σ1 as crossing 2').focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowLeft', 'Enter', 'Enter']) await page.keyboard.press(key);
  await expect(braids.word).toHaveValue('-3 1');
  await expect(braids.button('Drop the last strand')).toBeDisabled();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: 'dark' });

  test('moves are made by touch, in either direction, and every mode is sound', async ({ braids }) => {
    for (const orientation of ['horizontal', 'vertical']) {
      await braids.open({ ...GAME, orientation });
      await braids.mark('at crossing 1').tap();
      await braids.mark('Cancel σ2').tap();
      await braids.expectCrossings(4);
    }
    await braids.button('Insert σ, σ inverse').tap();
    await braids.expectSound();
    await braids.mode('Build').tap();
    await braids.mark('Invert σ1 as crossing 1').tap();
    await expect(braids.word).toHaveValue('-1 2 1 -2 -1 -2');
    await braids.expectSound();
  });

  test('one finger pans a long braid, and two zoom it', async ({ braids, page }) => {
    await braids.open({ word: '(aB)^250' });
    await braids.picture.scrollIntoViewIfNeeded();
    const y = ((await braids.picture.boundingBox())?.y ?? NaN) + 40;
    const screen = await page.context().newCDPSession(page);
    const swipe = async (...stages: number[][]) => {
      for (const [stage, fingers] of [...stages, []].entries()) {
        const type = stage === 0 ? 'touchStart' : fingers.length > 0 ? 'touchMove' : 'touchEnd';
        await screen.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map((x, id) => ({ x, y, id })) });
      }
    };
    const overview = braids.diagram.getByText(/^Crossings/);
    await swipe([300], [200], [100], [50]);
    await expect(overview).toHaveText(/^Crossings \d–1\d of/);
    await swipe([40, 320], [100, 260], [150, 210]);
    await expect(overview).toHaveText(/–[2-9]\d of/);
  });
});

test('the count is of the moves up to the step on show', async ({ braids }) => {
  await braids.open({ word: '1 -1', mode: 'play', moves: 'x0', played: 'x0i0.1x0', step: 1 });
  await expect(braids.verdict).toContainText(/You untangled it in 1 move\..*as many as/s);
});

test('nothing is said of the last braid while the field cannot be read', async ({ braids }) => {
  await braids.open(GAME);
  await expect(braids.stage).toContainText('At least');
  await braids.word.fill('1 2 (');
  await expect(braids.stage).not.toContainText('At least');
  await expect(braids.button('Hint')).toBeDisabled();
  await braids.mode('Watch').check();
  await expect(braids.line).toBeEmpty();
});
