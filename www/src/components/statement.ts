// How the page says that something is proved, estimated or unknown: by a word, a line style and a colour.

import { css, html, nothing, type TemplateResult } from 'lit';

export type Tone = 'proved' | 'estimate' | 'unknown' | 'warning' | 'plain';

/** A verdict. Begin a headline with "Proved:", "Estimate:" or "Unknown:", to match its tone. */
export function statement(tone: Tone, headline: unknown, detail: unknown = nothing): TemplateResult {
  return html`<div class="statement ${tone}"><p>${headline}</p><p>${detail}</p></div>`;
}

/** A tag beside a figure or a picture. */
export function badge(tone: 'proved' | 'estimate' | 'unknown'): TemplateResult {
  return html`<span class="badge ${tone}">${tone}</span>`;
}

/** The heading of a part of the stage, with a remark at its right. */
export function caption(title: unknown, aside: unknown = nothing): TemplateResult {
  return html`<div class="caption"><p class="label">${title}</p><div class="hint">${aside}</div></div>`;
}

export const statementStyles = css`
  .statement,
  .badge {
    --tone: var(--edge);
    --line: solid;
  }
  :is(.statement, .badge).proved {
    --tone: var(--proved);
  }
  :is(.statement, .badge).estimate {
    --tone: var(--estimate);
    --line: dashed;
  }
  :is(.statement, .badge).unknown {
    --tone: var(--muted);
    --line: dotted;
  }
  .statement.warning {
    --tone: var(--warning);
    --line: double;
  }
  .statement {
    padding: 0.5em 0.9em;
    border-left: 3px var(--line) var(--tone);
    border-radius: 0 0.4em 0.4em 0;
    background: color-mix(in srgb, var(--tone) 7%, transparent);
    font-size: 1.05em;
    overflow-wrap: anywhere;
  }
  .statement > :first-child {
    font-size: 1.19em;
    line-height: 1.3;
  }
  .statement:is(.proved, .estimate, .warning) > :first-child {
    color: var(--tone);
  }
  .badge {
    padding: 0.1em 0.55em;
    border: 1px var(--line) var(--tone);
    border-radius: 1em;
    font: 600 calc(0.66 * var(--unit)) / 1.4 var(--sans);
    letter-spacing: 0.06em;
    text-transform: uppercase;
    white-space: nowrap;
    color: var(--tone);
  }
  .caption {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1em;
    align-items: center;
    justify-content: space-between;
    min-height: 1.3em;
    margin-bottom: 0.3em;
  }
`;
