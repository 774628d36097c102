// `<relator-widget>`: one area in anyone's page. docs/embedding.md is its manual.

import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import { progress, sentence, sharedStyles, statement } from '../components';
import { download } from '../jobs/downloads';
import type { Controls, Fields, RelatorWidget, Theme } from '../widget-types';
import { FIELDS } from './address';
import { exported } from './exports';
import { stepByKey } from './keys';
import { Session, type Problem } from './session';
import { isLight, theme } from './theme';
import './toolbar';

const CONTROLS: readonly Controls[] = ['full', 'compact', 'none'];

/** `autoplay` alone means yes, as on a video; a template that cannot leave it out can write `autoplay="false"`. */
const isYes = (value: string | null) => value !== null && !['false', '0'].includes(value);

@customElement('relator-widget')
export class Widget extends LitElement implements RelatorWidget {
  @property() controls: Controls = 'compact';
  @property() theme: Theme = 'auto';
  @property({ converter: isYes }) autoplay = false;
  /** The address of a model file to use in place of the shipped one. */
  @property() model: string | null = null;
  /** The folder of widget.js. The playground sets it, and so offers links and snippets. */
  @property({ attribute: false }) home?: URL;

  @state() private onDarkPage = false;
  @state() private inView = false;
  @state() private dropping = false;

  readonly session = new Session(this);
  private opened = false;
  private readonly edits = new MutationObserver(() => this.openAttributes());
  private readonly sight = new IntersectionObserver((entries) => (this.inView = entries.at(-1)?.isIntersecting ?? false));

  constructor() {
    super();
    this.edits.observe(this, { attributeFilter: FIELDS });
    // Slides and books listen for keys on the document, and cannot see that the focus is in a field.
    for (const kind of ['keydown', 'keypress', 'keyup']) this.addEventListener(kind, (event) => event.stopPropagation());
    this.addEventListener('keydown', (event) => {
      const [target] = event.composedPath();
      if (event.key === 'Escape' && !event.defaultPrevented && target instanceof HTMLElement) target.blur();
      stepByKey(event, this.session.element?.player);
    });
    this.addEventListener('transitionend', () => this.matchPage());
    this.addEventListener('dragover', (event) => this.dragOver(event));
    this.addEventListener('dragleave', () => (this.dropping = false));
    this.addEventListener('drop', (event) => this.drop(event));
  }

  get fields(): Fields {
    return Object.fromEntries(this.session.fields);
  }

  open(fields: Fields | URLSearchParams): Promise<void> {
    this.opened = true;
    this.edits.takeRecords();
    return this.session.open(new URLSearchParams(fields), this.home !== undefined);
  }

  play(): void {
    this.session.fresh = false;
    this.session.element?.play();
  }

  pause(): void {
    this.session.element?.player?.pause();
  }

  step(count = 1): void {
    this.session.element?.player?.step(count);
  }

  useModel(file: File): Promise<void> {
    return this.session.useModel(file.name, file);
  }

  export(format: Parameters<RelatorWidget['export']>[0]): string {
    return exported(this.session.element, format);
  }

  dragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.dropping = true;
  }

  drop(event: DragEvent): void {
    this.dropping = false;
    const [file] = event.dataTransfer?.files ?? [];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    void this.useModel(file);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.sight.observe(this);
    this.matchPage();
    // Opened at once, seen or not, so that the page can be printed.
    if (!this.opened) this.openAttributes();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sight.disconnect();
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!CONTROLS.includes(this.controls)) this.controls = 'compact';
    if (this.session.element) this.session.element.controls = this.controls;
    if (changed.has('model') && this.model) {
      void this.session.useModel(this.model.replace(/.*\//, ''), download('It', this.model), true);
    }
  }

  override updated(): void {
    if (this.session.fresh && this.autoplay && this.inView) this.play();
  }

  override render(): TemplateResult {
    const { element, problem, reading } = this.session;
    const dark = this.theme === 'dark' || (this.theme !== 'light' && this.onDarkPage);
    const classes = ['frame', dark ? 'dark' : 'light', this.controls, this.home && 'page', this.dropping && 'dropping'];
    const toolbar = html`<relator-toolbar class="no-print" .session=${this.session} .home=${this.home}></relator-toolbar>`;
    return html`
      <div class=${classes.filter(Boolean).join(' ')} part="frame" tabindex="-1">
        <div role="alert">${problem ? this.explain(problem) : nothing}</div>
        ${progress(reading, 'Reading the model')} ${element ?? html`<slot></slot>`}
        ${element && this.controls === 'full' ? toolbar : nothing}
      </div>
    `;
  }

  private explain({ headline, detail, retry }: Problem): TemplateResult {
    const again = retry ? html`<button type="button" class="quiet" @click=${retry}>Try again</button>` : nothing;
    return statement('warning', headline, html`${sentence(detail)} ${again}`);
  }

  private openAttributes(): void {
    const given = FIELDS.filter((name) => this.hasAttribute(name));
    void this.open(Object.fromEntries(given.map((name) => [name, this.getAttribute(name) ?? ''])));
  }

  private matchPage(): void {
    this.onDarkPage = isLight(getComputedStyle(this).color);
  }

  static override styles = [
    theme,
    sharedStyles,
    css`
      /* The transition tells the widget when the page changes its theme. */
      :host {
        transition: color 1ms;
      }
      :host([hidden]) {
        display: none;
      }
      .frame {
        padding: clamp(0.6em, 2%, 1.1em);
        border: 1px solid var(--rule);
        border-radius: 0.8em;
        outline: 0;
        background: var(--card);
        font: var(--unit) / 1.45 var(--serif);
        letter-spacing: normal;
        text-align: left;
        text-shadow: none;
        text-transform: none;
        white-space: normal;
        color: var(--ink);
        direction: ltr;
        break-inside: avoid;
        print-color-adjust: exact;
      }
      .light {
        color-scheme: only light;
      }
      .dark {
        color-scheme: only dark;
      }
      .full {
        background: var(--paper);
      }
      .page {
        padding: 0;
        border: 0;
      }
      .dropping {
        outline: 2px dashed var(--colour-1);
        outline-offset: 0.4em;
      }
      [role='alert'] .statement {
        margin-bottom: 0.8em;
      }
      ::slotted(svg) {
        max-width: 100%;
        height: auto;
      }
      @media print {
        .frame {
          color-scheme: only light;
        }
      }
    `,
  ];
}
