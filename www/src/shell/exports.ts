// What is on show, as files and as text for other programs and pages.

import type { Language } from '../../wasm/algebra';
import type { AreaElement } from '../area';
import { fragment } from './address';

/** Three pixels to each of the picture's own, while they fit a canvas in every browser. */
const PNG_SCALE = 3;
const LONGEST_SIDE = 16_000;
const MAX_PIXELS = 16e6;

/** Nothing is handed out that belongs to another word than the one in the field. */
export function refuseStale(element?: AreaElement): void {
  if (element?.stale) throw new Error('What is typed cannot be read yet. Mend it first.');
}

export function exported(element: AreaElement | undefined, format: 'svg' | 'tikz' | Language): string {
  refuseStale(element);
  const exports = element?.exports ?? {};
  const text = format === 'svg' || format === 'tikz' ? exports[format]?.() : exports.source?.(format);
  if (text === undefined) throw new Error(`There is nothing on show to export as ${format}.`);
  return text;
}

export const svgFile = (svg: string) => new Blob([svg], { type: 'image/svg+xml' });

/** On white, because the picture's ink is dark. */
export async function pngFile(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser has no canvas to draw on.');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export function save(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function escaped(text: string): string {
  return text.replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Readers without scripts see the picture inside. It has no blank line, at which Markdown would end it. */
export function snippet(home: URL, fields: URLSearchParams, svg: string): string {
  const attributes = [...fields].map(([name, value]) => ` ${name}="${escaped(value)}"`).join('');
  const picture = svg.replace(/<\?xml.*?>/, '').replace(/\n\s*/g, ' ').trim();
  const script = `<script type="module" src="${escaped(addressIn(home, 'widget.js'))}"></script>`;
  return `${script}\n<relator-widget${attributes} autoplay>\n${picture}\n</relator-widget>`;
}

export function iframe(home: URL, fields: URLSearchParams, title: string): string {
  const address = addressIn(home, 'embed.html') + fragment(fields);
  return `<iframe src="${escaped(address)}" title="${escaped(title)}" width="100%" height="640" frameborder="0" loading="lazy"></iframe>`;
}

/** The classroom file has no site beside it, so it names the folder that the zip unpacks to. */
function addressIn(home: URL, file: string): string {
  return home.protocol === 'file:' ? `relator/${file}` : new URL(file, home).href;
}
