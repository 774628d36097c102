// Failures get a message, and the page goes on working.

import { expect, type Page, type Route } from '@playwright/test';

import { test, type Playground } from './wu';

const START = { n: 3, prefix: 'xyZxy' };

async function expectItGenerates(playground: Playground): Promise<void> {
  expect((await playground.generate()).length).toBeGreaterThan(START.prefix.length);
  await expect(playground.problem).toHaveCount(0);
}

async function cutShort(route: Route): Promise<void> {
  const response = await route.fetch();
  await route.fulfill({ body: (await response.body()).subarray(0, 100_000) });
}

const FAULTS: [string, string, (route: Route) => Promise<void>, RegExp][] = [
  ['a lost connection', '**/*.safetensors', (route) => route.abort(), /network could not be downloaded/],
  ['a missing model', '**/*.safetensors', (route) => route.fulfill({ status: 404 }), /404/],
  ['a model cut short', '**/*.safetensors', cutShort, /model file/],
  ['a missing backend', '**/cpu_bg*', (route) => route.abort(), /CPU backend could not be downloaded/],
  ['a missing worker', '**/{worker,engine}*', (route) => route.abort(), /worker could not be started/],
];

for (const [name, files, fault, message] of FAULTS) {
  test(`${name} is reported, and the next try works`, async ({ playground, context }) => {
    await context.route(files, fault);
    await playground.open(START);
    await playground.generate();
    await expect(playground.problem).toContainText(message);
    await context.unroute(files);
    await expectItGenerates(playground);
  });
}

test('a missing algebra is reported, and the next try works', async ({ playground, page }) => {
  await page.route('**/algebra_bg*', (route) => route.abort());
  await page.goto('./');
  await expect(playground.problem).toContainText('could not start');
  await page.unroute('**/algebra_bg*');
  await playground.button('Try again').click();
  await expect(playground.stage).toContainText('Proved');
});

/** Each script runs in the page and in the worker, before their own code. */
const GPU_FAULTS: [string, string, RegExp][] = [
  ['no WebGPU', 'delete Object.getPrototypeOf(navigator).gpu', /WebGPU is not available/],
  ['no adapter', 'navigator.gpu.requestAdapter = async () => null', /WebGPU is not available/],
  ['no device, which makes Burn panic,', 'GPUAdapter.prototype.requestDevice = () => Promise.reject(Error())', /WebGPU backend failed/],
  ['a lost device', 'GPUBuffer.prototype.mapAsync = () => Promise.reject(Error())', /failed/],
];

for (const [name, script, message] of GPU_FAULTS) {
  test(`a browser with ${name} says so, and the CPU still works`, async ({ playground, page, context }) => {
    await context.route('**/worker*', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `${script}; ${await response.text()}` });
    });
    await page.addInitScript(script);
    await playground.open({ ...START, backend: 'webgpu' });
    await playground.generate();
    await expect(playground.problem).toContainText(message);
    await page.getByRole('radio', { name: 'CPU' }).check();
    await expectItGenerates(playground);
  });
}

test('a download that hangs can be stopped', async ({ playground, context }) => {
  await context.route('**/*.safetensors', () => undefined);
  await playground.open(START);
  await playground.button('Generate').click();
  await expect(playground.verdict).toContainText('Loading the network');
  await playground.button('Stop').click();
  await context.unroute('**/*.safetensors');
  await expectItGenerates(playground);
});

test('a prefix too long for the network is refused', async ({ playground }) => {
  await playground.open({ n: 3, prefix: '(xy)^1000' });
  await playground.generate();
  await expect(playground.problem).toContainText('2000');
  await playground.prefix.fill(START.prefix);
  await expectItGenerates(playground);
});

test.describe('a fault in the algebra', () => {
  test.use({ mayThrow: /unreachable/ });

  const LONG = { n: 3, prefix: 'xyZ'.repeat(20) };

  /** Makes the next `count` long strings that leave wasm trap on their way out. */
  const trap = (page: Page, count: number) =>
    page.addScriptTag({
      content: `
        window.decode ??= TextDecoder.prototype.decode;
        window.traps = ${count};
        TextDecoder.prototype.decode = function (bytes) {
          if (traps-- > 0) throw new WebAssembly.RuntimeError('unreachable');
          return decode.call(this, bytes);
        };`,
    });

  test('is reported, and what was on show comes back', async ({ playground, page }) => {
    await playground.open(LONG);
    await trap(page, 1);
    await playground.slider.fill('1');
    await expect(playground.problem).toContainText('has been restarted');
    await expect(playground.word).toHaveText(LONG.prefix);
    await playground.prefix.fill('[[x,y],[x,yz]]');
    await expect(playground.verdict).toContainText('class 1');
    await expect(playground.problem).toHaveCount(0);
  });

  test('that returns does not loop, and the visitor can start afresh', async ({ playground, page }) => {
    await playground.open(LONG);
    await trap(page, 1e9);
    await playground.slider.fill('1');
    await expect(playground.button('Try again')).toBeVisible();
    await trap(page, 0);
    await playground.button('Try again').click();
    await expect(playground.verdict).toContainText('class 1');
  });
});
