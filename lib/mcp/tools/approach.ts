import type { Workspace } from '../../app/workspace.js';
import { text } from '../schema.js';
import { defineTool } from '../tool.js';
import { WORKSPACE_IDS } from './parameters.js';
import { summaryOf } from './questions.js';

interface Source {
  n: number;
  text: string;
}

export const checkApproach = defineTool({
  name: 'check_approach',
  title: "Check a direction against a project's record",
  description:
    "Whether an upstream project's design documents turned an approach down: ruled_out, with the cited reason, or no_recorded_ruling (unknown, not approval), with any cited reasoning. A person first fetches the project with `git decide try`.",
  parameters: {
    approach: text('The direction to check'),
    repo: text("react, kubernetes, rust, vue or go. Leave it out for this repository's record"),
    workspace_ids: WORKSPACE_IDS,
  },
  required: ['approach'],
  standsAlone: ({ repo }) => repo !== undefined,
  async run({ approach, repo, workspace_ids }, workspace) {
    const found = await (repo === undefined
      ? ownRuling(workspace, approach, workspace_ids)
      : upstreamRuling(workspace, approach, repo));
    return {
      ...found,
      [found.verdict === 'ruled_out' ? 'why_not' : 'why']: citedText(found.sources),
    };
  },
});

interface Ruling {
  approach: string;
  verdict: string;
  note: string;
  sources: Source[];
  [more: string]: unknown;
}

async function upstreamRuling(
  workspace: Workspace,
  topic: string,
  project: string,
): Promise<Ruling> {
  const { checkUpstream } = await import('../../app/upstream/check.js');
  const checked = await checkUpstream(workspace, { project, topic });
  const { verdict, reason, sources, docs, coverage } = checked;
  return {
    ...{ repo: checked.project, approach: checked.topic, verdict, note: reason, sources },
    how: { doc_home: docs, fetched_at: coverage.fetched_at },
    coverage: { ...coverage, matched_atoms: sources.length, sufficient: sources.length > 0 },
  };
}

/** `incomplete` and `error` stand: a log that could not be read may hold a ruling. */
async function ownRuling(workspace: Workspace, topic: string, names?: string[]): Promise<Ruling> {
  const { check } = await import('../../app/check.js');
  const checked = await check(workspace, { topic, sources: names });
  const verdict = checked.verdict === 'not_ruled_out' ? 'no_recorded_ruling' : checked.verdict;
  const objections = checked.governing_decisions
    .filter(({ force }) => force === 'binding' || verdict !== 'ruled_out')
    .map((one) => ({ ...one, type: 'rejected_alternative', text: `Rejected ${summaryOf(one)}` }));
  const choices = checked.nearest
    .filter(({ weak, status }) => !weak && status === 'accepted' && verdict !== 'ruled_out')
    .map((one) => ({
      ...one,
      type: 'chosen',
      text: [one.title, one.chosen].filter(Boolean).join(': '),
    }));
  const sources = [...objections, ...choices].map(({ ref, title, status, type, text }, at) => ({
    n: at + 1,
    ref,
    title,
    status,
    type,
    text,
  }));
  const instead = verdict === 'ruled_out' ? objections[0]?.chosen : undefined;
  return {
    approach: checked.topic,
    verdict,
    note: checked.reason,
    sources,
    how: { sanctioned_alternative: instead },
  };
}

function citedText(sources: Source[]): string | undefined {
  return sources.map(({ n, text }) => `${text} [${n}]`).join(' ') || undefined;
}
