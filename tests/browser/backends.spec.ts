// Which backend runs when the visitor has not chosen, and that cancelling harms no other work.

import { expect, type BrowserContext } from '@playwright/test';

import { openNotes, widget } from './notes';
import { BRAID, WORD } from './samples';
import { test, type Site } from './site';

/** A small batch: it embeds a few words. */
const BATCH = { area: 'word', view: 'attack', noise: 20 };

/** Chromium's only adapter here is software. The page is told that it is a graphics card. */
const HARDWARE = "Object.defineProperty(GPUAdapter.prototype, 'info', { get: () => ({ isFallbackAdapter: false }) })";

const standing = ({ page }: Site) => page.locator('.standing');

/** Runs `script` in the worker before its own code. */
function inWorker(context: BrowserContext, script: string): Promise<unknown> {
  return context.route('**/worker*', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script}; ${await response.text()}` });
  });
}

async function expectBatchOn(site: Site, backend: string): Promise<void> {
  await site.button('Encrypt 0').click();
  await site.expectAnswer(site.page, backend);
}

test('a software adapter is passed over, and WebGPU is not downloaded', async ({ site }) => {
  await site.open(BATCH);
  await expect(standing(site)).toContainText('no graphics card');
  await expectBatchOn(site, 'CPU');
  expect(site.requests.filter((address) => address.includes('webgpu'))).toEqual([]);
});

test('the CPU answers while WebGPU loads; WebGPU then takes batches, until its device is lost', async ({ site, page, context }) => {
  test.slow();
  await page.addInitScript(HARDWARE);
  await inWorker(context, `{
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (asked) { return (self.device = await requestDevice.call(this, asked)); };
  }`);
  let arrive = () => undefined as unknown;
  const arrival = new Promise((resolve) => (arrive = () => resolve(null)));
  await context.route('**/webgpu_bg*', (route) => arrival.then(() => route.continue()));

  await site.open(BATCH);
  await expectBatchOn(site, 'CPU');
  await expect(standing(site)).toContainText('while WebGPU is loaded');
  arrive();
  await expect(standing(site)).toContainText('passed', { timeout: 0 });
  await expectBatchOn(site, 'WebGPU');

  await page.workers()[0]?.evaluate('device.destroy()');
  await expectBatchOn(site, 'CPU');
  await expect(standing(site)).toContainText('WebGPU failed');
});

test('a card that computes wrongly is not used', async ({ site, page, context }) => {
  test.slow();
  await page.addInitScript(HARDWARE);
  await inWorker(context, 'GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}');
  await site.open(BATCH);
  await expect(standing(site)).toContainText('WebGPU failed', { timeout: 0 });
  await expectBatchOn(site, 'CPU');
});

test("cancelling one widget's endless search frees the worker, and another's job survives", async ({ site, page, context }) => {
  await inWorker(context, "addEventListener('message', ({ data }) => { while (data.call?.job === 'braidSearch'); })");
  await openNotes(page, widget(BRAID.fields) + widget(WORD.fields));
  const [first, second] = [page.locator('relator-widget').first(), page.locator('relator-widget').last()];
  await expect(first.getByRole('progressbar')).toBeVisible();
  await WORD.ask(second);
  await expect(second).toContainText('Waiting for other work');
  await first.getByRole('button', { name: 'Cancel' }).click();
  await site.expectAnswer(second);
  await expect(first.getByRole('progressbar')).toHaveCount(0);
  await expect(site.problem).toHaveCount(0);
  expect(site.requests.filter((address) => address.includes('_bg'))).toHaveLength(3);
});
