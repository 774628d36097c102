// What an area gives the playground and the widget, and the layout that all areas share.

import { css, html, LitElement, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';

import type { Language } from '../wasm/algebra';
import { sharedStyles } from './components';
import type { Player } from './components/player';
import type { Card, OwnModel } from './jobs/models';
import type { Backend, ExactTier } from './jobs/protocol';
import type { AreaName, Controls } from './widget-types';

export interface Area {
  name: AreaName;
  /** One word, for the switch. */
  tab: string;
  title: string;
  /** One sentence that says what to do. */
  lead: string;
  formula: TemplateResult;
  /** A few sentences each on the mathematics. */
  notes: { title: string; text: TemplateResult }[];
  /** The area's fields in an address, which are also its attributes on the widget. */
  fields: readonly string[];
  /** The tier whose bindings it imports, if not `algebra`. */
  exact?: ExactTier;
  /** Its code is fetched when it is first shown. */
  load(): Promise<new () => AreaElement>;
}

/** What is on show, for other programs. Each is made only when asked for, and may throw its reason not to. */
export interface Exports {
  /** A whole SVG document with a width and a height, and no `style`. The PNG is made from it. */
  svg?: () => string;
  tikz?: () => string;
  source?: (language: Language) => string;
}

/** The algebra is loaded before one is made. Lengths are in `em`, because `rem` belongs to the host page. */
export abstract class AreaElement extends LitElement {
  /** `full` has inputs, examples and the stage; `compact` inputs above the stage; `none` the stage alone. */
  @property({ reflect: true }) controls: Controls = 'full';
  /** The visitor's choice, if any. A `Task` follows it. */
  @property({ attribute: false }) backend?: Backend;
  /** The visitor's own model for this area. */
  @property({ attribute: false }) ownModel?: OwnModel;

  /** As in its `Area`. A `Task` follows it. */
  exact?: ExactTier;

  /** The arrow keys and a clicker step it. */
  abstract readonly player?: Player;

  /** All that is on show, results included. */
  abstract get fields(): URLSearchParams;

  abstract get exports(): Exports;

  /** Whether a field cannot be read, so that the stage, `fields` and `exports` are left over from before. */
  abstract get stale(): boolean;

  /**
   * Shows what `fields` hold, at rest and with no network; with none of them, the opening example. Throws
   * an error that names a bad field, as in "Its word is…". It is called before the first render.
   */
  abstract open(fields: URLSearchParams): void;

  /** Sets what was opened in motion. It is called when that comes into view, unless autoplay is off. */
  abstract play(): void;

  /** Moves to the settings that a model with `card` needs, or throws why it cannot. `ownModel` is set next. */
  abstract adopt(card: Card): void;

  /** Call it when the visitor has changed `fields`. */
  changed(): void {
    this.requestUpdate();
    this.dispatchEvent(new Event('area-change'));
  }

  /** Brings the stage into view, which on a phone lies below the inputs. */
  reveal(): void {
    this.renderRoot.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
  }

  /** The word field and the main button. Leave out the rest unless `controls` is `full`. */
  protected abstract inputs(): unknown;

  protected abstract examples(): unknown;

  /** The picture, the transport and the verdict. */
  protected abstract stage(): unknown;

  override render(): TemplateResult {
    return html`
      <div class="layout">
        ${this.controls === 'none' ? nothing : html`<div class="inputs">${this.inputs()}</div>`}
        <div class="stage">${this.stage()}</div>
        ${this.controls === 'full' ? html`<div class="extras">${this.examples()}</div>` : nothing}
      </div>
    `;
  }

  static override styles: CSSResultGroup = [
    sharedStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .layout {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1.1em 2em;
      }
      .inputs,
      .extras {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.85em;
        align-content: start;
      }
      .stage {
        display: flex;
        flex-direction: column;
        min-width: 0;
        padding: 1em clamp(0.7em, 2cqw, 1.4em) clamp(0.7em, 2cqw, 1.2em);
        border: 1px solid var(--rule);
        border-radius: 0.8em;
        background: var(--card);
        break-inside: avoid;
      }
      :host(:not([controls='full'])) .layout {
        gap: 0.7em;
      }
      :host(:not([controls='full'])) .stage {
        padding: 0;
        border: 0;
      }
      :host([controls='compact']) .inputs {
        display: flex;
        flex-wrap: wrap;
        gap: 0.5em 0.6em;
        align-items: start;
      }
      :host([controls='compact']) .inputs > relator-word-field {
        --hint: none;
        flex: 1 1 11em;
      }
      /* Level with the field beside it, below that field's label. */
      :host([controls='compact']) .inputs > relator-word-field ~ :not(relator-word-field) {
        margin-top: calc(1.28 * var(--unit));
      }
      @container (width >= 46em) {
        :host([controls='full']) .layout {
          grid-template: auto 1fr / clamp(16em, 30cqw, 18em) minmax(0, 1fr);
        }
        :host([controls='full']) .stage {
          grid-area: 1 / 2 / 3;
        }
      }
      @media print {
        .layout {
          display: block;
        }
        .inputs,
        .extras {
          display: none !important;
        }
      }
    `,
  ];
}
