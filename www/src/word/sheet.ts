// Walks in BS(1,2), drawn as far as the proof has read.

import { css, html, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

import type { Figure, Point } from '../../wasm/groups';

/** Where a point of a figure lies in its box. */
export const placed = ([x, y]: Point) => `left: ${x / 100}%; top: ${y / 100}%`;

export const between = (from: Point, to: Point, share: number): Point => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

/** `read` is how many letters of each walk are drawn, with a fraction for one under way. */
export function sheet({ grid, paths, dots }: Figure, read: number[], description: string): TemplateResult {
  const walks = paths.map(({ points }, index) => {
    const letters = read[index] ?? 0;
    const drawn = points.slice(0, Math.floor(letters) + 1);
    const last = drawn.at(-1) ?? [0, 0];
    return { points, drawn, head: between(last, points[drawn.length] ?? last, letters % 1), label: dots[index + 1]?.label };
  });
  const line = (points: Point[], classes: string) => svg`<polyline class=${classes} points=${points.join(' ')} />`;
  const bricks = () => svg`<path class="bricks" d=${grid.map(([from, to]) => `M${from.join()}L${to.join()}`).join('')} />`;
  return html`
    <div class="sheet" role="img" aria-label=${description}>
      <svg viewBox="0 0 10000 10000" preserveAspectRatio="none">
        ${guard([grid], bricks)} ${guard([paths], () => walks.map(({ points }, index) => line(points, `walk-${index} ahead`)))}
        ${walks.map(({ drawn, head }, index) => line([...drawn, head], `walk-${index}`))}
      </svg>
      ${dots.slice(0, 1).map(({ at }) => html`<span class="head origin" .style=${placed(at)}><span>1</span></span>`)}
      ${walks.map(({ head, label }, index) => html`<span class="head walk-${index}" .style=${placed(head)}><i>${label}</i></span>`)}
    </div>
  `;
}

export const sheetStyles = css`
  .sheet {
    position: relative;
    flex: 1 0 var(--picture);
    margin-bottom: 0.4em;
  }
  .sheet svg {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .sheet svg * {
    vector-effect: non-scaling-stroke;
  }
  .bricks {
    stroke: color-mix(in srgb, var(--edge) 38%, transparent);
  }
  .walk-0 {
    color: var(--colour-1);
    stroke-width: 0.42em;
  }
  .walk-1 {
    color: var(--colour-2);
    stroke-width: 0.17em;
  }
  polyline {
    stroke: currentColor;
  }
  polyline.walk-0 {
    stroke: color-mix(in srgb, currentColor 62%, var(--card));
  }
  .ahead {
    opacity: 0.16;
  }
  .head {
    position: absolute;
    width: 0.65em;
    height: 0.65em;
    border-radius: 50%;
    background: currentColor;
    translate: -50% -50%;
    print-color-adjust: exact;
  }
  .head.walk-0 {
    width: 1.05em;
    height: 1.05em;
  }
  .head.walk-1 {
    box-shadow: 0 0 0 1.5px var(--card);
  }
  .head > * {
    position: absolute;
    top: 70%;
    right: 120%;
    font-size: 1.15em;
    line-height: 1;
  }
  .head.walk-0 > * {
    inset: auto 95% 80% auto;
  }
  .head.walk-1 > * {
    inset: auto auto 100% 130%;
  }
`;
