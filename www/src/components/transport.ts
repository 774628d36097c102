// Play, pause, step and scrub controls for a `Player`.

import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import type { Player } from './player';

const ICONS = {
  Play: 'M5 3v10l8.5-5z',
  Pause: 'M4 3h3v10H4zm5 0h3v10H9z',
  'Step back': 'M12 4v8L6 8zM4 4h1.6v8H4z',
  'Step forward': 'M4 4v8l6-4zm6.4 0H12v8h-1.6z',
};

export interface TransportOptions {
  /** Names the slider. */
  label: string;
  /** The position in words, such as "3 of 12". */
  text: string;
  disabled?: boolean;
  /** Whether there are buttons for single steps. */
  steps?: boolean;
}

/** Set `--columns` and `--column-gap` to line the slider up with a chart. */
export function transport(player: Player, { label, text, disabled = false, steps = true }: TransportOptions): TemplateResult {
  const off = disabled || player.length === 0;
  const button = (name: keyof typeof ICONS, press: () => void) => html`
    <button type="button" class=${name.startsWith('Step') ? 'step' : 'play'} aria-label=${name} ?disabled=${off} @click=${press}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]} /></svg>
    </button>
  `;
  const scrub = (event: Event) => player.scrub((event.target as HTMLInputElement).valueAsNumber);
  return html`
    <div class="transport no-print">
      <div>
        ${steps ? button('Step back', () => player.step(-1)) : nothing}
        ${button(player.running ? 'Pause' : 'Play', () => player.toggle())}
        ${steps ? button('Step forward', () => player.step(1)) : nothing}
      </div>
      <input
        type="range"
        aria-label=${label}
        aria-valuetext=${text}
        max=${player.length}
        .value=${live(String(player.position))}
        ?disabled=${off}
        @input=${scrub}
      />
      <span class="hint">${text}</span>
    </div>
  `;
}

export const transportStyles = css`
  .transport {
    display: grid;
    grid-template-columns: var(--columns, auto minmax(0, 1fr) minmax(4.6em, auto));
    column-gap: var(--column-gap, 0.9em);
    align-items: center;
    margin-block: 0.2em 0.6em;
  }
  .transport > div {
    display: flex;
  }
  .transport button {
    display: grid;
    place-items: center;
    width: 1.9em;
    height: 1.9em;
    padding: 0;
    border: 1px solid var(--edge);
    border-radius: 50%;
    background: none;
  }
  .transport .step {
    border-color: transparent;
  }
  .transport svg {
    width: 0.9em;
    fill: currentColor;
  }
  /* The thumb's centre, not its edge, lines up with the ends of the chart above. */
  .transport input {
    --thumb: 0.85em;
    min-width: 0;
    height: 1.9em;
    margin: 0 calc(var(--thumb) / -2);
    background: linear-gradient(var(--edge) 0 0) center / calc(100% - var(--thumb)) 1px no-repeat;
    appearance: none;
  }
  .transport input::-webkit-slider-thumb {
    width: var(--thumb);
    height: var(--thumb);
    border-radius: 50%;
    background: var(--ink);
    appearance: none;
  }
  .transport input::-moz-range-thumb {
    width: var(--thumb);
    height: var(--thumb);
    border: 0;
    background: var(--ink);
  }
  .transport :disabled {
    opacity: 0.35;
  }
  .transport span {
    text-align: right;
    white-space: nowrap;
    font-variant-numeric: tabular-nums;
  }
`;
