// The row under every area: sharing, export, the visitor's own model, and the backend.

import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import { choice, sentence, sharedStyles } from '../components';
import { messageOf } from '../errors';
import { gpuNews, type Standing } from '../jobs/gpu';
import type { OwnModel } from '../jobs/models';
import { BACKENDS, type Backend } from '../jobs/protocol';
import { fragment } from './address';
import { exported, iframe, pngFile, refuseStale, save, snippet, svgFile } from './exports';
import type { Session } from './session';

const TEXTS = { tikz: 'TikZ', gap: 'GAP', sage: 'Sage', latex: 'LaTeX' } as const;
/** The most characters shown of any entry in a model's card. */
const LONGEST_ENTRY = 200;

const STANDINGS: Record<Standing | 'unasked', string> = {
  unasked: 'CPU, and WebGPU for batches and long words if a graphics card passes a check.',
  checking: 'CPU, while WebGPU is loaded and checked.',
  passed: 'WebGPU passed its check, and takes batches and long words.',
  failed: 'CPU, because WebGPU failed.',
  'no hardware': 'CPU, because this browser offers no graphics card.',
};

@customElement('relator-toolbar')
export class Toolbar extends LitElement {
  @property({ attribute: false, hasChanged: () => true }) session!: Session;
  @property({ attribute: false }) home?: URL;

  @state() private notice = '';
  /** What was last copied. It is also shown, because a browser may refuse the clipboard. */
  @state() private copied?: { name: string; text: string };

  /** The question that was on show when a button was last pressed. */
  private about?: string;

  private readonly refresh = () => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    gpuNews.addEventListener('change', this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    gpuNews.removeEventListener('change', this.refresh);
  }

  /** What was copied is not left beside another question. */
  override willUpdate(): void {
    if (this.about === undefined || this.about === this.question) return;
    this.notice = '';
    this.about = this.copied = undefined;
  }

  override render(): TemplateResult {
    const { session, home } = this;
    const model = session.models.get(session.area.name);
    return html`
      <div class="tools">
        ${home ? this.group('Share', this.sharing(home)) : nothing} ${this.group('Export', this.exporting())}
        ${this.group('Your own model', this.opening())}
        <div class="backend">
          ${choice<Backend | undefined>({
            name: 'backend',
            legend: 'Networks run on',
            options: [undefined, 'cpu', 'webgpu'],
            chosen: session.backend,
            show: (backend) => (backend ? BACKENDS[backend] : 'Auto'),
            choose: (backend) => session.chooseBackend(backend),
          })}
        </div>
      </div>
      <div class="remarks hint">
        <p class="notice" aria-live="polite">${this.notice ? sentence(this.notice) : nothing}</p>
        <p class="standing">${session.backend ? nothing : `Auto: ${STANDINGS[gpuNews.standing ?? 'unasked']}`}</p>
      </div>
      ${this.copied ? this.showCopied(this.copied.name, this.copied.text) : nothing} ${model ? this.card(model) : nothing}
    `;
  }

  private get question(): string {
    const { fields } = this.session;
    fields.delete('step');
    return this.session.element?.stale ? '' : fields.toString();
  }

  private group(name: string, buttons: unknown): TemplateResult {
    return html`<div role="group" aria-label=${name}><p class="label">${name}</p><div class="row">${buttons}</div></div>`;
  }

  private button(name: string, act: () => Promise<void> | void): TemplateResult {
    const press = async () => {
      this.notice = '';
      this.copied = undefined;
      this.about = this.question;
      try {
        await act();
      } catch (error) {
        this.notice = messageOf(error);
      }
    };
    return html`<button type="button" class="quiet" @click=${press}>${name}</button>`;
  }

  private text(format: Parameters<typeof exported>[1]): string {
    return exported(this.session.element, format);
  }

  private sharing(home: URL): TemplateResult[] {
    const { session } = this;
    const fields = () => {
      refuseStale(session.element);
      return session.fields;
    };
    return [
      this.button('Copy link', () => this.copy('The link', new URL(fragment(fields()), location.href).href)),
      this.button('Embed', () => this.copy('The snippet', snippet(home, fields(), this.text('svg')))),
      this.button('Iframe', () => this.copy('The iframe', iframe(home, fields(), session.area.title))),
    ];
  }

