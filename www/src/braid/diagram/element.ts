// A braid at one moment of its film, with pan and zoom. The geometry comes from `core`.

import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';

import type { BraidFilm, Frame, Orientation, Strand } from '../../../wasm/algebra';
import { baseStyles, prefersStillness } from '../../components';
import { Camera, LEAD, type Pair } from './camera';
import { listenForGestures, type Xy } from './gestures';
import { letters, numbers, strands, tint, type Drawing } from './lines';
import { buttons, nearest, visible, type Mark } from './marks';
import { Sheet } from './sheet';
import { diagramStyles } from './styles';

const ARROWS: Partial<Record<string, Xy>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_STEP = 1.5;
const CORNERS = 'M3 6V3h3m4 0h3v3m0 4v3h-3m-4 0H3v-3';

/** Its height is `--diagram-height`. */
@customElement('relator-braid-diagram')
export class BraidDiagram extends LitElement {
  @property({ attribute: false }) film?: BraidFilm;
  /** From 0 to the film's steps. */
  @property({ attribute: false }) time = 0;
  /** What the picture shows, for those who cannot see it. */
  @property() label = 'A braid';
  @property() orientation: Orientation = 'horizontal';
  /** Whether to show the buttons that zoom even when the braid fits. */
  @property({ type: Boolean }) zoomable = false;
  /** Makes the strands and their numbers buttons. A strand is named by where it starts, counted from 1. */
  @property({ attribute: false }) pick?: (strand: number) => void;
  /** Buttons on the diagram. They are hidden while a move is under way. */
  @property({ attribute: false }) marks: readonly Mark[] = [];
  /** Whether to keep a lane for marks beside the strands. */
  @property({ type: Boolean }) lane = false;
  /** Holds the start and the scale still as the word changes, so that a mark can be pressed twice. */
  @property({ type: Boolean }) anchored = false;

  @query('.surface') private surface!: HTMLElement;
  private readonly camera = new Camera();
  private readonly resizes = new ResizeObserver(() => this.measure());
  private size: Xy = [640, 240];
  private em = 16;
  private drawing?: Drawing;
  /** Whether the film is ever too long for the view. */
  private overflows = false;
  private pointed?: Mark;
  /** Where the keyboard is among the marks, and whether it must be put back there after the update. */
  private cursor: Pair = [0, 0];
  private refocus = false;
  private gliding?: number;

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  protected override firstUpdated(): void {
    listenForGestures(this.surface, {
      pan: (pixels) => this.steer(() => this.camera.pan(this.sheet.unturn(pixels))),
      magnify: (factor, offset) => this.steer(() => this.camera.magnify(factor, this.sheet.fromMiddle(offset))),
    });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { film, time, camera, sheet } = this;
    this.refocus = Boolean(this.shadowRoot?.activeElement?.matches('.mark'));
    if (changed.has('marks')) this.pointed = undefined;
    if (!film) return;
    const { length, breadth, action } = film.frame(time, 0, 0);
    const hinted = changed.has('marks') ? this.marks.find((mark) => mark.hinted) : undefined;
    if (hinted) camera.reveal((this.cursor = hinted.place));
    else if (action && (changed.has('time') || changed.has('film')))
      camera.follow((action.along[0] + action.along[1]) / 2);
    const scales = sheet.scales([film.longest, breadth], this.anchored);
    this.overflows = (film.longest + 2 * LEAD) * scales.fitting > sheet.view[0] + 1;
    // An anchored braid has room for one more crossing, and is padded until it fills the view.
    const padded = this.anchored ? Math.max(length + 1, sheet.view[0] / scales.fitting - 2 * LEAD) : length;
    if (camera.settle(sheet.view, [padded, breadth], scales, !prefersStillness())) {
      this.gliding ??= requestAnimationFrame(() => this.steer(() => (this.gliding = undefined)));
    }
    this.drawing = { frame: film.frame(time, ...camera.window), sheet, camera };
  }

  protected override updated(): void {
    if (!this.refocus) return;
    const current = this.renderRoot.querySelector<HTMLElement>('.mark[tabindex="0"]');
    (current ?? this.surface).focus({ preventScroll: true });
  }

  override render(): TemplateResult {
    const { drawing, camera } = this;
    const pans = camera.slack[0] > 0.01;
    const classes = `surface ${this.orientation} ${pans ? 'pans' : ''} ${Number.isInteger(this.time) ? '' : 'moving'}`;
    return html`
      <div class=${classes} tabindex="-1" .style=${`--scale:${camera.scale}px`} @keydown=${this.walk}>
        ${drawing ? this.picture(drawing) : nothing}
      </div>
      ${drawing && (this.zoomable || this.overflows || camera.zoomed) ? this.tools(drawing.frame, pans) : nothing}
    `;
  }

