import type { UndoPlan } from '../app/record/undo.js';
import { type Decision, formatLabel } from '../domain/decision.js';
import { excerpt } from '../prose/text.js';
import { nameRuling } from '../prose/wording.js';
import type { Style } from '../system/colour.js';
import { formatHeadline } from './decision-text.js';
import { effectLines } from './signing-text.js';

export function undoPlanText({ undone, decisions, effects }: UndoPlan): string {
  const rulings = decisions.flatMap((decision) =>
    undone
      .filter((ruling) => ruling.decision === decision.id && ruling.type !== 'connected')
      .map(
        ({ type }) =>
          `  ${nameRuling(type)} of ${formatLabel(decision)} ${excerpt(decision.title, 70)}`,
      ),
  );
  const changes = effects.length > 0 ? ['That changes:', ...effects.flatMap(effectLines)] : [];
  return ['This takes back:', ...rulings, ...changes].join('\n');
}

export function undoneText(decisions: Decision[], style: Style): string {
  const lines = decisions.map((decision) => {
    const { status, amendment } = decision;
    const standing = { proposed: 'a proposal', accepted: 'in force' }[status as string] ?? status;
    return `${formatHeadline(decision, style)} is ${standing}${amendment ? ', and an amendment to it waits for a ruling' : ''}.`;
  });
  const isOpen = decisions.some(({ status }) => status === 'proposed');
  const next = isOpen ? ['A proposal waits until you `git decide reject` or `accept` it.'] : [];
  return ['Undone.', ...lines, ...next].join('\n');
}
