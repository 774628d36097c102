// Words grow letter by letter, unless the visitor asks for less motion.

import { expect } from '@playwright/test';

import { test, type Playground } from './wu';

/** The network needs many letters to undo this prefix, which leaves time to interrupt it. */
const LONG_START = { n: 5, prefix: '(xqYzP)^4' };

async function startWriting(playground: Playground): Promise<void> {
  await playground.open(LONG_START);
  await playground.button('Generate').click();
  await expect(playground.verdict).toContainText('The network is writing');
  await expect.poll(async () => Number(await playground.slider.inputValue())).toBeGreaterThan(20);
}

test('with reduced motion a word appears whole', async ({ playground }) => {
  await playground.open();
  expect(await playground.slider.inputValue()).toBe(await playground.slider.getAttribute('max'));
});

test.describe('with motion', () => {
  test.use({ contextOptions: { reducedMotion: 'no-preference' } });

  test('the opening plays by itself, and can be paused', async ({ playground }) => {
    await playground.open();
    await expect(playground.lengths().first()).not.toHaveText('0');
    await playground.button('Pause').click();
    const length = String((await playground.word.innerText()).length);
    await expect(playground.slider).not.toHaveValue(length);
    await playground.button('Play').click();
    await expect(playground.slider).toHaveValue(length);
    await expect(playground.lengths()).toHaveText(['0', '0', '0', '0']);
  });

  test('Stop keeps the letters seen so far', async ({ playground }) => {
    await startWriting(playground);
    await playground.button('Stop').click();
    await expect(playground.verdict).toContainText('Stopped');
    const stopped = await playground.word.innerText();
    expect(await playground.field('word')).toBe(stopped);

    await playground.open(LONG_START);
    const whole = await playground.generate();
    expect(whole.startsWith(stopped)).toBe(true);
    expect(whole.length).toBeGreaterThan(stopped.length);
  });

  test('typing ends an attempt, and none of its letters come late', async ({ playground, page }) => {
    await startWriting(playground);
    await playground.prefix.fill('xy');
    await page.waitForTimeout(500);
    await expect(playground.word).toHaveText('xy');
    expect(await playground.field('word')).toBeNull();
  });
});
