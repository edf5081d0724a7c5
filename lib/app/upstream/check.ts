import type { Decision } from '../../domain/decision.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { fateText } from '../../prose/wording.js';
import { buildHeadlineClaim, type Claim } from '../../search/claims.js';
import type { FoundDecision } from '../../search/found.js';
import { findMatchingClaims } from '../../search/select-claims.js';
import { findOptionUrl, findQuoteUrl, getDocumentUrl } from '../../upstream/links.js';
import { DESIGN_DOCUMENTS, type Judgement, judgeTopic, rulesOut } from '../../verdict/judge.js';
import type { Clash } from '../../verdict/match.js';
import { rankByRelevance } from '../../verdict/passage.js';
import type { Topic } from '../../verdict/terms.js';
import { THRESHOLDS } from '../../verdict/thresholds.js';
import {
  CANDIDATES,
  collectVerdictEvidence,
  suspicionText,
  type TopicVerdict,
} from '../questions/check.js';
import { type Citation, toCitation } from '../questions/citation.js';
import { find, requireWords } from '../questions/find.js';
import { type Coverage, type OpenedUpstream, withUpstream } from './open.js';

export interface UpstreamCheckInput {
  project: string;
  topic: string;
}

export interface UpstreamSource extends Pick<Citation, 'ref' | 'title' | 'status'> {
  n: number;
  type: Claim['type'] | 'rejected_proposal';
  /** True if this source rules the topic out. Other sources only give reasoning. */
  binding: boolean;
  text: string;
  /** The document and section, at the indexed commit. */
  url: string;
}

export interface UpstreamVerdict extends Omit<TopicVerdict, 'verdict' | 'error'> {
  project: string;
  verdict: 'ruled_out' | 'no_recorded_ruling';
  /** Only the rulings if there are any, and otherwise the nearest reasoning. */
  sources: UpstreamSource[];
  /** The project's own manual. */
  docs: string;
  coverage: Coverage;
}

type Quote = Omit<UpstreamSource, 'n'>;

const MAX_SOURCES = 4;
const MAX_DOCUMENTS = 3;
const QUOTE_LENGTH = 240;

export function checkUpstream(
  workspace: Workspace,
  { project, topic }: UpstreamCheckInput,
): Promise<UpstreamVerdict> {
  requireWords('topic', topic);
  return withUpstream(workspace, project, (opened) => judgeUpstreamTopic(topic, opened));
}

function judgeUpstreamTopic(
  topic: string,
  { upstream, catalog, coverage }: OpenedUpstream,
): UpstreamVerdict {
  const found = find(catalog, topic, CANDIDATES, undefined, THRESHOLDS.worthReading);
  const judgement = judgeTopic(topic, found, catalog.index, DESIGN_DOCUMENTS);
  const rulings = judgement.clashes.filter(rulesOut).map(quoteClash);
  const [ruling] = rulings;
  const quotes = ruling ? rulings : quoteReasoning(judgement, found);
  const nearest = quotes.length > 0 ? ' The sources are its nearest reasoning.' : '';
  const noRuling = `${upstream.title}'s record has no ruling against this.${nearest}`;
  return {
    project: upstream.name,
    topic: excerpt(topic, QUOTE_LENGTH),
    verdict: ruling ? 'ruled_out' : 'no_recorded_ruling',
    reason: ruling ? `${ruling.ref}: ${ruling.text} [1]` : (suspicionText(judgement) ?? noRuling),
    ...collectVerdictEvidence(judgement, found, ruling !== undefined),
    sources: quotes.slice(0, MAX_SOURCES).map((quote, index) => ({ n: index + 1, ...quote })),
    docs: upstream.docs,
    coverage,
  };
}

/** Quotes against the topic come first, and are taken only from a document that may rule it out. */
function quoteReasoning({ topic, clashes, suspects }: Judgement, found: FoundDecision[]): Quote[] {
  const floor = (found[0]?.score ?? 0) * THRESHOLDS.leading;
  const firm = found.filter(({ weak, score }) => !weak && score >= floor);
  const documents = new Set([...suspects, ...firm.map(({ decision }) => decision)]);
  return [...documents].slice(0, MAX_DOCUMENTS).flatMap((decision) => {
    const clash = clashes.find((candidate) => candidate.decision === decision);
    const isSuspect = suspects.includes(decision);
    if (clash && (isSuspect || clash.force === 'historical')) return quoteClash(clash);
    return [
      ...(isSuspect ? quoteNearestOption(topic, decision) : []),
      quotePassage(topic, decision),
    ];
  });
}

function quoteClash(clash: Clash): Quote {
  const { decision, kind, option, why, fate } = clash;
  const cited = { ...toQuoteCitation(decision), binding: rulesOut(clash) };
  if (kind === 'subject') {
    const isRejected = decision.status === 'rejected';
    const text = `"${decision.title}" ${isRejected ? 'was turned down' : 'no longer stands'}. ${why}`;
    const type = isRejected ? 'rejected_proposal' : 'decision';
    return { ...cited, type, text, url: getDocumentUrl(decision) };
  }
  const verb = fate === 'rejected' && clash.force === 'binding' ? 'Turned down' : 'Considered';
  const text = `${verb} "${option}"${why ? `: ${why}` : '.'}`;
  return { ...cited, type: 'rejected_alternative', text, url: findOptionUrl(decision, option) };
}

function quoteNearestOption(topic: Topic, decision: Decision): Quote[] {
  const texts = decision.rejected.map(fateText);
  const [text = ''] = rankByRelevance(topic, decision, texts);
  const option = decision.rejected[texts.indexOf(text)]?.option;
  if (option === undefined) return [];
  const url = findOptionUrl(decision, option);
  return [{ ...toQuoteCitation(decision), type: 'rejected_alternative', text, url }];
}

function quotePassage(topic: Topic, decision: Decision): Quote {
  const matching = findMatchingClaims(topic.text, decision, MAX_SOURCES);
  const summary = buildHeadlineClaim(decision);
  const claims = [summary, ...matching.filter(({ type }) => type === 'decision')];
  const [best] = rankByRelevance(
    topic,
    decision,
    claims.map(({ text }) => text),
  );
  const { type, text } = claims.find((claim) => claim.text === best) ?? summary;
  const caveat =
    decision.rationale && text !== decision.rationale ? ` (${decision.rationale})` : '';
  return {
    ...toQuoteCitation(decision),
    type,
    text: text + caveat,
    url: findQuoteUrl(decision, text),
  };
}

function toQuoteCitation(decision: Decision): Pick<Quote, 'ref' | 'title' | 'status' | 'binding'> {
  const { ref, title, status } = toCitation(decision);
  return { ref, title, status, binding: false };
}
