import type { Decision } from '../../domain/decision.js';
import type { Workspace } from '../../project/workspace.js';
import { excerpt } from '../../prose/text.js';
import { fateText } from '../../prose/wording.js';
import { type Claim, headlineOf } from '../../search/claims.js';
import type { Found } from '../../search/found.js';
import { matchingClaims } from '../../search/select-claims.js';
import { documentLink, optionLink, quoteLink } from '../../upstream/links.js';
import { DESIGN_DOCUMENTS, type Judgement, judge, rulesOut } from '../../verdict/judge.js';
import type { Clash } from '../../verdict/match.js';
import { bearingOn } from '../../verdict/passage.js';
import type { Topic } from '../../verdict/terms.js';
import { THRESHOLDS } from '../../verdict/thresholds.js';
import { CANDIDATES, evidenceOf, suspicionText, type TopicVerdict } from '../questions/check.js';
import { type Citation, citationOf } from '../questions/citation.js';
import { find, requireWords } from '../questions/find.js';
import { type Coverage, type Shelved, withUpstream } from './shelf.js';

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

const MOST_SOURCES = 4;
const MOST_DOCUMENTS = 3;
const QUOTE_LENGTH = 240;

export function checkUpstream(
  workspace: Workspace,
  { project, topic }: UpstreamCheckInput,
): Promise<UpstreamVerdict> {
  requireWords('topic', topic);
  return withUpstream(workspace, project, (opened) => verdictOn(topic, opened));
}

function verdictOn(topic: string, { upstream, catalog, coverage }: Shelved): UpstreamVerdict {
  const found = find(catalog, topic, CANDIDATES, undefined, THRESHOLDS.worthReading);
  const judgement = judge(topic, found, catalog.index, DESIGN_DOCUMENTS);
  const rulings = judgement.clashes.filter(rulesOut).map(clashQuote);
  const [ruling] = rulings;
  const quotes = ruling ? rulings : reasoning(judgement, found);
  const nearest = quotes.length > 0 ? ' The sources are its nearest reasoning.' : '';
  const noRuling = `${upstream.title}'s record has no ruling against this.${nearest}`;
  return {
    project: upstream.name,
    topic: excerpt(topic, QUOTE_LENGTH),
    verdict: ruling ? 'ruled_out' : 'no_recorded_ruling',
    reason: ruling ? `${ruling.ref}: ${ruling.text} [1]` : (suspicionText(judgement) ?? noRuling),
    ...evidenceOf(judgement, found, ruling !== undefined),
    sources: quotes.slice(0, MOST_SOURCES).map((quote, index) => ({ n: index + 1, ...quote })),
    docs: upstream.docs,
    coverage,
  };
}

/** Quotes against the topic come first, and are taken only from a document that may rule it out. */
function reasoning({ topic, clashes, suspects }: Judgement, found: Found[]): Quote[] {
  const floor = (found[0]?.score ?? 0) * THRESHOLDS.leading;
  const firm = found.filter(({ weak, score }) => !weak && score >= floor);
  const documents = new Set([...suspects, ...firm.map(({ decision }) => decision)]);
  return [...documents].slice(0, MOST_DOCUMENTS).flatMap((decision) => {
    const clash = clashes.find((candidate) => candidate.decision === decision);
    const isSuspect = suspects.includes(decision);
    if (clash && (isSuspect || clash.force === 'historical')) return clashQuote(clash);
    return [...(isSuspect ? nearestOption(topic, decision) : []), passageQuote(topic, decision)];
  });
}

function clashQuote(clash: Clash): Quote {
  const { decision, kind, option, why, fate } = clash;
  const cited = { ...citedAs(decision), binding: rulesOut(clash) };
  if (kind === 'subject') {
    const isRejected = decision.status === 'rejected';
    const text = `"${decision.title}" ${isRejected ? 'was turned down' : 'no longer stands'}. ${why}`;
    const type = isRejected ? 'rejected_proposal' : 'decision';
    return { ...cited, type, text, url: documentLink(decision) };
  }
  const verb = fate === 'rejected' && clash.force === 'binding' ? 'Turned down' : 'Considered';
  const text = `${verb} "${option}"${why ? `: ${why}` : '.'}`;
  return { ...cited, type: 'rejected_alternative', text, url: optionLink(decision, option) };
}

function nearestOption(topic: Topic, decision: Decision): Quote[] {
  const texts = decision.rejected.map(fateText);
  const [text = ''] = bearingOn(topic, decision, texts);
  const option = decision.rejected[texts.indexOf(text)]?.option;
  if (option === undefined) return [];
  const url = optionLink(decision, option);
  return [{ ...citedAs(decision), type: 'rejected_alternative', text, url }];
}

function passageQuote(topic: Topic, decision: Decision): Quote {
  const matching = matchingClaims(topic.text, decision, MOST_SOURCES);
  const summary = headlineOf(decision);
  const claims = [summary, ...matching.filter(({ type }) => type === 'decision')];
  const [best] = bearingOn(
    topic,
    decision,
    claims.map(({ text }) => text),
  );
  const { type, text } = claims.find((claim) => claim.text === best) ?? summary;
  const caveat =
    decision.rationale && text !== decision.rationale ? ` (${decision.rationale})` : '';
  return { ...citedAs(decision), type, text: text + caveat, url: quoteLink(decision, text) };
}

function citedAs(decision: Decision): Pick<Quote, 'ref' | 'title' | 'status' | 'binding'> {
  const { ref, title, status } = citationOf(decision);
  return { ref, title, status, binding: false };
}
