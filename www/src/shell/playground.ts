// The playground: a switch of areas and their introductions, round one widget that follows the address.

import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';

import type { Prediction } from '../../wasm/cpu';
import type { Area, AreaElement } from '../area';
import { AREAS } from '../areas';
import { baseStyles } from '../components';
import { fragment, readAddress, withArea, writeAddress } from './address';
import { stepByKey } from './keys';
import { theme } from './theme';
import { Widget } from './widget';

/** Browsers refuse more than a few changes of address a second. */
const ADDRESS_MILLISECONDS = 300;

interface Predicting {
  predict(): Promise<Prediction>;
}

@customElement('relator-playground')
export class Playground extends LitElement implements Predicting {
  private readonly widget = Object.assign(new Widget(), { controls: 'full', autoplay: true, home: new URL('.', location.href) });
  /** Where the visitor left each area. */
  private readonly left = new Map<Area, URLSearchParams>();
  private pause?: number;
  private unwritten = false;
  /** As last followed or written. */
  private hash = '';

  constructor() {
    super();
    const { widget } = this;
    for (const kind of ['relator-ready', 'relator-error']) widget.addEventListener(kind, () => this.requestUpdate());
    widget.addEventListener('relator-change', () => this.record());
    addEventListener('hashchange', () => this.follow());
    addEventListener('keydown', (event) => stepByKey(event, widget.session.element?.player));
    addEventListener('dragover', (event) => widget.dragOver(event));
    addEventListener('dragleave', () => widget.dispatchEvent(new Event('dragleave')));
    addEventListener('drop', (event) => widget.drop(event));
    this.follow();
  }

  /** In the area `wu`, what `trainer wu predict` says of the prefix. */
  async predict(): Promise<Prediction> {
    const { area, element } = this.widget.session;
    if (area.name !== 'wu' || !element) throw new Error('predict() needs the area wu.');
    return (element as AreaElement & Predicting).predict();
  }

  override render(): TemplateResult {
    const { area, backend } = this.widget.session;
    const tab = (other: Area) => {
      const fields = new URLSearchParams(this.left.get(other) ?? { area: other.name });
      if (backend) fields.set('backend', backend);
      else fields.delete('backend');
      // Back must return to the very last change.
      const flush = () => this.unwritten && this.write();
      return html`<a href=${fragment(fields)} @click=${flush} aria-current=${other === area ? 'page' : 'false'}>${other.tab}</a>`;
    };
    return html`
      <header>
        <div class="masthead">
          <p class="name"><b>Relator</b> <i>The network proposes, the algebra checks.</i></p>
          <nav aria-label="Areas">${AREAS.map(tab)}</nav>
        </div>
        <div class="title">
          <div>
            <h1>${area.title}</h1>
            <p class="lead">${area.lead}</p>
          </div>
          <p class="formula">${area.formula}</p>
        </div>
      </header>
      <main>
        ${this.widget}
        <div class="notes">${area.notes.map(({ title, text }) => html`<section><h2>${title}</h2><p>${text}</p></section>`)}</div>
      </main>
    `;
  }

  override updated(): void {
    document.title = `Relator: ${this.widget.session.area.title}`;
  }

  private follow(): void {
    const { session } = this.widget;
    if (session.element) this.left.set(session.area, session.fields);
    this.unwritten = false;
    this.hash = location.hash;
    void this.widget.open(withArea(readAddress()));
  }

  /** A new address is announced a moment late, and must not be overwritten in between. */
  private write(): void {
    if (location.hash !== this.hash) return;
    writeAddress(this.widget.session.fields);
    this.hash = location.hash;
  }

  private record(): void {
    const { session } = this.widget;
    this.left.set(session.area, session.fields);
    this.requestUpdate();
    this.unwritten = this.pause !== undefined;
    if (this.unwritten) return;
    this.write();
    this.pause = window.setTimeout(() => {
      this.pause = undefined;
      if (this.unwritten) this.record();
    }, ADDRESS_MILLISECONDS);
  }

  static override styles = [
    theme,
    baseStyles,
    css`
      :host {
        --relator-size: 1rem;
        font: 1rem / 1.45 var(--serif);
        color: var(--ink);
      }
      .masthead,
      .title {
        display: flex;
        flex-wrap: wrap;
        gap: 0.3rem 2rem;
        justify-content: space-between;
      }
      .masthead {
        align-items: baseline;
        border-bottom: 1px solid var(--rule);
      }
      .name {
        display: flex;
        flex-wrap: wrap;
        column-gap: 0.7em;
        align-items: baseline;
        font-size: clamp(0.85rem, 3vw, 0.95rem);
        color: var(--muted);
      }
      .name b {
        font: 600 0.75rem var(--sans);
        letter-spacing: 0.14em;
        text-transform: uppercase;
        color: var(--ink);
      }
      nav {
        display: flex;
        gap: 1.8rem;
      }
      nav a {
        margin-bottom: -1px;
        padding: 0.2rem 0 0.3rem;
        border-bottom: 2px solid transparent;
        font-size: 1.15rem;
        text-decoration: none;
        color: var(--muted);
      }
      nav a:is(:hover, [aria-current='page']) {
        color: var(--ink);
      }
      nav [aria-current='page'] {
        border-color: currentColor;
      }
      .title {
        align-items: center;
        margin: 0.8rem 0 1rem;
      }
      h1 {
        margin: 0;
        font-size: clamp(1.75rem, 5vw, 2.2rem);
        font-weight: 400;
        line-height: 1.2;
        letter-spacing: -0.01em;
      }
      .lead {
        font-size: 1.1rem;
        color: var(--muted);
      }
      .formula {
        font-size: clamp(1.05rem, 3vw, 1.3rem);
        white-space: nowrap;
      }
      .fraction {
        display: inline-grid;
        margin-left: 0.15em;
        text-align: center;
        vertical-align: middle;
      }
      .fraction > :first-child {
        padding: 0 0.2em 0.15em;
        border-bottom: 1px solid;
      }
      relator-widget {
        min-height: 28rem;
      }
      .notes {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
        gap: 1.5rem 2.5rem;
        margin-top: 1.8rem;
        padding-top: 1.6rem;
        border-top: 1px solid var(--rule);
        font-size: 1.05rem;
      }
      h2 {
        margin-bottom: 0.3rem;
        font-size: 1.25rem;
        font-weight: 400;
        font-style: italic;
      }
      dfn {
        font-style: normal;
        font-weight: 600;
      }
      /* On a phone, the first screen is for the picture. */
      @media (width < 34rem) {
        .formula {
          display: none;
        }
        .lead {
          font-size: 1rem;
        }
      }
      @media print {
        nav {
          display: none;
        }
      }
    `,
  ];
}
