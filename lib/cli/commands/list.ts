import type { ListedWaiver } from '../../app/read/list-waivers.js';
import { type Decision, KINDS, STATUSES, withRef } from '../../domain/decision.js';
import { excerpt } from '../../prose/text.js';
import { authorText, formatWaiverEnd, formatWaiverScope } from '../../prose/wording.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { decisionCells } from '../decision-text.js';
import { formatTable } from '../layout.js';

export const listCommand = defineCommand({
  name: 'list',
  group: 'Read',
  ruling: 'never',
  summary: 'List the decisions',
  options: {
    status: { choices: STATUSES, describe: 'Only those with this status' },
    kind: { choices: KINDS, describe: 'Only those of this kind' },
    scope: { value: 'WORD', describe: 'Only those with this scope' },
    followed: { type: 'boolean', describe: 'Include followed repositories' },
    waivers: { type: 'boolean', describe: 'List their waivers, with the end and state of each' },
  },
  examples: [
    ['list --status proposed', 'See what waits for a ruling'],
    ['list --waivers', 'See the exceptions, and when each ends'],
  ],

  async run(args, { workspace, terminal }) {
    if (args.waivers) {
      const { listWaivers } = await import('../../app/read/list-waivers.js');
      const waivers = await listWaivers(workspace, args);
      const rows = waivers.map((waiver) => toWaiverRow(waiver, terminal.style));
      return { data: waivers, text: () => formatTable(rows) || 'There are no waivers.' };
    }
    const { list } = await import('../../app/read/list.js');
    const decisions = await list(workspace, args);
    const text = (): string => {
      if (decisions.length > 0)
        return formatTable(decisions.map((decision) => toRow(decision, terminal.style)));
      const filtered = args.status ?? args.kind ?? args.scope;
      if (filtered) return 'No decision matches.';
      return workspace.notices.length > 0
        ? ''
        : 'No decisions yet. Record one with `git decide propose`.';
    };
    return { data: decisions.map(({ body: _body, ...record }) => withRef(record)), text };
  },
});

function toRow(decision: Decision, style: Style): string[] {
  const [label = '', status = '', title] = decisionCells(decision, style);
  const marks = [
    decision.amendment && 'amendment waiting',
    decision.raced.length > 0 && 'conflicting rulings',
    decision.ruling?.file === 'unmerged' && 'not merged yet',
    decision.uncounted.some(({ file }) => file !== 'missing') &&
      'an unsigned ruling does not count',
    decision.uncounted.some(({ file }) => file === 'missing') &&
      'a ruling with no file does not count',
    decision.local && 'this clone only',
  ].filter(Boolean);
  return [
    label,
    status,
    marks.length > 0 ? `${title} ${style.yellow(`(${marks.join(', ')})`)}` : `${title}`,
  ];
}

function toWaiverRow(waiver: ListedWaiver, style: Style): string[] {
  const { ref, id, state, whole_decision, reason, by } = waiver;
  const scope = excerpt(formatWaiverScope(waiver), 100);
  const whole = whole_decision ? style.yellow(', which is all that the decision applies to') : '';
  return [
    style.cyan(ref),
    id,
    state === 'active' ? style.green(state) : style.dim(state),
    formatWaiverEnd(waiver),
    `${scope}${whole}: ${excerpt(reason, 200)} (by ${authorText(by)})`,
  ];
}
