// Styles that the components share. Colours and fonts are custom properties, set by the page.

import { css } from 'lit';

export const baseStyles = css`
  :host {
    display: block;
    min-width: 0;
  }
  * {
    box-sizing: border-box;
  }
  p,
  h2,
  ul,
  fieldset,
  legend {
    margin: 0;
    padding: 0;
  }
  sub,
  sup {
    font-size: 0.7em;
    line-height: 0;
  }
  code {
    font: 0.92em var(--mono);
  }
  button,
  input {
    font: inherit;
    color: inherit;
  }
  button:enabled {
    cursor: pointer;
  }
  :focus-visible {
    outline: 2px solid var(--colour-1);
    outline-offset: 2px;
  }
  .label {
    font: 600 0.7rem / 1.4 var(--sans);
    letter-spacing: 0.08em;
    text-transform: uppercase;
    color: var(--muted);
  }
  .hint {
    font-size: 0.92rem;
    line-height: 1.35;
    color: var(--muted);
  }
  .math {
    white-space: nowrap;
  }
`;
