// A row of radio buttons drawn as one segmented control.

import { css, html, type TemplateResult } from 'lit';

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
      <input type="radio" name=${name} .checked=${option === chosen} @change=${() => choose(option)} />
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

export const choiceStyles = css`
  .choice {
    min-width: 0;
    border: 0;
  }
  .choice div {
    display: flex;
    margin-top: 0.3rem;
    padding: 2px;
    border: 1px solid var(--rule);
    border-radius: 0.5rem;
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
    border-radius: 0.35rem;
    appearance: none;
    cursor: pointer;
  }
  .choice span {
    display: block;
    padding: 0.2rem 0.5rem;
    border-radius: 0.35rem;
    text-align: center;
    white-space: nowrap;
    color: var(--muted);
  }
  .choice :checked + span {
    background: var(--rule);
    box-shadow: inset 0 0 0 1px var(--edge);
    color: var(--ink);
  }
  @media (forced-colors: active) {
    .choice :checked + span {
      outline: 2px solid;
    }
  }
`;
