// A row of radio buttons drawn as one segmented control.

import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

export interface Choice<T> {
  name: string;
  legend: string;
  options: readonly T[];
  chosen: T;
  show: (option: T) => TemplateResult | string;
  choose: (option: T) => void;
}

export function choice<T>({ name, legend, options, chosen, show, choose }: Choice<T>): TemplateResult {
  const segment = (option: T) => html`
    <label>
      <input type="radio" name=${name} .checked=${live(option === chosen)} @change=${() => choose(option)} />
      <span>${show(option)}</span>
    </label>
  `;
  return html`
    <fieldset class="choice">
      <legend class="label">${legend}</legend>
      <div>${options.map(segment)}</div>
    </fieldset>
  `;
}

/** The views of a stage, in its top left corner, with a remark at their right. */
export function tabs<T>(views: Choice<T>, aside: unknown = nothing): TemplateResult {
  return html`<div class="tabs no-print">${choice(views)}${aside}</div>`;
}

export const choiceStyles = css`
  .choice {
    min-width: 0;
    border: 0;
  }
  .choice div {
    display: flex;
    margin-top: 0.3em;
    padding: 2px;
    border: 1px solid var(--rule);
    border-radius: 0.5em;
  }
  .choice label {
    position: relative;
    flex: 1;
  }
  .choice input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: 0.35em;
    appearance: none;
    cursor: pointer;
  }
  .choice span {
    display: block;
    padding: 0.2em 0.5em;
    border-radius: 0.35em;
    text-align: center;
    white-space: nowrap;
    color: var(--muted);
  }
  .choice :checked + span {
    background: var(--rule);
    box-shadow: inset 0 0 0 1px var(--edge);
    color: var(--ink);
  }
  .tabs {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em 1em;
    align-items: center;
    justify-content: space-between;
    margin-bottom: 0.6em;
  }
  .tabs legend {
    position: absolute;
    clip-path: inset(50%);
  }
  .tabs .choice div {
    margin: 0;
  }
  .tabs .choice label {
    flex: auto;
  }
  .tabs .choice span {
    padding-inline: clamp(0.5em, 2cqw, 0.8em);
  }
  @media (forced-colors: active) {
    .choice :checked + span {
      outline: 2px solid;
    }
  }
`;
