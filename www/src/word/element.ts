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
  private readonly workbench: Workbench = new Workbench(this);
  readonly player = this.workbench.player;

  get fields(): URLSearchParams {
    return this.workbench.link;
  }

  get exports(): Exports {
    return this.workbench.view?.exports ?? {};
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

  adopt({ group, config: { kind } }: Card): void {
    const { mistake } = wordGroup(group);
    if (mistake) throw new Error(`Its group cannot be read: ${mistake.message}.`);
    const { settings, view } = this.workbench;
    const suits = (settings.view === 'length') === (kind === 'length');
    const question = kind === 'length' || kind === 'attack' ? kind : 'equal';
    this.workbench.change({ ...(view?.question.group.text !== group && inGroup(group)), view: suits ? settings.view : question });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (this.workbench.consulting && (changed.has('ownModel') || changed.has('backend'))) this.workbench.consult();
  }

  protected inputs(): TemplateResult {
    return inputs(this.workbench, this.controls === 'full');
  }

  protected examples(): TemplateResult {
    const { settings } = this.workbench;
    return examples(
      EXAMPLES[settings.view],
      (example) => Object.entries(example.settings).every(([name, value]) => settings[name as keyof Settings] === value),
      (example) => {
        this.workbench.change({ ...inGroup(example.settings.group ?? settings.group), ...example.settings }, 'play');
        this.reveal();
      },
    );
  }

  protected stage(): unknown {
    return html`${this.controls === 'full' ? questions(this.workbench) : nothing}${this.workbench.view?.render()}`;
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
