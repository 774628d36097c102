import { css } from 'lit';

export const diagramStyles = css`
  .surface {
    position: relative;
    height: var(--diagram-height, 14em);
    overflow: clip;
    outline: none;
    font-size: var(--unit);
    user-select: none;
    touch-action: pan-y;
  }
  .pans {
    cursor: grab;
  }
  .vertical.pans {
    touch-action: pan-x;
  }
  .surface > svg {
    display: block;
    width: 100%;
    height: 100%;
  }

  .strand {
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
  }
  .grip {
    stroke: transparent;
    stroke-width: 0.55;
    cursor: pointer;
  }
  .grip:hover {
    stroke: color-mix(in srgb, currentColor 18%, transparent);
  }
  .band {
    fill: color-mix(in srgb, var(--ink) 7%, transparent);
  }

  text {
    fill: currentColor;
    text-anchor: middle;
    dominant-baseline: central;
  }
  .letter {
    color: var(--muted);
    font-size: clamp(1em, var(--scale) * 0.36, 1.3em);
  }
  .number {
    font-size: calc(0.85 * var(--unit));
    font-variant-numeric: tabular-nums;
  }
  .sigma {
    font-style: italic;
    text-anchor: end;
  }
  .script {
    font-size: 0.66em;
    text-anchor: start;
  }

  .mark,
  .handle {
    position: absolute;
    display: grid;
    place-items: center;
    padding: 0;
    border: 0;
    border-radius: 50%;
    background: none;
    translate: -50% -50%;
  }
  .handle {
    width: 1.5em;
    height: 1.5em;
    border: 1px solid;
    background: var(--card);
    line-height: 1;
  }
  .mark {
    --side: min(var(--scale) - 2px, 2.2em);
    width: var(--side);
    height: var(--side);
    transition: opacity 0.15s;
  }
  .moving .mark {
    opacity: 0;
    pointer-events: none;
    transition: none;
  }
  .glyph {
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
    border-radius: 50%;
  }
  .glyph svg,
  .tools svg {
    width: 1em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .move .glyph,
  .spot:is(.rated, .hinted, :hover, :focus-visible) .glyph {
    border: 1px solid var(--edge);
    background: var(--card);
    color: var(--ink);
  }
  .spot .glyph {
    width: min(100%, 1.5em);
    height: min(100%, 1.5em);
    color: var(--edge);
  }
  .spot svg {
    width: 0.75em;
  }
  .mark:hover .glyph {
    background: color-mix(in srgb, var(--ink) 9%, transparent);
  }
  .mark.hinted .glyph {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--card);
  }
  .mark.hinted.rated .glyph {
    scale: 0.72;
    outline: 1px solid var(--edge);
    outline-offset: 0.36em;
  }
  /* The preference is a ring that fills, and a number. */
  .rated::before {
    content: '';
    position: absolute;
    inset: -1px;
    border-radius: 50%;
    background: conic-gradient(var(--estimate) calc(var(--share) * 1turn), transparent 0);
    mask: radial-gradient(closest-side, transparent calc(100% - 4.5px), #000 calc(100% - 3.5px));
  }
  .share {
    position: absolute;
    top: calc(100% + 0.3em);
    font: 0.7em / 1 var(--sans);
    color: var(--muted);
    pointer-events: none;
  }
  .spot.rated {
    --side: 1.55em;
  }
  .spot .share,
  .vertical .share {
    top: auto;
    left: calc(100% + 0.3em);
    background: var(--card);
  }

  .tools {
    display: flex;
    gap: 0.1em;
    align-items: center;
    justify-content: end;
    color: var(--muted);
  }
  .tools .hint {
    font-size: calc(0.85 * var(--unit));
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .tools input {
    flex: 1;
    min-width: 0;
    height: 1.6em;
    margin: 0 0.6em;
    background: linear-gradient(var(--rule) 0 0) center / 100% 0.3em no-repeat;
    appearance: none;
  }
  .tools input::-webkit-slider-thumb {
    width: 1.6em;
    height: 0.5em;
    border-radius: 0.25em;
    background: var(--edge);
    appearance: none;
  }
  .tools input::-moz-range-thumb {
    width: 1.6em;
    height: 0.5em;
    border: 0;
    background: var(--edge);
  }
  .tools button {
    display: grid;
    flex: none;
    place-items: center;
    width: 1.75em;
    height: 1.75em;
    padding: 0;
    border: 0;
    border-radius: 0.4em;
    background: none;
  }
  .tools button:hover {
    background: var(--rule);
    color: var(--ink);
  }

  @media (prefers-reduced-motion: reduce) {
    .mark {
      transition: none;
    }
  }
  @media print {
    .tools,
    .band,
    .mark {
      display: none;
    }
  }
`;
