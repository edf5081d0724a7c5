import type {
  CheckAnswer,
  CheckInput,
  GoverningDecision,
  NearestDecision,
  TopicVerdict,
} from '../../app/questions/check.js';
import type { Workspace } from '../../project/workspace.js';
import { capitalise } from '../../prose/text.js';
import { optionText } from '../../prose/wording.js';
import { text } from '../schema.js';
import { defineTool } from '../tool.js';
import { buildGuidance } from './guidance.js';
import { OTHER_NAMES, WORKSPACE_IDS } from './parameters.js';

interface ApproachSource {
  ref: string;
  status: string;
  type: string;
  text: string;
}

interface ApproachVerdict extends Partial<Pick<CheckAnswer, 'precedents' | 'searched'>> {
  repo?: string;
  approach: string;
  verdict: string;
  possibly_ruled_out: boolean;
  note: string;
  sources: ApproachSource[];
  how: object;
  coverage?: object;
}

export const checkApproach = defineTool({
  name: 'check_approach',
  title: "Check a direction against a project's record",
  description:
    "Whether an upstream project's design documents turned an approach down: ruled_out, with the cited reason, or no_recorded_ruling (unknown, not approval), with any cited reasoning. A person first fetches the project with `git decide try`.",
  parameters: {
    approach: text('The direction to check'),
    repo: text("react, kubernetes, rust, vue or go. Leave it out for this repository's record"),
    also: OTHER_NAMES,
    workspace_ids: WORKSPACE_IDS,
  },
  required: ['approach'],
  canRunWithoutRepository: ({ repo }) => repo !== undefined,
  async run({ approach, repo, also, workspace_ids }, workspace) {
    const found = await (repo === undefined
      ? checkOwnApproach(workspace, { topic: approach, also, sources: workspace_ids })
      : checkUpstreamApproach(workspace, approach, repo));
    const sources = found.sources.map((source, index) => ({ n: index + 1, ...source }));
    const cited = sources.map(({ n, text }) => `${text} [${n}]`).join(' ') || undefined;
    return {
      ...found,
      ...buildGuidance(found, 'the sources'),
      sources,
      [found.verdict === 'ruled_out' ? 'why_not' : 'why']: cited,
    };
  },
});

async function checkUpstreamApproach(
  workspace: Workspace,
  topic: string,
  project: string,
): Promise<ApproachVerdict> {
  const { checkUpstream } = await import('../../app/upstream/check.js');
  const checked = await checkUpstream(workspace, { project, topic });
  const { verdict, possibly_ruled_out, reason, sources, docs, coverage } = checked;
  return {
    repo: checked.project,
    approach: checked.topic,
    verdict,
    possibly_ruled_out,
    note: reason,
    sources,
    how: { doc_home: docs, fetched_at: coverage.fetched_at },
    coverage: { ...coverage, matched_atoms: sources.length, sufficient: sources.length > 0 },
  };
}

/**
 * Checks this repository's decisions. The verdicts `incomplete` and `error` do not become
 * `no_recorded_ruling`, because a log that could not be read may hold a ruling.
 */
async function checkOwnApproach(workspace: Workspace, input: CheckInput): Promise<ApproachVerdict> {
  const { check } = await import('../../app/questions/check.js');
  const checked = await check(workspace, input);
  const ruling = checked.verdict === 'ruled_out' ? checked.governing_decisions[0] : undefined;
  return {
    approach: checked.topic,
    verdict: checked.verdict === 'not_ruled_out' ? 'no_recorded_ruling' : checked.verdict,
    possibly_ruled_out: checked.possibly_ruled_out,
    note: checked.reason,
    sources: listOwnSources(checked),
    how: { sanctioned_alternative: ruling?.chosen },
    precedents: checked.precedents,
    searched: checked.searched,
  };
}

/**
 * Returns only the binding rejections if the approach is ruled out, or else the nearest reasoning.
 */
function listOwnSources({ verdict, governing_decisions, nearest }: TopicVerdict): ApproachSource[] {
  if (verdict === 'ruled_out')
    return governing_decisions.filter(({ force }) => force === 'binding').map(toRejectionSource);
  const choices = nearest.filter(({ weak, status }) => !weak && status === 'accepted');
  return [
    ...nearest.filter(({ may_rule_out }) => may_rule_out).map(toPassageSource),
    ...governing_decisions.filter(({ doubt }) => !doubt).map(toRejectionSource),
    ...choices.map(toChoiceSource),
  ];
}

function toRejectionSource(governing: GoverningDecision): ApproachSource {
  const { ref, status, fate } = governing;
  const text = `${capitalise(fate)} ${optionText(governing)}`;
  return { ref, status, type: 'rejected_alternative', text };
}

function toPassageSource({ ref, status, passage }: NearestDecision): ApproachSource {
  return { ref, status, type: 'decision', text: passage };
}

function toChoiceSource({ ref, status, title, chosen }: NearestDecision): ApproachSource {
  return { ref, status, type: 'chosen', text: chosen ? `${title}: ${chosen}` : title };
}
