// The word on show as a product of commutators, as `trainer wu factor` gives it.

import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import { wuFactor, type Word, type WuExpression, type WuFactoring } from '../../wasm/algebra';
import { baseStyles } from '../components';
import { messageOf } from '../errors';
import { run } from '../jobs/run';
import type { Rank } from './rank';
import { letters, scrolling } from './typeset';

/** A word of more letters than this goes to the worker. */
const AT_ONCE = 40;

@customElement('relator-wu-factoring')
export class FactoringView extends LitElement {
  @property({ attribute: false }) n: Rank = 3;
  /** Absent while the word is still being written. */
  @property({ attribute: false }) word?: Word;
  @property({ type: Boolean }) copyable = false;
  @state() private answer?: WuFactoring;
  @state() private copied = '';
  private asking = false;

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('word')) return;
    [this.answer, this.copied] = [undefined, ''];
    if (this.word && this.word.length <= AT_ONCE) this.answer = wuFactor(this.word, this.n);
    else void this.ask();
  }

  /** One question at a time, and none is cancelled: that would end the worker, and the models that it holds. */
  private async ask(): Promise<void> {
    const { word, n } = this;
    if (!word || this.answer || this.asking) return;
    this.asking = true;
    const failed = (error: unknown) => ({ expression: null, tree: null, sentence: `The search for commutators could not run: ${messageOf(error)}` });
    const answer = await run('wuFactor', { word, n }).catch(failed);
    this.asking = false;
    if (word === this.word) this.answer = answer;
    else await this.ask();
  }

  private async copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.copied = 'Copied.';
    } catch {
      this.copied = `This browser keeps its clipboard closed, so copy it from here: ${text}`;
    }
  }

  override render(): unknown {
    if (!this.word?.length) return nothing;
    const { expression, tree, sentence = 'Looking for commutators…' } = this.answer ?? {};
    const button = (text: string) => html`<button type="button" class="quiet" @click=${() => this.copy(text)}>Copy<span class="unseen"> the commutators</span></button>`;
    return html`
      ${tree && expression
        ? html`<div class="line">
            <p class="expression" role="math" aria-label=${expression} tabindex="0">=&nbsp;${typeset(tree, this.n)}</p>
            ${this.copyable ? button(expression) : nothing}
          </div>`
        : nothing}
      <p class="hint">${sentence} <span aria-live="polite">${this.copied}</span></p>
    `;
  }

  static override styles = [
    baseStyles,
    css`
      :host {
        min-height: calc(3.5 * var(--unit));
      }
      .line {
        display: flex;
        gap: 0.6em;
        align-items: start;
      }
      .expression {
        flex: 1;
        /* Half a line shows that there is more. */
        max-height: 5.7em;
        padding: 0.1em 0.15em 0;
        font-size: 1.2em;
        line-height: 1.6;
        letter-spacing: 0.04em;
        word-break: break-all;
        ${scrolling}
      }
      sup sup {
        font-size: 0.9em;
      }
      sup sup sup {
        font-size: 1em;
      }
      .hint {
        overflow-wrap: anywhere;
      }
    `,
  ];
}

function typeset(expression: WuExpression, n: Rank): unknown[] {
  const raised = (base: WuExpression, exponent: unknown): TemplateResult => {
    const bare = base.length === 1 && base.every((factor) => 'letter' in factor || 'commutator' in factor);
    return html`${bare ? typeset(base, n) : html`(${typeset(base, n)})`}<sup>${exponent}</sup>`;
  };
  return expression.map((factor) => {
    if ('letter' in factor) return letters([factor.letter], n);
    if ('power' in factor) return raised(...factor.power);
    if ('conjugate' in factor) return raised(factor.conjugate[0], typeset(factor.conjugate[1], n));
    const [u, v] = factor.commutator;
    return html`[${typeset(u, n)},<wbr />${typeset(v, n)}]`;
  });
}
