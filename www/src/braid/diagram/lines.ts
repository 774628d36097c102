// A frame of a braid as SVG: its strands, their numbers, and its letters.

import { nothing, svg, type SVGTemplateResult } from 'lit';

import type { Frame, Region, Strand } from '../../../wasm/algebra';
import type { Camera } from './camera';
import type { Sheet } from './sheet';

const COLOURS = 8;

/** The style that gives a strand its colour. */
export const tint = (strand: Strand) => `color:var(--colour-${((strand.number - 1) % COLOURS) + 1})`;

export interface Drawing {
  frame: Frame;
  sheet: Sheet;
  camera: Camera;
}

export function strands(
  { frame, sheet, camera }: Drawing,
  band?: Region,
  pick?: (strand: number) => void,
): SVGTemplateResult {
  const [[along, across], [length, breadth]] = [camera.project([0, 0]), sheet.view];
  // A squeezed braid has its lines measured in pixels, so that they keep one width all round.
  const squeezed = camera.spacing > camera.scale;
  const width = squeezed ? Math.max(1, frame.line * camera.scale) : frame.line;
  const transform = `translate(${along} ${across}) scale(${camera.scale} ${camera.spacing})`;
  const line = (strand: Strand) => svg`
    <g class="strand" .style=${tint(strand)} data-strand=${strand.number} opacity=${strand.opacity}>
      <path d=${strand.path} vector-effect=${squeezed ? 'non-scaling-stroke' : nothing} />
      ${pick ? svg`<path class="grip" d=${strand.path} @click=${() => pick(strand.number)} />` : nothing}
    </g>`;
  return svg`
    <g transform=${sheet.transform}>
      <svg width=${length} height=${breadth} aria-hidden="true">
        <g transform=${transform} stroke-width=${width}>
          ${band ? highlight(band) : nothing} ${frame.strands.map(line)}
        </g>
      </svg>
    </g>`;
}

function highlight({ along, across }: Region): SVGTemplateResult {
  return svg`<rect class="band" rx="0.22" x=${along[0] - 0.1} y=${across[0] - 0.36}
    width=${along[1] - along[0] + 0.2} height=${across[1] - across[0] + 0.72} />`;
}

/** Each strand's number, at both edges of the view. Strands that are crossing there go without. */
export function numbers({ frame, sheet, camera }: Drawing, ends: readonly (0 | 1)[]): SVGTemplateResult[] {
  const apart = (0.75 * sheet.em) / camera.spacing;
  return ends.flatMap((end) =>
    frame.strands.flatMap((strand) => {
      const across = camera.project([0, strand.ends[end]])[1];
      const crowded = frame.strands.some(
        (other) => other !== strand && Math.abs(other.ends[end] - strand.ends[end]) < apart,
      );
      if (crowded || across < 0 || across > sheet.view[1]) return [];
      const [x, y] = sheet.place([sheet.gutters[end], across]);
      return svg`<text class="number" .style=${tint(strand)} x=${x} y=${y}
        opacity=${strand.opacity}>${strand.number}</text>`;
    }),
  );
}

/** The word beside its crossings: in sigmas where there is room, then in numbers, then not at all. */
export function letters({ frame, sheet, camera }: Drawing, lane: number): SVGTemplateResult[] {
  const room = camera.scale / sheet.em;
  if (room < 1.1) return [];
  return frame.labels.map(({ letter, along, opacity }) => {
    const [x, y] = sheet.place([camera.project([along, 0])[0], lane]);
    const index = Math.abs(letter);
    const text =
      room < 1.65
        ? svg`<text class="number">${letter < 0 ? '−' : ''}${index}</text>`
        : svg`<text class="sigma" x=${letter < 0 ? '-0.1em' : 0}>σ</text><text class="script" y="0.5em">${index}</text>
            ${letter < 0 ? svg`<text class="script" y="-0.4em">−1</text>` : nothing}`;
    return svg`<g class="letter" transform="translate(${x} ${y})" opacity=${opacity}>${text}</g>`;
  });
}