  private picture(drawing: Drawing): TemplateResult {
    const { frame, sheet, camera } = drawing;
    const lanes = sheet.lanes(camera.project([0, frame.breadth + 0.5])[1]);
    const shown = visible(this.marks, drawing);
    const attention = {
      current: nearest(shown, this.cursor),
      point: (mark?: Mark) => this.attend(mark),
      focus: (mark: Mark) => this.attend(mark, mark.place),
    };
    const lit = this.pointed ?? shown.find((mark) => mark.hinted);
    const band = Number.isInteger(this.time) ? (lit?.region ?? frame.action) : frame.action;
    return html`
      <svg viewBox="0 0 ${sheet.size[0]} ${sheet.size[1]}" role="img" aria-label=${this.label}>
        ${strands(drawing, band ?? undefined, this.pick)} ${numbers(drawing, this.pick ? [1] : [0, 1])}
        ${letters(drawing, lanes.letters)}
      </svg>
      ${this.pick ? frame.strands.map((strand) => this.handle(strand, drawing)) : nothing}
      ${buttons(shown, drawing, lanes.moves, attention)}
    `;
  }

  /** A strand's number, as a button. */
  private handle(strand: Strand, { sheet, camera }: Drawing): TemplateResult {
    const [x, y] = sheet.place([sheet.gutters[0], camera.project([0, strand.ends[0]])[1]]);
    return html`<button
      type="button"
      class="handle"
      .style=${`left:${x}px;top:${y}px;opacity:${strand.opacity};${tint(strand)}`}
      aria-label="Strand ${strand.number}"
      @click=${() => this.pick?.(strand.number)}
    >
      ${strand.number}
    </button>`;
  }

  private tools({ length }: Frame, pans: boolean): TemplateResult {
    const { camera } = this;
    const [slack, offset] = [camera.slack[0], camera.offset];
    const [first, last] = [
      Math.max(1, Math.round(camera.window[0]) + 1),
      Math.min(length, Math.round(camera.window[1])),
    ];
    const range = `${first}–${Math.round(last)} of ${Math.round(length)}`;
    const slide = (event: Event) =>
      this.steer(() =>
        camera.pan([(offset - (event.target as HTMLInputElement).valueAsNumber * slack) * camera.scale, 0]),
      );
    const tool = (name: string, icon: string, act: () => void) =>
      html`<button type="button" aria-label=${name} title=${name} @click=${() => this.steer(act)}>
        <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${icon} /></svg>
      </button>`;
    const overview = html`
      <span class="hint">Crossings ${range}</span>
      <input type="range" aria-label="Pan along the braid" aria-valuetext=${range} min="-1" max="1" step="any"
        .value=${live(String(offset / slack))} @input=${slide} />
    `;
    return html`<div class="tools">
      ${pans ? overview : nothing}
      ${tool('Zoom out', 'M4 8h8', () => camera.magnify(1 / ZOOM_STEP))}
      ${tool('Zoom in', 'M4 8h8M8 4v8', () => camera.magnify(ZOOM_STEP))}
      ${tool(camera.zoomed ? 'Reset the zoom' : 'Show the whole braid', CORNERS, () => camera.toggleWhole())}
    </div>`;
  }

  /** Arrow keys go from mark to mark, and no further: around the diagram they step through the moves. */
  private readonly walk = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow || !(event.target as Element).matches('.mark')) return;
    event.preventDefault();
    event.stopPropagation();
    const next = nearest(this.marks, this.cursor, this.sheet.unturn(arrow));
    if (next) this.steer(() => this.camera.reveal((this.cursor = next.place)));
  };

  private get sheet(): Sheet {
    return new Sheet(this.size, this.em, this.orientation, this.lane);
  }

  /** Focus can move during an update, when another must not be asked for. */
  private attend(mark?: Mark, cursor = this.cursor): void {
    [this.pointed, this.cursor] = [mark, cursor];
    queueMicrotask(() => this.requestUpdate());
  }

  private steer(change: () => unknown): void {
    change();
    this.requestUpdate();
  }

  private measure(): void {
    const { clientWidth, clientHeight } = this.surface;
    if (clientWidth === 0) return;
    this.em = parseFloat(getComputedStyle(this.surface).fontSize);
    this.steer(() => (this.size = [clientWidth, clientHeight]));
  }

  static override styles = [baseStyles, diagramStyles];
}
