// A word in large type, read up to some position.

import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';

import type { Word } from '../../wasm/algebra';
import { baseStyles } from '../components/styles';
import type { Rank } from './rank';
import { letters, scrolling } from './typeset';

/** Type sizes by the length of the word, so that it keeps to a few lines. */
const sizeFor = (length: number) => (length <= 64 ? 'large' : length <= 140 ? 'medium' : 'small');

@customElement('relator-wu-word')
export class WordView extends LitElement {
  @property({ attribute: false }) n: Rank = 3;
  @property({ attribute: false }) word: Word = [];
  /** How many letters at the start are the visitor's prefix. They are underlined. */
  @property({ attribute: false }) given = 0;
  /** With none, the whole word is shown from its start. */
  @property({ attribute: false }) position = Infinity;
  /** Hides the letters beyond the position, which are otherwise grey. */
  @property({ type: Boolean, reflect: true }) growing = false;

  override render(): TemplateResult {
    const given = Math.min(this.given, this.position);
    const part = (from: number, to?: number) => letters(this.word.slice(from, to), this.n);
    const read = html`<u>${part(0, given)}</u>${part(given, this.position)}`;
    const unread = html`<span class="unread">${part(this.position)}</span>`;
    return html`
      <p class=${sizeFor(this.word.length)} role="group" aria-label="The word" tabindex="0">
        ${this.word.length > 0 || this.growing ? html`${read}${unread}` : '1'}
      </p>
    `;
  }

  /** Keeps the last letter read in view, when the word is longer than its box. */
  override updated(): void {
    const box = this.renderRoot.querySelector('p');
    const letter = box?.querySelectorAll('i')[this.position - 1];
    if (box && letter) box.scrollTop = letter.offsetTop - box.clientHeight / 2;
  }

  static override styles = [
    baseStyles,
    css`
      p {
        min-height: var(--word-height, calc(4.6 * var(--unit)));
        position: relative;
        max-height: var(--word-limit, calc(6.8 * var(--unit)));
        padding-inline: 0.15em;
        line-height: 1.35;
        letter-spacing: 0.05em;
        word-break: break-all;
        ${scrolling}
      }
      @container (width < 60em) {
        p {
          max-height: var(--word-limit, calc(12.2 * var(--unit)));
        }
      }
      .large {
        font-size: clamp(1.4em, 3.4cqw, 1.7em);
      }
      .medium {
        font-size: clamp(1.1em, 2.6cqw, 1.3em);
      }
      .small {
        font-size: 1em;
      }
      u {
        border-bottom: 2px solid var(--ink);
        text-decoration: none;
      }
      .unread i {
        color: var(--edge) !important;
      }
      :host([growing]) .unread {
        visibility: hidden;
      }
    `,
  ];
}
