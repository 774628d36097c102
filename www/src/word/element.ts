// The area for the word problem.

import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';

import { wordGroup } from '../../wasm/groups';
import { AreaElement, type Exports } from '../area';
import { examples } from '../components';
import type { Card } from '../jobs/models';
import { attackStyles } from './attack';
import { EXAMPLES } from './examples';
import { inGroup, inputs, questions } from './inputs';
import type { Settings } from './link';
import { mapStyles } from './map';
import { proofStyles } from './proof';
import { sheetStyles } from './sheet';
import { statementsStyles } from './statements';
import { Workbench } from './workbench';

@customElement('relator-word')
export class WordElement extends AreaElement {
  private readonly bench: Workbench = new Workbench(this);
  readonly player = this.bench.player;

  get fields(): URLSearchParams {
    return this.bench.link;
  }

  get exports(): Exports {
    return this.bench.view?.exports ?? {};
  }

  get stale(): boolean {
    return this.bench.stale;
  }

  open(fields: URLSearchParams): void {
    this.bench.open(fields);
  }

  play(): void {
    this.bench.play();
  }

  adopt({ group, config: { kind } }: Card): void {
    const { mistake } = wordGroup(group);
    if (mistake) throw new Error(`Its group cannot be read: ${mistake.message}.`);
    const { settings, view } = this.bench;
    const suits = (settings.view === 'length') === (kind === 'length');
    const question = kind === 'length' || kind === 'attack' ? kind : 'equal';
    this.bench.change({ ...(view?.question.group.text !== group && inGroup(group)), view: suits ? settings.view : question });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (this.bench.consulting && (changed.has('ownModel') || changed.has('backend'))) this.bench.consult();
  }

  protected inputs(): TemplateResult {
    return inputs(this.bench, this.controls === 'full');
  }

  protected examples(): TemplateResult {
    const { settings } = this.bench;
    return examples(
      EXAMPLES[settings.view],
      (example) => Object.entries(example.settings).every(([name, value]) => settings[name as keyof Settings] === value),
      (example) => {
        this.bench.change({ ...inGroup(example.settings.group ?? settings.group), ...example.settings }, 'play');
        this.reveal();
      },
    );
  }

  protected stage(): unknown {
    return html`${this.controls === 'full' ? questions(this.bench) : nothing}${this.bench.view?.render()}`;
  }

  static override styles = [
    AreaElement.styles,
    proofStyles,
    sheetStyles,
    statementsStyles,
    attackStyles,
    mapStyles,
    css`
      :host {
        --picture: clamp(11em, min(100svh - 35em, 55cqw), 26em);
      }
      :host(:not([controls='full'])) {
        --picture: 9.5em;
      }
      .shown {
        display: flex;
        flex: 1;
        flex-direction: column;
      }
      [inert] {
        opacity: 0.25;
      }
      .roomy {
        display: grid;
        flex: 1 0 calc(var(--picture) + 3em);
        align-content: center;
        font-size: 1.15em;
      }
      .roomy li {
        padding-block: 0.6em;
      }
      .pair {
        display: grid;
        grid-template-columns: 1fr 1fr;
        gap: 0.6em;
      }
      relator-word-field .power {
        margin: 0;
      }
    `,
  ];
}
