// The area for Wu's formula: what to ask the network, the stage, and examples.

import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';

import { wuSource } from '../../wasm/algebra';
import type { Prediction } from '../../wasm/cpu';
import { AreaElement, type Exports } from '../area';
import { choice, examples, toggle, type WordField } from '../components';
import type { Card } from '../jobs/models';
import { EXAMPLES } from './examples';
import { hasClass, RANKS } from './link';
import { stage, stageStyles } from './stage';
import { letters } from './typeset';
import { Workbench } from './workbench';

@customElement('relator-wu')
export class WuElement extends AreaElement {
  private readonly workbench: Workbench = new Workbench(this);
  readonly player = this.workbench.player;

  get fields(): URLSearchParams {
    return this.workbench.link;
  }

  get exports(): Exports {
    const { word, settings } = this.workbench;
    return { source: (language) => wuSource(word, settings.n, language) };
  }

  open(fields: URLSearchParams): void {
    this.workbench.open(fields);
  }

  play(): void {
    this.player.replay();
  }

  adopt({ config }: Card): void {
    const n = RANKS.find((rank) => rank === config.n);
    if (!n) throw new Error(`It is for n = ${String(config.n)}, and the page has n = ${RANKS.join(', ')}.`);
    this.workbench.change({ n });
  }

  /** The chosen network's estimate of what follows the prefix, as `trainer wu predict` gives it. */
  predict(): Promise<Prediction> {
    return this.workbench.predict();
  }

  protected inputs(): TemplateResult {
    const { workbench } = this;
    const { n, prefix, nontrivial } = workbench.settings;
    const full = this.controls === 'full';
    const generate = () => {
      void workbench.generate();
      if (workbench.writing) this.reveal();
    };
    const generators = Array.from({ length: n }, (_, index) => index + 1);
    const aim = hasClass(n) ? 'Aim at a non-trivial class' : html`The class is unknown for <i>n</i> = ${n}`;
    const ranks = choice({
      name: 'n',
      legend: 'Generators',
      options: RANKS,
      chosen: n,
      show: (rank) => html`<i>n</i> = ${rank}`,
      choose: (rank) => workbench.change({ n: rank }),
    });
    return html`
      ${full ? ranks : nothing}
      <relator-word-field
        label="Prefix"
        .value=${live(prefix)}
        .mistake=${workbench.reading.mistake}
        @input=${(event: Event) => workbench.change({ prefix: (event.target as WordField).value })}
        @enter=${generate}
      >
        Letters <span class="alphabet">${letters(generators, n)}</span> with capitals for inverses, powers like
        <i>x</i>^-2, and commutators
        <span class="math">[<i>u</i>,<i>v</i>] = <i>u</i><sup>−1</sup><i>v</i><sup>−1</sup><i>uv</i>.</span>
      </relator-word-field>
      ${full ? toggle(aim, nontrivial, (on) => workbench.change({ nontrivial: on }), !hasClass(n)) : nothing}
      <button
        type="button"
        class="primary"
        ?disabled=${Boolean(workbench.reading.mistake)}
        @click=${workbench.writing ? () => workbench.stop() : generate}
      >
        ${workbench.writing ? 'Stop' : 'Generate'}
      </button>
    `;
  }

  protected examples(): TemplateResult {
    const { n, prefix } = this.workbench.settings;
    return examples(
      EXAMPLES[n],
      ({ text }) => text === prefix,
      ({ text }) => {
        this.workbench.change({ prefix: text });
        this.play();
        this.reveal();
      },
    );
  }

  protected stage(): TemplateResult {
    return stage(this.workbench);
  }

  static override styles = [
    AreaElement.styles,
    stageStyles,
    css`
      .alphabet i + i {
        margin-left: 0.3em;
      }
    `,
  ];
}
