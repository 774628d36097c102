// A text field for a word, which points at the place where the notation goes wrong.

import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';

import type { Mistake } from '../../wasm/algebra';
import { sentence } from './sentence';
import { baseStyles } from './styles';

/** The most characters quoted before, inside and after a mistake. */
const EXCERPT = 12;

const head = (text: string) => (text.length > EXCERPT ? `${text.slice(0, EXCERPT)}…` : text);
const tail = (text: string) => (text.length > EXCERPT ? `…${text.slice(-EXCERPT)}` : text);

/** Fires `input` as the visitor types, and `enter` for the Enter key. Its content is shown as a hint. */
@customElement('relator-word-field')
export class WordField extends LitElement {
  @property() label = '';
  @property() value = '';
  @property({ attribute: false }) mistake?: Mistake;

  /** Takes the focus, with the caret at the end. */
  async resume(): Promise<void> {
    await this.updateComplete;
    const input = this.renderRoot.querySelector('input');
    input?.focus();
    input?.setSelectionRange(this.value.length, this.value.length);
  }

  override render(): TemplateResult {
    const type = (event: Event) => (this.value = (event.target as HTMLInputElement).value);
    const press = (event: KeyboardEvent) => {
      if (event.key === 'Enter' && !event.isComposing) this.dispatchEvent(new Event('enter'));
    };
    return html`
      <label class="label" for="word">${this.label}</label>
      <input
        id="word"
        autocapitalize="off"
        autocomplete="off"
        autocorrect="off"
        spellcheck="false"
        aria-describedby="mistake hint"
        aria-invalid=${this.mistake ? 'true' : 'false'}
        .value=${live(this.value)}
        @input=${type}
        @keydown=${press}
      />
      <div id="mistake" aria-live="polite">${this.mistake ? this.explain(this.mistake) : nothing}</div>
      <p id="hint" class="hint" ?hidden=${Boolean(this.mistake)}><slot></slot></p>
    `;
  }

  private explain({ start, end, message, help }: Mistake): TemplateResult {
    const [before, wrong, after] = [this.value.slice(0, start), this.value.slice(start, end), this.value.slice(end)];
    return html`
      <p class="place">${tail(before)}<mark>${head(wrong) || ' '}</mark>${head(after)}</p>
      <p class="hint message">${sentence(message)}</p>
      ${help ? html`<p class="hint">${sentence(help)}</p>` : nothing}
    `;
  }

  static override styles = [
    baseStyles,
    css`
      label {
        display: block;
      }
      input {
        width: 100%;
        height: calc(2.65 * var(--unit));
        margin: calc(0.3 * var(--unit)) 0 0.35em;
        padding: 0 0.65em;
        border: 1px solid var(--edge);
        border-radius: 0.5em;
        background: var(--card);
        font: 1em var(--mono);
        word-spacing: -0.15em;
      }
      input[aria-invalid='true'] {
        border-color: var(--warning);
        outline-color: var(--warning);
      }
      #hint {
        display: var(--hint, block);
      }
      #mistake {
        overflow-wrap: anywhere;
      }
      .place {
        padding: 0 0.7em 0.3em;
        font: 1.05em var(--mono);
        white-space: pre-wrap;
      }
      mark {
        border-bottom: 2px solid;
        background: color-mix(in srgb, var(--warning) 12%, transparent);
        color: var(--warning);
      }
      .message {
        color: var(--warning);
      }
    `,
  ];
}

/** The convention, for a field's hint. */
export const COMMUTATOR = html`<span class="math">[<i>u</i>,<i>v</i>] = <i>u</i><sup>−1</sup><i>v</i><sup>−1</sup><i>uv</i></span>`;
