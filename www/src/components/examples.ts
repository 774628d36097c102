// A list of named examples.

import { css, html, type TemplateResult } from 'lit';

export interface Example {
  name: string;
}

export function examples<T extends Example>(
  list: readonly T[],
  isCurrent: (example: T) => boolean,
  choose: (example: T) => void,
): TemplateResult {
  const item = (example: T) => html`
    <li>
      <button type="button" aria-current=${isCurrent(example)} @click=${() => choose(example)}>${example.name}</button>
    </li>
  `;
  return html`
    <div>
      <p class="label" id="examples">Examples</p>
      <ul class="examples" aria-labelledby="examples">
        ${list.map(item)}
      </ul>
    </div>
  `;
}

export const exampleStyles = css`
  .examples {
    margin-top: 0.15em;
    list-style: none;
  }
  .examples button {
    padding: 0.05em 0;
    border: 0;
    background: none;
    font-size: 1.05em;
    text-align: left;
    text-decoration: underline 1px var(--rule);
    text-underline-offset: 0.2em;
  }
  .examples button:is(:hover, [aria-current='true']) {
    text-decoration-color: currentColor;
  }
`;
