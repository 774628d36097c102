// The area for braids: the inputs, the stage and the examples, around one workbench.

import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';

import { braidDraw, braidSource, type Braid } from '../../wasm/algebra';
import type { Preferences } from '../../wasm/cpu';
import { AreaElement, type Exports } from '../area';
import { examples, prefersStillness } from '../components';
import type { Card } from '../jobs/models';
import { run } from '../jobs/run';
import { EXAMPLES } from './examples';
import { inputs, inputStyles, options } from './inputs';
import { stage, stageStyles } from './stage';
import { Workbench } from './workbench';

/** How long the opening example rests untangled before it is tangled again. */
const REST_MILLISECONDS = 1800;

@customElement('relator-braid')
export class BraidElement extends AreaElement {
  private readonly workbench: Workbench = new Workbench(this);
  readonly player = this.workbench.player;
  @state() private printing = false;
  private examplesChosen = 0;
  /** Whether the opening example is on show, untouched. */
  private opening = false;
  /** Whether a link has said how far to go. */
  private stopped = false;

  get fields(): URLSearchParams {
    return this.workbench.link;
  }

  /** The braid on show; once that is straight lines, the braid that it was. */
  get exports(): Exports {
    const { workbench } = this;
    const braid = (): Braid => (workbench.current.word.length > 0 ? workbench.current : workbench.subject.braid);
    const draw = (format: 'svg' | 'tikz') => () =>
      braidDraw(braid(), { format, orientation: workbench.settings.orientation });
    return { svg: draw('svg'), tikz: draw('tikz'), source: (language) => braidSource(braid(), language) };
  }

  get stale(): boolean {
    return this.workbench.stale;
  }

  open(fields: URLSearchParams): void {
    this.opening = !fields.has('word');
    this.stopped = fields.has('step');
    this.workbench.open(fields);
  }

  play(): void {
    void this.workbench.challenge();
    if (!this.stopped) void this.perform().then(() => this.tangleAgain());
    this.stopped = false;
  }

  adopt({ config }: Card): void {
    if (config.design === 'paper') throw new Error('It is the paper’s agent, which only the command line runs.');
  }

  override changed(): void {
    this.opening = this.stopped = false;
    super.changed();
  }

  /** The network's view of the braid on show, as `trainer braid predict` gives it. */
  predict(): Promise<Preferences> {
    return run('braidPredict', this.workbench.current, { model: this.workbench.coach.model, backend: this.backend });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    for (const kind of ['beforeprint', 'afterprint']) addEventListener(kind, this.notePrinting);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const kind of ['beforeprint', 'afterprint']) removeEventListener(kind, this.notePrinting);
  }

  protected inputs(): TemplateResult {
    return inputs(this.workbench, this.controls === 'full', () => {
      void this.workbench.untangle();
      if (!this.workbench.reading.mistake) this.reveal();
    });
  }

  protected examples(): TemplateResult {
    const list = examples(
      EXAMPLES,
      ({ text }) => text === this.workbench.entry.text,
      ({ text }) => {
        this.examplesChosen += 1;
        this.workbench.write({ text });
        void this.perform().then((played) => played && this.changed());
        this.reveal();
      },
    );
    return html`${guard([this.workbench.settings, this.workbench.entry], () => options(this.workbench))} ${list}`;
  }

  protected stage(): TemplateResult {
    return stage(this.workbench, this.controls, this.examplesChosen, this.printing);
  }

  /** Without motion, a braid is better left tangled. True if the moves were played. */
  private async perform(): Promise<boolean> {
    return !prefersStillness() && this.workbench.perform();
  }

  /** The first sight of the page should be a braid, and not four straight lines. */
  private async tangleAgain(): Promise<void> {
    await new Promise((resume) => setTimeout(resume, REST_MILLISECONDS));
    if (this.opening && !this.player.playing) await this.workbench.rewind();
  }

  private readonly notePrinting = ({ type }: Event) => (this.printing = type === 'beforeprint');

  static override styles = [AreaElement.styles, inputStyles, stageStyles];
}
