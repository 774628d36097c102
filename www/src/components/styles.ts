// Styles that the components share. Colours and fonts are the custom properties of theme.ts.

import { css } from 'lit';

export const baseStyles = css`
  :host {
    display: block;
    min-width: 0;
  }
  * {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  p,
  h2,
  ul,
  ol,
  dl,
  dd,
  figure,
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
  input,
  select,
  textarea {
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
    font: 600 calc(0.7 * var(--unit)) / 1.4 var(--sans);
    letter-spacing: 0.08em;
    text-transform: uppercase;
    color: var(--muted);
  }
  .hint {
    font-size: calc(0.92 * var(--unit));
    line-height: 1.35;
    color: var(--muted);
  }
  .math {
    white-space: nowrap;
  }
  /* For screen readers alone. */
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5em;
    align-items: center;
  }
  .primary,
  .secondary,
  .quiet {
    border: 1px solid var(--edge);
    border-radius: 0.5em;
    background: none;
    font: 600 calc(0.9 * var(--unit)) / 1.4 var(--sans);
    white-space: nowrap;
  }
  .primary,
  .secondary {
    min-height: calc(2.65 * var(--unit));
    padding: 0.4em 1.1em;
  }
  .primary {
    border-color: transparent;
    background: var(--ink);
    color: var(--paper);
  }
  .quiet {
    padding: 0.3em 0.75em;
    border-color: var(--rule);
    font-size: calc(0.8 * var(--unit));
    font-weight: 400;
  }
  :is(.primary, .secondary, .quiet):disabled {
    opacity: 0.35;
  }
  .primary:enabled:hover {
    background: color-mix(in srgb, var(--ink) 85%, var(--paper));
  }
  :is(.secondary, .quiet):is(:enabled:hover, [aria-pressed='true'], [aria-expanded='true']) {
    border-color: var(--edge);
    background: var(--rule);
  }
  @media print {
    .primary,
    .secondary,
    .quiet,
    .no-print {
      display: none !important;
    }
  }
`;
