// The playground for Wu's formula. The algebra must be loaded before one is made.

import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';

import type { Prediction } from '../../wasm/cpu';
import { choiceStyles } from '../components/choice';
import { baseStyles } from '../components/styles';
import { transportStyles } from '../components/transport';
import { controls, controlStyles, extras } from './controls';
import { Workbench } from './workbench';
import { stage, stageStyles } from './stage';
import { verdictStyles } from './verdict';

/** Fires `link-change` when the visitor has changed `link`. */
@customElement('relator-playground')
export class Playground extends LitElement {
  private readonly workbench = new Workbench(this);

  /** The fields of a link to what is on show. */
  get link(): URLSearchParams {
    return this.workbench.link;
  }

  /** Shows what the fields of a link hold. */
  open(fields: URLSearchParams): void {
    this.workbench.open(fields);
  }

  /** The chosen network's estimate of what follows the prefix, as `trainer wu predict` gives it. */
  predict(): Promise<Prediction> {
    return this.workbench.predict();
  }

  override render(): TemplateResult {
    const { workbench } = this;
    const reveal = () => this.renderRoot.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
    return html`<div class="layout">${controls(workbench, reveal)} ${stage(workbench)} ${extras(workbench, reveal)}</div>`;
  }

  static override styles = [
    baseStyles,
    choiceStyles,
    controlStyles,
    transportStyles,
    verdictStyles,
    stageStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .layout {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1.2rem 2rem;
      }
      @container (width >= 46rem) {
        .layout {
          grid-template: auto 1fr / clamp(16rem, 30cqw, 18rem) minmax(0, 1fr);
        }
        .stage {
          grid-area: 1 / 2 / 3;
        }
      }
    `,
  ];
}
