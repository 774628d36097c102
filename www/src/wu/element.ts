// The area for Wu's formula: what to ask the network, the stage, and examples.

import type { TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';

import { braidDraw, braidSource, wuChart, wuSource } from '../../wasm/algebra';
import type { Prediction } from '../../wasm/cpu';
import { AreaElement, type Exports } from '../area';
import { examples } from '../components';
import type { Card } from '../jobs/models';
import { EXAMPLES } from './examples';
import { inputs, inputStyles } from './inputs';
import { RANKS } from './rank';
import { stage, stageStyles } from './stage';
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
    return inputs(this.workbench, this.controls === 'full', () => {
      void this.workbench.generate();
      if (this.workbench.writing) this.reveal();
    });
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

  static override styles = [AreaElement.styles, inputStyles, stageStyles];
}
