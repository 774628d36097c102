// Sharing, export, and a visitor's own model, in every area.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, type Page } from '@playwright/test';

import { ROOT } from './native';
import { openNotes, widget } from './notes';
import { SAMPLES, WU } from './samples';
import { test, type Site } from './site';

const MARKUP = '<img src="x" onerror="document.title = 1"><b>bold</b>';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

async function copied(site: Site, button: string): Promise<string> {
  await site.button(button).click();
  await expect(site.page.locator('.notice')).toContainText('is copied');
  return site.page.evaluate(() => navigator.clipboard.readText());
}

async function saved(site: Site, button: string): Promise<Buffer> {
  const [download] = await Promise.all([site.page.waitForEvent('download'), site.button(button).click()]);
  return readFileSync(await download.path());
}

/** A shipped model, with `preset` in its card, and perhaps the text `old` there changed to `by`. */
function modelFile(name: string, preset: string, [old, by] = ['', '']): Buffer {
  const file = readFileSync(join(ROOT, `core/models/weights/${name}.safetensors`));
  const end = 8 + Number(file.readBigUInt64LE());
  const header = JSON.parse(file.toString('utf8', 8, end)) as { __metadata__: { relator: string } };
  const card = JSON.parse(header.__metadata__.relator) as { training: { preset: string } };
  card.training.preset = preset;
  header.__metadata__.relator = JSON.stringify(card).replace(old, by);
  const text = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(text.length));
  return Buffer.concat([length, text, file.subarray(end)]);
}

async function drop(page: Page, name: string, file: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(([name, base64]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    return transfer;
  }, [name, file.toString('base64')] as const);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

for (const { fields, verdict, latex, model, ask } of SAMPLES) {
  test(`${fields.area}: pictures and words are exported`, async ({ site, page }) => {
    await site.open(fields);
    await expect(site.stage).toContainText(verdict);
    expect(await copied(site, 'LaTeX')).toContain(latex);
    expect(await copied(site, 'GAP')).toContain('FreeGroup(');
    expect(await copied(site, 'Sage')).toMatch(/(Braid|Free)Group\(/);
    expect(await copied(site, 'TikZ')).toMatch(/\\begin\{tikzpicture\}[^]+\\end\{tikzpicture\}/);
    expect((await saved(site, 'SVG')).toString()).toMatch(/<svg[^>]+xmlns=[^]+<\/svg>/);

    const inkedShare = await page.evaluate(async (base64) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas?.drawImage(image, 0, 0);
      const { data = [] } = canvas?.getImageData(0, 0, image.width, image.height) ?? {};
      return data.filter((channel) => channel < 200).length / data.length;
    }, (await saved(site, 'PNG')).toString('base64'));
    expect(inkedShare).toBeGreaterThan(0.002);
    expect(inkedShare).toBeLessThan(0.5);
  });

  test(`${fields.area}: a link, a snippet and an iframe restore the network's result`, async ({ site, page }) => {
    await site.open(fields);
    await ask(page.locator('relator-widget'));
    await site.expectAnswer();
    const shown = await site.fields();
    const [link, snippet, iframe] = [await copied(site, 'Copy link'), await copied(site, 'Embed'), await copied(site, 'Iframe')];

    await openNotes(page, snippet.replace(/<script.*<\/script>/, ''), { script: false });
    await expect(page.locator('relator-widget > svg')).toBeVisible();

    await openNotes(page, snippet + iframe, { script: false });
    await expect(site.stage).toBeVisible();
    await expect(page.locator('relator-widget > svg')).toBeHidden();
    expect(await site.fields()).toEqual(shown);
    await page.locator('iframe').scrollIntoViewIfNeeded();
    const framed = page.frameLocator('iframe').locator('relator-widget');
    await expect(framed).toHaveJSProperty('fields', shown);

    await page.goto(link);
    await expect(page.locator('relator-widget')).toHaveJSProperty('fields', shown);
  });

  test(`${fields.area}: a dropped model is used, and its metadata stays text`, async ({ site, page }) => {
    await site.open(SAMPLES.find((other) => other.fields.area !== fields.area)?.fields);
    await drop(page, `${MARKUP}.safetensors`, modelFile(model, MARKUP));
    await expect(page.getByRole('definition').filter({ hasText: MARKUP })).toHaveCount(2);
    await expect(page.locator('relator-toolbar').locator('img, b')).toHaveCount(0);
    expect(await site.field('area')).toBe(fields.area);

    await site.open(fields);
    site.requests.length = 0;
    await ask(page.locator('relator-widget'));
    await site.expectAnswer();
    expect(site.requests.filter((address) => address.includes(`/${model}-`))).toEqual([]);
  });
}

test('a file that is no model is refused with the cause, and the page goes on', async ({ site, page }) => {
  await site.open(WU.fields);
  const model = modelFile(WU.model, 'mine');
  const FILES: [Buffer, RegExp][] = [
    [Buffer.from('a shopping list'), /mine.safetensors cannot be used.*model file/],
    [model.subarray(0, 50_000), /cut/],
    [Buffer.concat([model.subarray(0, -4), Buffer.from('oops')]), /checksum/],
    [modelFile(WU.model, 'mine', ['"rotary"', '"lstm"']), /is an LSTM generator, which runs in trainer and not on the page/],
    [modelFile(WU.model, 'mine', ['"wu"', '"wu-translator"']), /is a translator, which runs in trainer and not on the page/],
  ];
  for (const [buffer, cause] of FILES) {
    await page.locator('[type=file]').setInputFiles({ name: 'mine.safetensors', mimeType: '', buffer });
    await expect(site.problem).toContainText(cause);
  }
  await page.locator('[type=file]').setInputFiles({ name: 'mine.safetensors', mimeType: '', buffer: model });
  await expect(site.problem).toHaveCount(0);
  await site.button('Use the shipped model').click();
  await WU.ask(page.locator('relator-widget'));
  await expect.poll(() => site.requests).toContainEqual(expect.stringContaining(`/${WU.model}-`));
});

test('a widget takes its model from an attribute, and keeps its word', async ({ site, page }) => {
  await page.route('**/mine.safetensors', (route) => route.fulfill({ body: modelFile(WU.model, 'my-preset') }));
  await openNotes(page, widget({ ...WU.fields, model: 'mine.safetensors', controls: 'full' }));
  await expect(page.getByRole('definition').filter({ hasText: 'my-preset' })).toBeVisible();
  await expect(site.stage).toContainText(WU.verdict);
});

for (const { fields } of SAMPLES) {
  test(`${fields.area}: nothing is exported or shared while the word cannot be read`, async ({ site, page }) => {
    await site.open({ area: fields.area });
    const field = page.getByRole('textbox').first();
    await field.fill('((');
    for (const name of ['LaTeX', 'Copy link']) {
      await site.button(name).click();
      await expect(page.locator('.notice')).toContainText('cannot be read yet');
      await expect(page.locator('.panel textarea')).toHaveCount(0);
    }
    await field.fill('[1]');
    await expect(page.locator('.notice')).toBeEmpty();
  });
}

test('what was copied is not left beside another word', async ({ site, page }) => {
  await site.open({ area: 'word' });
  await copied(site, 'GAP');
  await site.button('Step back').click();
  await expect(page.locator('textarea')).toHaveCount(1);
  await page.getByRole('textbox', { name: 'U', exact: true }).fill('a b');
  await expect(page.locator('textarea')).toHaveCount(0);
  await expect(page.locator('.notice')).toBeEmpty();
});
