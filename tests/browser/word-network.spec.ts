// The word models in the page, against the same models on the command line.

import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { expect } from '@playwright/test';

import { ROOT, TRAINER } from './native';
import { test, type Site } from './site';
import { choose, equal, length, meter } from './word';

const WEIGHTS = join(ROOT, 'core/models/weights');
const BACKENDS = { cpu: 'CPU', webgpu: 'WebGPU' };
/** Both sides compute in f32, but add in different orders. */
const TOLERANCE = 2e-3;

/** Near misses, whose similarity is neither 0 nor 1. */
const WORDS = {
  bs12: ['a b a^2 B A b^2 a B', 'a b a^3 B A b^2 a B'],
  artin101: ['s1 s2 S7 s40 s2 s101 S3 s1', 's2 s1 S7 s40 s2 s101 S3 s1'],
};

const useModel = ({ page }: Site, file: string) => page.locator('input[type=file]').setInputFiles(file);

async function expectSimilarity(site: Site, expected: number, remark: string): Promise<void> {
  await expect(site.verdict).toContainText(remark, { timeout: 60_000 });
  expect(Math.abs((await meter(site, 'Similarity')) - expected)).toBeLessThan(TOLERANCE);
}

test('the page knows of every shipped word model', () => {
  const names = Object.keys(WORDS).flatMap((group) => ['attack', 'embedding', 'length'].map((kind) => `word-${group}-${kind}.safetensors`));
  expect(readdirSync(WEIGHTS).filter((file) => file.startsWith('word-')).sort()).toEqual(names.sort());
});

for (const [backend, label] of Object.entries(BACKENDS)) {
  test(`${label}: every model gives its native outputs`, async ({ site }) => {
    test.slow();
    for (const [group, words] of Object.entries(WORDS)) {
      for (const word of words) {
        await site.open({ area: 'word', group, word, backend });
        const { estimate } = length(word, group, '--estimate');
        await expect(site.verdict).toContainText(new RegExp(`Estimate: length ${estimate}(?!\\d).*ran on ${label}`, 's'), { timeout: 60_000 });
      }
      const word = words.join(' = ');
      await site.open({ area: 'word', group, word, backend });
      await expectSimilarity(site, equal(word, group, '--estimate').similarity, `The network ran on ${label}`);
      // Only a visitor's own model can make the attack's network compare two given words.
      const attack = join(WEIGHTS, `word-${group}-attack.safetensors`);
      await useModel(site, attack);
      await expectSimilarity(site, equal(word, group, '--estimate', '--model', attack).similarity, `Your model ran on ${label}`);
    }
  });
}

test('words of 20,000 letters get a proof and the native estimate', async ({ site }) => {
  for (const [group, word] of Object.entries({ bs12: '(b a B a)^5000 = a^15000', artin101: '(s1 s2 s1 s9)^5000 = (s2 s1 s2 s9)^5000' })) {
    await site.open({ area: 'word', group, word });
    await expectSimilarity(site, equal(word, group, '--estimate').similarity, 'Estimate');
    await expect(site.verdict).toContainText('Proved: U = V.');
  }
});

test('the network attacks a bit, and its map gathers equal words', async ({ site }) => {
  await site.open({ area: 'word', view: 'attack' });
  for (const bit of [0, 1]) {
    await site.button(`Encrypt ${bit}`).click();
    await expect(site.verdict).toContainText(`Estimate: the bit is ${bit}`);
    expect(await meter(site, `Key ${bit}`)).toBeGreaterThan(await meter(site, `Key ${1 - bit}`));
  }
  await site.expectSound();
  await choose(site, 'Map');
  await expect(site.verdict).toContainText(/equal one for 1?\d of 48.*Estimate: 4\d of 48/s);
  await site.expectSound();
});

test('a model trained on a pasted group runs on the page', async ({ site }, { outputDir }) => {
  const [group, word] = ['<r,s | r^5, s^2, (rs)^2>', 'r s r = s r s'];
  execFileSync(TRAINER, ['train', 'word-tiny', '--group', group, '--out', outputDir, '--device', 'cpu'], { stdio: 'pipe' });
  await site.open({ area: 'word', group, word });
  await expect(site.verdict).toContainText('No model is shipped for this group.');
  await site.open({ area: 'braid' });
  await useModel(site, join(outputDir, 'best.safetensors'));
  await expectSimilarity(site, equal(word, group, '--estimate', '--model', outputDir).similarity, 'Your model ran on CPU');
});
