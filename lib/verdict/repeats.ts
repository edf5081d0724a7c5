// Answers "is this recorded already?" for everything that is about to be proposed.
import { type Content, type Decision, type Evidence, isLive } from '../domain/decision.js';
import { canonicalJson } from '../domain/json.js';
import { type Rule, ruleText } from '../domain/rule.js';
import { listBannedModules, spellEvidence, spellName, spellRule } from '../domain/signs.js';
import { extractKeyTerms, measureShare } from '../prose/key-terms.js';
import { containsQuote, QUOTE_LENGTH } from '../prose/quotes.js';
import { excerpt, isSameText } from '../prose/text.js';
import { areDisjoint, widenToFolder } from '../rules/glob.js';
import { containsScope, listIncludedGlobs } from '../rules/scope.js';
import { matchSentence, restatesProposal, type Sentence } from './same-wording.js';

type ContentWithStatus = Content & Pick<Decision, 'status'>;

/** A record, with the evidence that it was made from. */
export interface Recorded<D extends ContentWithStatus = ContentWithStatus> {
  decision: D;
  evidence: Evidence[];
}

/** A whole proposal. A model that read a text also gives its quotes, and a test for evidence from that text. */
export interface ProposalClaim {
  form: 'proposal';
  content: Content;
  quotes?: string[];
  isSameSource?: (evidence: Evidence) => boolean;
}

interface SentenceClaim extends Sentence {
  form: 'sentence';
  quote: string;
  line: number;
}

/** One part of what `discover` found, since a commit or a line of a config can say several things. */
export interface LeadClaim {
  form: 'lead';
  lead: Pick<Content, 'rules' | 'paths'> & { evidence: Evidence[] };
  part: { rule: Rule } | { option: string } | { evidence: Evidence };
}

/** Changes to the fields of `base`. The claim is compared with other amendments of that record. */
interface AmendmentClaim {
  form: 'amendment';
  fields: Partial<Content>;
  base: Content;
}

/**
 * Something that is about to be proposed. Its form decides which signs are used to recognise a
 * repeat.
 */
export type Claim = ProposalClaim | SentenceClaim | LeadClaim | AmendmentClaim;

/**
 * `same`: the record says it, and is in force or waiting. `declined`: the record said it, and was
 * rejected or retired. `adds-rule`: the record speaks of the subject, and the claim brings a rule.
 */
export type Repeat<D> =
  { answer: 'new' } | { answer: 'same' | 'declined' | 'adds-rule'; record: D };

/** A test of whether a record repeats a claim. */
type Sign = (record: Recorded) => boolean;

interface Signs {
  /** Each of these shows that a record holds the whole claim. The surest comes first. */
  exact: Sign[];
  /** This shows only that a record has the claim's words, and says nothing of its rules. */
  wording?: Sign;
  /** True if the claim brings a rule that a record with its words has not settled. */
  addsRule?: Sign;
}

/**
 * One shared field may be chance: a sentence can hold two decisions, and two decisions can share a
 * title.
 */
export const MIN_SHARED_FIELDS = 2;

/** A shorter quote, such as "The first one", is said in many conversations. */
const MIN_DISTINCTIVE_QUOTE_LENGTH = 40;

/**
 * Tries the exact signs on `records`, and then the wording on the records that `listNear` returns.
 * A caller with a search index can use `listNear` to avoid comparing the wording of every record.
 */
export function findRepeat<D extends ContentWithStatus>(
  claim: Claim,
  records: Recorded<D>[],
  listNear = (): Recorded<D>[] => records,
): Repeat<D> {
  const { exact, wording, addsRule } = chooseSigns(claim);
  const repeat = ({ decision }: Recorded<D>): Repeat<D> => ({
    answer: isLive(decision) ? 'same' : 'declined',
    record: decision,
  });
  for (const sign of exact) {
    const holder = records.find(sign);
    if (holder) return repeat(holder);
  }
  const alike = wording ? listNear().filter(wording) : [];
  const holder = alike.find(({ decision }) => !isLive(decision)) ?? alike[0];
  if (!holder) return { answer: 'new' };
  return addsRule?.(holder) ? { answer: 'adds-rule', record: holder.decision } : repeat(holder);
}

function chooseSigns(claim: Claim): Signs {
  switch (claim.form) {
    case 'proposal':
      return {
        exact: [
          (record) => wasReadFromSameText(record, claim),
          (record) => hasRules(record.decision, claim.content),
        ],
        wording: ({ decision }) => restatesProposal(decision, claim.content),
        addsRule: ({ decision }) => isLive(decision) && claim.content.rules.length > 0,
      };
    case 'sentence': {
      const isRestated = matchSentence(claim);
      return {
        exact: [(record) => quotesSentence(record, claim)],
        wording: ({ decision }) => isRestated(decision),
      };
    }
    case 'lead':
      return {
        exact: [(record) => holdsPart(record, claim) && !isElsewhere(record, claim)],
        wording: (record) => rejectsPart(record, claim) && !isElsewhere(record, claim),
        // A record that only names an option may be about something else, whatever became of it.
        addsRule: () => claim.lead.rules.length > 0,
      };
    case 'amendment':
      return { exact: [(record) => makesChanges(record, claim)] };
  }
}

