// The area for Wu's formula: what to ask the network, the stage, and examples.

import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';

import { braidDraw, braidSource, wuChart, wuSource } from '../../wasm/algebra';
import type { Prediction } from '../../wasm/cpu';
import { AreaElement, type Exports } from '../area';
import { choice, examples, toggle, type WordField } from '../components';
import type { Card } from '../jobs/models';
import { EXAMPLES } from './examples';
import { BATCH, hasClass, RANKS, upTo } from './link';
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
    const { view, shown, settings, unravelling, player } = this.workbench;
    if (view !== 'braid') {
      const chart = (format: 'svg' | 'tikz') => () => wuChart(shown, settings.n, format);
      return { svg: chart('svg'), tikz: chart('tikz'), source: (language) => wuSource(shown, settings.n, language) };
    }
    const braid = unravelling.pictured(player.position);
    const picture = (format: 'svg' | 'tikz') => () => braidDraw(braid, { format });
    return { svg: picture('svg'), tikz: picture('tikz'), source: (language) => braidSource(braid, language) };
  }

  get stale(): boolean {
    return this.workbench.stale;
  }

  open(fields: URLSearchParams): void {
    this.workbench.open(fields);
  }

  play(): void {
    this.workbench.play();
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
        Letters <span class="alphabet">${letters(upTo(n), n)}</span> with capitals for inverses, powers like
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
        ${workbench.writing ? 'Stop' : workbench.view === 'batch' ? `Generate ${BATCH}` : 'Generate'}
      </button>
    `;
  }

  protected examples(): TemplateResult {
    const { n, prefix } = this.workbench.settings;
    return examples(
      EXAMPLES[n],
      ({ text, view = this.workbench.view }) => text === prefix && view === this.workbench.view,
      ({ text, view }) => {
        if (view) this.workbench.look(view);
        this.workbench.change({ prefix: text });
        this.play();
        this.reveal();
      },
    );
  }

  protected stage(): TemplateResult {
    return stage(this.workbench, this.controls);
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
