// A proof at one of its lines: a chain of rewritings, or two words read letter by letter.

import { css, html, nothing, type TemplateResult } from 'lit';

import type { ProofLine, Span, Word, WordGroup } from '../../wasm/groups';
import { letters, runsAway, scripted } from './typeset';

/** The lines of a chain that are in view. */
const CHAIN = 7;
/** The powers in view on each side of the letter being read. */
const CONTEXT = 11;

/** For each part that reads a word, its latest line up to `position`, or else its first. */
export function readings(lines: ProofLine[], position: number): ProofLine[] {
  const starts = lines.filter(({ step }) => step === 0);
  return starts.map((start) => lines.findLast((line, at) => at <= position && line.part === start.part) ?? start);
}

const ellipsis = (hidden: boolean) => (hidden ? ' ⋯ ' : nothing);

/** `words` are those that the parts read, each with its name. */
export function table(lines: ProofLine[], position: number, words: [string, Word][], group: WordGroup): TemplateResult {
  const row = ({ step, note }: ProofLine, index: number) => {
    const [name, word] = words[index] ?? ['', []];
    const end = runsAway(word, runsAway(word, step, -CONTEXT), 2 * CONTEXT);
    const start = Math.min(step, runsAway(word, end, -2 * CONTEXT));
    const read = html`${ellipsis(start > 0)}${letters(word.slice(start, step), group)}`;
    const unread = html`<span class="unread">${letters(word.slice(step, end), group)}${ellipsis(end < word.length)}</span>`;
    return html`
      <li>
        <i class="walk-${index}">${name}</i>
        <span class="word">${word.length > 0 ? html`${read}${unread}` : '1'}</span>
        <span class="value">${scripted(note)}</span>
      </li>
    `;
  };
  return html`<ol class="lines" aria-label="The proof">${readings(lines, position).map(row)}</ol>`;
}

/** The new letters are shaded, and those that are rewritten next are underlined. */
function marked({ word, hidden, made, next }: ProofLine, group: WordGroup): unknown {
  if (word.length === 0) return '1';
  const edges = [made, next].flatMap(({ start, end }) => (start < end ? [start, end] : []));
  const cuts = [...new Set([0, ...edges, word.length])].sort((a, b) => a - b);
  const part = (end: number, index: number) => {
    const start = cuts[index] ?? 0;
    const within = (span: Span, name: string) => (start >= span.start && start < span.end ? name : '');
    return html`<span class="${within(made, 'made')} ${within(next, 'next')}">${letters(word.slice(start, end), group)}</span>`;
  };
  return html`${ellipsis(hidden[0] > 0)}${cuts.slice(1).map(part)}${ellipsis(hidden[1] > 0)}`;
}

export function chain(lines: ProofLine[], position: number, group: WordGroup): TemplateResult {
  const latest = lines.slice(Math.max(0, position + 1 - CHAIN), position + 1);
  // A digest leaves lines out, and the chain begins again after a gap. The part before stays in view, for comparison.
  const follows = ({ step }: ProofLine, before?: ProofLine) => before?.rewrites && (step === 0 || step === before.step + 1);
  const shown = latest.slice(latest.findLastIndex((line, at) => !follows(line, latest[at - 1])));
  const row = (line: ProofLine, at: number) => html`
    <li class=${at > 0 && line.step === 0 ? 'anew' : ''} aria-current=${line === lines[position] ? 'step' : nothing}>
      <span>${line.step > 0 ? '=' : ''}</span>
      <span class="word">${marked(line, group)}</span>
      <span class="hint">${scripted(at > 0 && line.step === 0 ? line.part : line.note)}</span>
    </li>
  `;
  return html`<div class="chain"><ol class="lines" aria-label="The proof">${shown.map(row)}</ol></div>`;
}

export const proofStyles = css`
  .lines {
    list-style: none;
  }
  .lines li {
    display: grid;
    grid-template-columns: var(--lead, 1.4em) minmax(0, 1fr) fit-content(46%);
    column-gap: 0.6em;
    align-items: baseline;
    padding-block: 0.12em;
  }
  .lines li > :first-child,
  .word {
    font-size: 1.2em;
  }
  .value {
    font-size: 1.1em;
    text-align: right;
    overflow-wrap: anywhere;
  }
  .power {
    margin-inline: 0.06em;
    white-space: nowrap;
  }
  /* An exponent stands above its index. */
  .stacked {
    display: inline-grid;
  }
  .stacked > * {
    position: relative;
    grid-area: 1 / 1;
    top: -0.55em;
  }
  .stacked > sub {
    top: 0.33em;
  }
  .unread {
    color: var(--muted);
    font-size: 0.85em;
  }
  /* The latest line stays in view, and earlier ones leave by the top. */
  .chain {
    display: flex;
    flex: 1 0 calc(var(--picture) + 3em);
    flex-direction: column-reverse;
    min-height: 0;
    margin-bottom: 0.4em;
    overflow: hidden;
    contain: size;
  }
  .chain ol {
    margin-bottom: auto;
  }
  .chain li {
    grid-template-columns: 1.4em minmax(34%, auto) minmax(28%, 1fr);
    padding-block: 0.25em;
    font-size: 1.1em;
  }
  .chain li:not([aria-current]) {
    color: var(--muted);
  }
  .anew {
    border-top: 1px solid var(--edge);
  }
  .chain .word > span {
    padding-block: 0.06em 0.14em;
  }
  .made {
    background: color-mix(in srgb, var(--colour-1) 13%, transparent);
  }
  .next {
    box-shadow: 0 2px var(--colour-2);
  }
  @container (width < 34em) {
    .lines li {
      grid-template-columns: var(--lead, 1.2em) minmax(0, 1fr);
      font-size: 1em;
    }
    .lines li > :nth-child(3) {
      grid-column: 2;
      text-align: left;
    }
  }
`;
