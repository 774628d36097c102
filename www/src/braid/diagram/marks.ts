// Buttons on a diagram. Only those in view exist; one is in the tab order, and the arrow keys reach the rest.

import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';

import type { Region } from '../../../wasm/algebra';
import type { Pair } from './camera';
import type { Drawing } from './lines';

export interface Mark {
  /** Marks with the same place must not be shown together. */
  place: Pair;
  /** Whether it stands in the lane beside the strands, where only its place along matters. */
  inLane?: boolean;
  label: () => string;
  /** What it shows. A mark without a glyph is a clear button over a crossing. */
  glyph?: TemplateResult | string;
  /** The share of a policy's preference, from 0 to 1. */
  share?: number;
  hinted?: boolean;
  /** Lit while the mark is pointed at. */
  region?: Region;
  choose: () => void;
}

export interface Attention {
  /** The mark in the tab order. */
  current?: Mark;
  point: (mark?: Mark) => void;
  focus: (mark: Mark) => void;
}

/** The mark nearest to `place`, or the nearest that lies in `direction` from it. */
export function nearest(marks: readonly Mark[], place: Pair, direction?: Pair): Mark | undefined {
  let [best, least]: [Mark | undefined, number] = [undefined, Infinity];
  for (const mark of marks) {
    const [along, across] = [mark.place[0] - place[0], mark.place[1] - place[1]];
    const ahead = direction ? along * direction[0] + across * direction[1] : 1;
    const distance = Math.hypot(along, across) - (direction ? ahead / 2 : 0);
    if (ahead > 0 && distance < least) [best, least] = [mark, distance];
  }
  return best;
}

/** Those of `marks` that are in view, unless they are too close together to press. */
export function visible(marks: readonly Mark[], { sheet, camera }: Drawing): Mark[] {
  if (camera.scale < 1.5 * sheet.em) return [];
  return marks.filter(({ place, inLane }) => {
    const [along, across] = camera.project(place);
    return along >= 0 && along <= sheet.view[0] && (inLane || (across >= 0 && across <= sheet.view[1]));
  });
}

export function buttons(marks: Mark[], { sheet, camera }: Drawing, lane: number, attention: Attention): unknown {
  const button = (mark: Mark) => {
    const [along, across] = camera.project(mark.place);
    const [x, y] = sheet.place([along, mark.inLane ? lane : across]);
    const kind = mark.inLane ? 'move' : mark.glyph ? 'spot' : 'clear';
    return html`<button
      type="button"
      class="mark ${kind} ${mark.hinted ? 'hinted' : ''} ${mark.share === undefined ? '' : 'rated'}"
      .style=${`left:${x}px;top:${y}px;--share:${mark.share ?? 0}`}
      tabindex=${mark === attention.current ? 0 : -1}
      aria-label=${mark.label()}
      title=${mark.label()}
      @click=${mark.choose}
      @focus=${() => attention.focus(mark)}
      @blur=${() => attention.point()}
      @pointerenter=${() => attention.point(mark)}
      @pointerleave=${() => attention.point()}
    >
      <span class="glyph" aria-hidden="true">${mark.glyph}</span>
      ${mark.share === undefined ? nothing : html`<span class="share" aria-hidden="true">${percent(mark.share)}</span>`}
    </button>`;
  };
  return repeat(marks, (mark) => mark.place.join(), button);
}

export const percent = (share: number) => (share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`);
