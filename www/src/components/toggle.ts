// A labelled on-off switch.

import { css, html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

export function toggle(label: unknown, on: boolean, set: (on: boolean) => void, disabled = false): TemplateResult {
  return html`
    <label class="switch">
      <input type="checkbox" role="switch" .checked=${live(on)} ?disabled=${disabled} @change=${() => set(!on)} />
      <span>${label}</span>
    </label>
  `;
}

export const toggleStyles = css`
  .switch {
    display: flex;
    gap: 0.6em;
    align-items: center;
    font-size: 1.05em;
  }
  .switch:has(:disabled) {
    color: var(--muted);
  }
  .switch input {
    flex: none;
    width: 2.1em;
    height: 1.2em;
    margin: 0;
    border: 1px solid var(--edge);
    border-radius: 0.6em;
    background: radial-gradient(circle closest-side, var(--edge) 68%, transparent 76%) left / 1.1em no-repeat;
    appearance: none;
  }
  .switch input:checked {
    border-color: var(--ink);
    background: radial-gradient(circle closest-side, var(--paper) 68%, transparent 76%) right / 1.1em no-repeat
      var(--ink);
  }
  .switch input:disabled {
    opacity: 0.4;
  }
  @media (forced-colors: active) {
    .switch input {
      appearance: auto;
    }
  }
`;
