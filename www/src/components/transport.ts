// Play, pause and scrub controls for a `Player`.

import { css, html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import type { Player } from './player';

const PLAY = 'M5 3v10l8.5-5z';
const PAUSE = 'M4 3h3v10H4zm5 0h3v10H9z';

export function transport(player: Player, length: number, disabled: boolean): TemplateResult {
  const toggle = () => {
    if (player.playing) {
      player.seek(player.position);
      return;
    }
    if (player.position >= length) player.seek(0);
    player.playTo(length);
  };
  const scrub = (event: Event) => player.seek((event.target as HTMLInputElement).valueAsNumber);
  return html`
    <div class="transport">
      <button type="button" aria-label=${player.playing ? 'Pause' : 'Play'} ?disabled=${disabled} @click=${toggle}>
        <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${player.playing ? PAUSE : PLAY} /></svg>
      </button>
      <input
        type="range"
        aria-label="Letters read"
        max=${length}
        .value=${live(String(player.position))}
        ?disabled=${disabled}
        @input=${scrub}
      />
      <span class="hint">${player.position} ${player.position === 1 ? 'letter' : 'letters'}</span>
    </div>
  `;
}

export const transportStyles = css`
  .transport {
    display: grid;
    grid-template-columns: var(--columns);
    column-gap: var(--column-gap);
    align-items: center;
  }
  .transport button {
    display: grid;
    place-items: center;
    width: 1.9rem;
    height: 1.9rem;
    padding: 0;
    border: 1px solid var(--edge);
    border-radius: 50%;
    background: none;
  }
  .transport svg {
    width: 0.9rem;
    fill: currentColor;
  }
  /* The thumb's centre, not its edge, lines up with the ends of the chart above. */
  .transport input {
    --thumb: 0.85rem;
    min-width: 0;
    height: 1.9rem;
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
