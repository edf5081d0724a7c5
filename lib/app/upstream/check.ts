import type { Decision } from '../../domain/decision.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { buildHeadlineClaim, type Claim } from '../../search/claims.js';
import type { FoundDecision } from '../../search/found.js';
import { findOptionUrl, findQuoteUrl, getDocumentUrl } from '../../upstream/links.js';
import { DESIGN_DOCUMENTS, type Judgement, judgeTopic, rulesOut } from '../../verdict/judge.js';
import type { Clash } from '../../verdict/match.js';
import { type Discussion, findDiscussions, measureRelevance } from '../../verdict/passage.js';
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

/**
 * Quotes what each near document says on the topic, those that may rule it out first. The best match
 * is quoted in two places, since it may explain a thing in one and turn it down in another.
 */
function quoteReasoning({ topic, clashes, suspects }: Judgement, found: FoundDecision[]): Quote[] {
  const floor = (found[0]?.score ?? 0) * THRESHOLDS.leading;
  const firm = found.filter(({ weak, score }) => !weak && score >= floor);
  const documents = new Set([...suspects, ...firm.map(({ decision }) => decision)]);
  return [...documents].slice(0, MAX_DOCUMENTS).flatMap((decision) => {
    const clash = clashes.find((candidate) => candidate.decision === decision);
    const isShown = clash && (suspects.includes(decision) || clash.force === 'historical');
    const quoted = isShown ? [quoteClash(clash)] : [];
    const count = decision === found[0]?.decision ? 2 : 1 - quoted.length;
    // A discussion that ends inside the quoted alternative would add nothing to it.
    const discussions = findDiscussions(topic, decision)
      .slice(0, count)
      .filter(({ text }) => !quoted[0]?.text.includes(text.slice(-60, -1)));
    // The summary is quoted only where the topic may be the document's own design.
    const summary = summarise(decision);
    const measure = (text = ''): number => measureRelevance(topic, decision, text);
    const fitsAsWell = count === 2 && measure(summary.text) >= measure(discussions[0]?.paragraph);
    if (quoted.length === 0 && (fitsAsWell || discussions.length === 0))
      discussions.splice(1, 0, summary);
    return [...quoted, ...discussions.map((discussion) => quoteDiscussion(decision, discussion))];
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

function quoteDiscussion(decision: Decision, { text, paragraph }: Discussion): Quote {
  const caveat = decision.rationale ? ` (${decision.rationale})` : '';
  const url = findQuoteUrl(decision, paragraph);
  return { ...toQuoteCitation(decision), type: 'decision', text: text + caveat, url };
}

function summarise(decision: Decision): Discussion {
  return { text: buildHeadlineClaim(decision).text, paragraph: decision.chosen };
}

function toQuoteCitation(decision: Decision): Pick<Quote, 'ref' | 'title' | 'status' | 'binding'> {
  const { ref, title, status } = toCitation(decision);
  return { ref, title, status, binding: false };
}
