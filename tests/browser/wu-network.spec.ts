// The shipped networks in the page, against the same networks on the command line.

import { expect } from '@playwright/test';

import * as native from './native';
import { test, type Playground } from './wu';

const PREFIX = 'xyZxy';
const SMALLEST = { name: 'wu-n3', n: 3, nontrivial: false };
const BACKENDS = { cpu: 'CPU', webgpu: 'WebGPU' };
/** Both sides compute in f32, but add in different orders. */
const LOGIT_TOLERANCE = 1e-3;

const fieldsOf = ({ n, nontrivial }: native.Model) => ({ n, nontrivial: Number(nontrivial), prefix: PREFIX });

/** A seed whose native attempt is a cycle, or is not. Of the first four, the one with the shortest word. */
function shortestSeed(cycle: boolean, model: native.Model, prefix = PREFIX): number {
  const found: { seed: number; length: number }[] = [];
  for (let seed = 0; seed < 100 && found.length < 4; seed++) {
    const attempt = native.attempt(prefix, model, seed);
    if (attempt.cycle === cycle) found.push({ seed, length: attempt.word.length });
  }
  const [shortest] = found.sort((a, b) => a.length - b.length);
  if (!shortest) throw new Error(`No seed below 100 suits ${model.name}.`);
  return shortest.seed;
}

async function expectProvedCycle(playground: Playground, n: number): Promise<void> {
  const word = await playground.generate();
  await expect(playground.problem).toHaveCount(0);
  expect(word.startsWith(PREFIX)).toBe(true);
  const checked = native.check(word, n);
  expect(checked.cycle).toBe(true);
  await expect(playground.verdict).toContainText(
    n <= 4 ? `Proved: a cycle of class ${checked.class ?? NaN}.` : /Proved: a cycle\..*is unknown/,
  );
  await expect(playground.lengths()).toHaveText(Array<string>(n + 1).fill('0'));
}

test('there is a model for every choice that the page offers', () => {
  const offered = ['wu-n3', 'wu-n3-nontrivial', 'wu-n4', 'wu-n4-nontrivial', 'wu-n5'];
  expect(native.MODELS.map(({ name }) => name).sort()).toEqual(offered);
});

for (const [backend, label] of Object.entries(BACKENDS)) {
  test(`${label}: every model gives its native logits, in one worker`, async ({ playground, page }) => {
    test.slow();
    for (const model of native.MODELS) {
      for (const prefix of ['', PREFIX, '[[x,y],[x,yz]]zz']) {
        await playground.open({ ...fieldsOf(model), prefix, backend });
        const found = (await playground.predict()).next;
        const expected = native.predict(prefix || '[]', model).next;
        expect(found).toHaveLength(2 * model.n + 1);
        const gap = Math.max(...found.map(({ logit }, at) => Math.abs(logit - (expected[at]?.logit ?? NaN))));
        expect(gap, `${model.name} after "${prefix}"`).toBeLessThan(LOGIT_TOLERANCE);
      }
    }
    expect(page.workers()).toHaveLength(1);
    const runtimes = playground.requests.flatMap((address) => /(cpu|webgpu)_bg/.exec(address)?.[1] ?? []);
    expect(runtimes).toEqual([backend]);
  });

  test(`${label}: Generate writes a cycle that the command line confirms`, async ({ playground }) => {
    test.slow();
    await playground.open({ ...fieldsOf(SMALLEST), backend, seed: shortestSeed(true, SMALLEST) });
    await expectProvedCycle(playground, SMALLEST.n);
    await expect(playground.stage).toContainText(`on ${label}`);
  });
}

for (const model of native.MODELS) {
  test(`${model.name} writes the command line's words, seed for seed`, async ({ playground }) => {
    await playground.open({ ...fieldsOf(model), seed: 7 });
    for (const seed of [7, 8, 9]) {
      const word = await playground.generate();
      await expect(playground.stage).toContainText(`on CPU, seed ${seed}`);
      expect(native.check(word, model.n).reduced).toEqual(native.attempt(PREFIX, model, seed).word);
    }
  });

  test(`${model.name} writes a cycle, and the page gives its class or says unknown`, async ({ playground }) => {
    await playground.open({ ...fieldsOf(model), seed: shortestSeed(true, model) });
    await expectProvedCycle(playground, model.n);
  });
}

test('an attempt that fails is called a failure', async ({ playground }) => {
  // The network has few letters left in which to undo so long a prefix.
  const prefix = '(xz)^50';
  await playground.open({ n: 3, prefix, seed: shortestSeed(false, SMALLEST, prefix) });
  const word = await playground.generate();
  expect(native.check(word, 3).cycle).toBe(false);
  await expect(playground.verdict).toContainText('This attempt of the network is not a cycle');
});