  private exporting(): TemplateResult[] {
    const name = `relator-${this.session.area.name}`;
    const formats = Object.keys(TEXTS) as (keyof typeof TEXTS)[];
    return [
      this.button('SVG', () => save(`${name}.svg`, svgFile(this.text('svg')))),
      this.button('PNG', async () => save(`${name}.png`, await pngFile(this.text('svg')))),
      ...formats.map((format) => this.button(TEXTS[format], () => this.copy(`The ${TEXTS[format]} code`, this.text(format)))),
    ];
  }

  private opening(): TemplateResult {
    const pick = (event: Event) => {
      const input = event.target as HTMLInputElement;
      const [file] = input.files ?? [];
      if (file) void this.session.useModel(file.name, file).then(() => (input.value = ''));
    };
    return html`
      ${this.button('Open or drop a file', () => this.renderRoot.querySelector<HTMLElement>('[type=file]')?.click())}
      <input type="file" accept=".safetensors" hidden @change=${pick} />
    `;
  }

  private async copy(name: string, text: string): Promise<void> {
    this.copied = { name, text };
    try {
      await navigator.clipboard.writeText(text);
      this.notice = `${name} is copied.`;
    } catch {
      this.notice = `${name} is below. This browser keeps its clipboard closed, so copy it from there.`;
    }
  }

  private showCopied(name: string, text: string): TemplateResult {
    const select = (event: Event) => (event.target as HTMLTextAreaElement).select();
    return html`
      <div class="panel">
        <textarea readonly rows="4" aria-label=${name} .value=${text} @focus=${select}></textarea>
        ${this.button('Close', () => undefined)}
      </div>
    `;
  }

  private card({ name, card: { group, training } }: OwnModel): TemplateResult {
    const { preset, data, tokens, device, commit } = training;
    const entries = { file: name, group, preset, data: data.join('; '), tokens: tokens.toLocaleString('en'), device, commit };
    const entry = ([term, text]: [string, string]) => html`
      <div>
        <dt class="label">${term}</dt>
        <dd>${text.length > LONGEST_ENTRY ? `${text.slice(0, LONGEST_ENTRY)}…` : text}</dd>
      </div>
    `;
    return html`
      <div class="panel card" role="group" aria-label="What your model says of itself">
        <dl>${Object.entries(entries).map(entry)}</dl>
        ${this.button('Use the shipped model', () => this.session.dropModel())}
      </div>
    `;
  }

  static override styles = [
    sharedStyles,
    css`
      :host {
        margin-top: 1.1em;
        container-type: inline-size;
      }
      .tools,
      .remarks {
        display: flex;
        flex-wrap: wrap;
        gap: 0.8em 1.8em;
      }
      /* Sharing lies under the inputs, and the rest under the stage. */
      @container (width >= 64em) {
        [aria-label='Share'] {
          width: 18.2em;
        }
        .backend {
          margin-left: auto;
        }
      }
      .row {
        gap: 0.3em;
        margin-top: 0.3em;
      }
      .row .quiet {
        min-height: calc(2.1 * var(--unit));
      }
      .choice span {
        padding-inline: 0.75em;
        font: 0.8em / 1.75 var(--sans);
      }
      .remarks {
        justify-content: space-between;
        row-gap: 0;
        margin-top: 0.4em;
      }
      .notice {
        color: var(--ink);
      }
      .panel {
        display: flex;
        flex-wrap: wrap;
        gap: 0.6em;
        align-items: start;
        margin-top: 0.6em;
      }
      textarea,
      dl {
        flex: 1 1 15em;
        min-width: 0;
        padding: 0.6em 0.8em;
        border: 1px solid var(--rule);
        border-radius: 0.5em;
        background: var(--card);
      }
      textarea {
        font: 0.85em var(--mono);
        resize: vertical;
      }
      dl {
        display: flex;
        flex-wrap: wrap;
        gap: 0.4em 1.8em;
        overflow-wrap: anywhere;
      }
    `,
  ];
}