function wasReadFromSameText(record: Recorded, claim: ProposalClaim): boolean {
  if (!claim.isSameSource || !record.evidence.some(claim.isSameSource)) return false;
  const isComparable = sharesQuote(record, claim) || !isLive(record.decision);
  return isComparable && countSharedFields(record, claim) >= MIN_SHARED_FIELDS;
}

/** Counts which of these are the same: the quote, the title, the choice, a rule, a rejected option. */
export function countSharedFields(record: Recorded, claim: ProposalClaim): number {
  const mine = claim.content;
  const theirs = record.decision;
  const shares = (names: (content: Content) => string[]): boolean =>
    names(mine).some((name) => names(theirs).some((other) => isSameText(name, other)));
  const myTerms = extractKeyTerms(mine.chosen);
  const theirTerms = extractKeyTerms(theirs.chosen);
  return [
    sharesQuote(record, claim),
    isSameText(mine.title, theirs.title),
    isSameText(mine.chosen, theirs.chosen) ||
      Math.min(measureShare(myTerms, theirTerms), measureShare(theirTerms, myTerms)) > 0.6,
    shares(({ rules }) => rules.map(ruleText)),
    shares(({ rejected }) => rejected.map(({ option }) => option)),
  ].filter(Boolean).length;
}

export function sharesQuote({ evidence }: Recorded, { quotes = [] }: ProposalClaim): boolean {
  return quotes.some((quote) =>
    evidence.some(
      (cited) => containsQuote(quote, cited.quote) || containsQuote(cited.quote, quote),
    ),
  );
}

/** True if the record has every rule of `content`, at any level, and over at least the same paths. */
export function hasRules(decision: Content, content: Pick<Content, 'rules' | 'paths'>): boolean {
  const ruleKey = ({ level, examples, include_paths, ...rule }: Rule): string =>
    canonicalJson(rule);
  const isHeld = (rule: Rule): boolean =>
    decision.rules.some(
      (existing) =>
        ruleKey(existing) === ruleKey(rule) &&
        containsScope(listIncludedGlobs(existing, decision), listIncludedGlobs(rule, content)),
    );
  return content.rules.length > 0 && content.rules.every(isHeld);
}

/** True for the record that was made from the sentence, even if a person or a model reworded it. */
function quotesSentence({ decision, evidence }: Recorded, claim: SentenceClaim): boolean {
  const { quote, line, statement } = claim;
  const isDistinctive =
    quote.length >= MIN_DISTINCTIVE_QUOTE_LENGTH || decision.chosen === statement;
  const isQuote = (cited: Evidence): boolean =>
    cited.line === line && excerpt(cited.quote, QUOTE_LENGTH) === excerpt(quote, QUOTE_LENGTH);
  return isDistinctive && evidence.some(isQuote);
}

function holdsPart(record: Recorded, claim: LeadClaim): boolean {
  const { lead, part } = claim;
  const { rules } = record.decision;
  const cites = (evidence: Evidence): boolean =>
    record.evidence.map(spellEvidence).includes(spellEvidence(evidence));
  const hasRule = (rule: Rule): boolean => rules.map(spellRule).includes(spellRule(rule));
  if ('evidence' in part) return cites(part.evidence);
  if ('rule' in part && hasRule(part.rule)) return true;
  if (listBannedModules(rules).includes(spellPart(part))) return true;
  // A record that was made from this lead has settled its rules, even if a person took them out.
  return rejectsPart(record, claim) && (lead.evidence.some(cites) || lead.rules.some(hasRule));
}

function rejectsPart({ decision }: Recorded, { part }: LeadClaim): boolean {
  return decision.rejected.some(({ option }) => spellName(option) === spellPart(part));
}

/** Returns the sign under which a part of a lead is looked up. */
export function spellPart(part: LeadClaim['part']): string {
  if ('evidence' in part) return spellEvidence(part.evidence);
  return spellName('rule' in part ? part.rule.value : part.option);
}

/**
 * True if the record applies only to other folders than the lead. A decision for one folder does
 * not show that another folder has decided the same.
 */
function isElsewhere({ decision, evidence }: Recorded, { lead }: LeadClaim): boolean {
  const globs = [decision.paths, ...decision.rules.map((rule) => rule.include_paths ?? [])].flat();
  return (
    isLive(decision) &&
    decision.paths.length > 0 &&
    lead.paths.length > 0 &&
    globs.every((glob) => lead.paths.every((other) => areDisjoint(widenToFolder(glob), other))) &&
    !evidence.some((cited) => lead.evidence.some(({ source }) => source === cited.source))
  );
}

/** True if the record made every one of the changes, whatever reasons it gave for its options. */
function makesChanges({ decision }: Recorded, { fields, base }: AmendmentClaim): boolean {
  const spell = (content: Partial<Content>, name: string): string =>
    canonicalJson(
      name === 'rejected'
        ? content.rejected?.map(({ option, deferred }) => `${option} ${!deferred}`.toLowerCase())
        : content[name as keyof Content],
    );
  const changed = Object.keys(fields).filter((name) => spell(fields, name) !== spell(base, name));
  return (
    changed.length > 0 && changed.every((name) => spell(fields, name) === spell(decision, name))
  );
}
