// The design tokens. A host page can set those that begin `--relator-`.

import { css } from 'lit';

export const theme = css`
  :host {
    /* The widget's own em, for use inside type of another size. */
    --unit: var(--relator-size, 16px);
    --paper: var(--relator-paper, light-dark(#faf8f3, #16171a));
    --card: var(--relator-card, light-dark(#fffefb, #1d1f23));
    --ink: var(--relator-ink, light-dark(#22201c, #ebe7dd));
    --muted: light-dark(#686358, #a5a298);
    --rule: light-dark(#e2ddd0, #33363c);
    --edge: light-dark(#8f897b, #74777f);
    --proved: light-dark(#1c6b47, #7fd3a6);
    --estimate: light-dark(#6d46a8, #c4a9f5);
    --warning: light-dark(#a8321f, #ff9f8c);
    --colour-0: light-dark(#5b5f6b, #b4b8c4);
    --colour-1: light-dark(#1f5fa8, #85b8f5);
    --colour-2: light-dark(#b04a17, #f2a271);
    --colour-3: light-dark(#17735f, #6fcdb4);
    --colour-4: light-dark(#86409b, #d3a2e6);
    --colour-5: light-dark(#826400, #dcc265);
    --colour-6: light-dark(#ad2f62, #f59bbd);
    --colour-7: light-dark(#0f6c85, #74cbe3);
    --colour-8: light-dark(#55701a, #aecb6b);
    --serif: var(--relator-font, 'STIX Two Text', 'Iowan Old Style', Charter, Cambria, 'Liberation Serif', 'Times New Roman', serif);
    --sans: system-ui, 'Liberation Sans', sans-serif;
    --mono: ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace;
  }
`;

/** Whether text of this computed colour belongs on a dark page. */
export function isLight(colour: string): boolean {
  // A canvas reads every notation for colours.
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!canvas) return false;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}
