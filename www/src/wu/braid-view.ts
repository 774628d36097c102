// A word as a braid whose strands can be removed, with R_0 beside it, because no strand stands for that.

import { css, html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';

import { wuRelators, wuSpell } from '../../wasm/algebra';
import '../braid/diagram/element';
import { counted, sentence, statement, transport } from '../components';
import { upTo } from './rank';
import { colour, letters, subgroup } from './typeset';
import type { Unravelling } from './unravelling';
import { listed, outside } from './verdict';
import type { Workbench } from './workbench';

/** The panel for R_0 has room for no more of its residual. */
const MAX_LETTERS = 60;
/** A braid no longer than this needs no buttons to zoom. */
const FITTING_CROSSINGS = 20;

export function braidView(workbench: Workbench): TemplateResult {
  const { unravelling, player, word, stale } = workbench;
  const { film, strand, problem } = unravelling;
  const rest = unravelling.after(player.position);
  const diagram = html`<relator-braid-diagram
    .style=${`--rows:${unravelling.braid.strands}`}
    label="The word’s braid: ${counted(rest.word.length, 'crossing')} on ${rest.strands} strands"
    .film=${film}
    .time=${player.exact}
    .pick=${(picked: number) => workbench.remove(picked)}
    .zoomable=${unravelling.braid.word.length > FITTING_CROSSINGS}
    ?inert=${stale}
  ></relator-braid-diagram>`;
  return html`
    ${problem ? html`<p class="hint too-long">This braid is too long to draw. ${sentence(problem)}</p>` : keyed(word, diagram)}
    <div class="removal no-print">
      ${strand
        ? html`${transport(player, { label: 'Steps taken', text: counted(rest.word.length, 'crossing') })}
            <button type="button" class="quiet" @click=${() => workbench.remove()}>Put it back</button>`
        : html`<p>Click any strand to remove it.</p>`}
    </div>
    ${subgroups(workbench)}
  `;
}

function subgroups(workbench: Workbench): TemplateResult {
  const { unravelling, settings, stale } = workbench;
  const { residuals, strand } = unravelling;
  const relators = wuRelators(settings.n);
  const name = (index: number) =>
    html`<span .style=${colour(index)}>${subgroup(index)}</span> <small><i>${wuSpell(relators[index] ?? [], settings.n)}</i> = 1</small>`;
  const button = (index: number) => html`
    <button type="button" aria-pressed=${index === strand} @click=${() => workbench.remove(index === strand ? undefined : index)}>
      <span><span class="strand-number" .style=${colour(index)}>${index}</span> ${name(index)}</span>
      <small>${residuals[index]?.length ? '✗ tangled' : '✓ falls apart'}</small>
    </button>
  `;
  const residual = residuals[0] ?? [];
  const left = html`✗ leaves ${letters(residual.slice(0, MAX_LETTERS), settings.n)}${residual.length > MAX_LETTERS ? '…' : nothing}`;
  return html`
    <div class="subgroups" .style=${`--tiles:${settings.n}`} ?inert=${stale}>
      <div role="group" aria-label="Without one strand">
        <p class="label">Without one strand</p>
        <div class="tiles">${upTo(settings.n).map(button)}</div>
      </div>
      <div role="group" aria-label="R 0">
        <p class="label">No strand shows this</p>
        <div class="tiles">
          <p><span>${name(0)}</span> <small>${residual.length > 0 ? left : '✓ the residual is empty'}</small></p>
        </div>
      </div>
    </div>
  `;
}

export function braidVerdict({ braid, check, strand, film, residuals }: Unravelling): TemplateResult {
  if (braid.word.length === 0) return statement('plain', 'The empty word is the trivial braid.', 'Type a word, or choose an example.');
  if (strand) {
    const [left, moves] = [residuals[strand]?.length ?? 0, film ? html` After ${counted(film.steps - 1, 'move')} no crossing is left.` : nothing];
    if (left > 0) {
      const detail = html`What is left is the braid of the residual for ${subgroup(strand)}, which has ${counted(left, 'letter')}.`;
      return statement('proved', `Proved: without strand ${strand} it stays tangled.`, detail);
    }
    const detail = strand === braid.strands ? 'That strand took part in every crossing.' : html`The word lies in ${subgroup(strand)}.${moves}`;
    return statement('proved', `Proved: without strand ${strand} it falls apart.`, detail);
  }
  const holding = outside(check).filter((index) => index > 0);
  if (holding.length > 0) {
    return statement('proved', 'Proved: not Brunnian, so not a cycle.', html`It stays tangled without strand ${listed(holding, 'or')}.`);
  }
  const brunnian = 'It cannot be untangled, yet it falls apart without any one strand.';
  return check.cycle
    ? statement('proved', `Proved: Brunnian, and a cycle${check.class === null ? '' : ` of class ${check.class}`}.`, brunnian)
    : statement('proved', 'Proved: Brunnian, but not a cycle.', html`${brunnian} But the word lies outside ${subgroup(0)}.`);
}

export const braidStyles = css`
  relator-braid-diagram {
    --diagram-height: calc(var(--rows) * 1.8em + 2em);
    margin-block: auto;
  }
  @container (width >= 46em) {
    :host([controls='full']) relator-braid-diagram {
      --diagram-height: clamp(11em, 100svh - 37.5em, 20em);
    }
  }
  .too-long {
    margin-block: auto;
    padding-block: 3em;
    text-align: center;
  }
  .subgroups {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5em 1.4em;
    margin-block: 0.2em 0.8em;
  }
  .subgroups > :first-child {
    flex: 2 1 calc(var(--tiles) * 6.6em);
  }
  .subgroups > :last-child {
    flex: 1 1 11em;
    min-width: 0;
  }
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(5.9em, 1fr));
    gap: 0.4em;
    margin-top: 0.25em;
  }
  .tiles > * {
    display: grid;
    padding: 0.25em;
    border: 1px solid var(--rule);
    border-radius: 0.5em;
    background: none;
    font-size: 1.15em;
    line-height: 1.25;
    text-align: center;
    white-space: nowrap;
  }
  .tiles > button:is(:hover, [aria-pressed='true']) {
    border-color: var(--edge);
  }
  .tiles > [aria-pressed='true'] {
    box-shadow: inset 0 0 0 1px var(--edge);
  }
  .strand-number {
    display: inline-block;
    width: 1.45em;
    margin-right: 0.2em;
    border: 1px solid;
    border-radius: 50%;
    font-size: 0.72em;
    line-height: 1.32;
    vertical-align: 0.15em;
  }
  .tiles small {
    overflow: hidden;
    font-size: 0.8em;
    text-overflow: ellipsis;
    color: var(--muted);
  }
  .removal {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1em;
    align-items: center;
    justify-content: center;
    min-height: 2.9em;
  }
  .removal > p {
    font-size: 1.15em;
    font-style: italic;
  }
  .removal .transport {
    --columns: auto minmax(0, 1fr) 5.8em;
    flex: 1 1 16em;
    margin-block: 0.3em;
  }
`;
