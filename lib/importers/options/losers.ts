import type { Fate, RejectedOption } from '../../domain/decision.js';
import { HEDGE } from '../../prose/lexicon.js';
import { findRefusals } from '../../prose/refusal.js';
import { splitSentences } from '../../prose/sentences.js';
import { normalizeText } from '../../prose/words.js';
import { definePhrase } from '../vocabulary/phrase.js';
import {
  findCitedOptions,
  findClosestOption,
  findNamedOptions,
  measureOverlaps,
} from './naming.js';
import { isOnlyLabel, type Option } from './option.js';
import type { Outcome } from './outcome.js';
import type { Question } from './questions.js';
import { listDrawbacks, listRemarks, readOptionVerdict, reasonText } from './reasons.js';
import { findExactOptions } from './winners.js';

const DEFERRED = definePhrase('^<deferred>');
const MAX_SENTENCES = 60;

const WAS_REJECTED = definePhrase('^(?:the )?(.{1,120}?) (?:was|has been) <rejected>');
const TAKEN = definePhrase('^<chose>[.]?$');

export function toRejectedOption(option: string, why: string, fate: Fate): RejectedOption {
  return {
    option,
    why,
    ...(fate !== 'rejected' && { deferred: true }),
    ...(fate === 'considered' && { unsure: true }),
  };
}

/**
 * Returns the options of a question other than its stated winners, each with its fate as far as
 * that is known.
 */
export function findLosers(
  question: Question,
  winners: Option[],
  outcome: Outcome,
): RejectedOption[] {
  const { kind, options } = question;
  const sentences = outcome.passages.flatMap(splitSentences).slice(0, MAX_SENTENCES);
  const stated = outcome.statements.map(({ choice }) => choice).join(' ');
  const passedOver = winners.length > 0 ? options : findUnrelatedOptions(stated, options);
  const refused = sentences
    .flatMap(listRefusedNames)
    .flatMap((name) => findExactOptions(name, options));
  const decideFate = (option: Option): Fate => {
    const verdict = readOptionVerdict(option);
    if (verdict !== null && verdict !== 'chosen') return verdict;
    if (kind === 'rejected') {
      return DEFERRED().test(normalizeText(question.section.heading)) ? 'deferred' : 'rejected';
    }
    return refused.includes(option) || passedOver.includes(option) ? 'rejected' : 'considered';
  };
  const findReasons = (option: Option): string[] => {
    const drawbacks = listDrawbacks(option);
    if (drawbacks.length > 0) return drawbacks;
    const remarks = kind !== 'options' || readOptionVerdict(option) ? listRemarks(option) : [];
    const isAbout = (text: string): boolean =>
      [...findCitedOptions(text, options), ...findNamedOptions(text, options)].includes(option);
    return remarks.length > 0 ? remarks : sentences.filter(isAbout);
  };
  const restated = winners.length > 0 ? undefined : findClosestOption(stated, options);
  return options.flatMap((option) => {
    const fate = decideFate(option);
    // The option that a "Chosen option" line most likely rewords is left out, since it would only
    // repeat the choice.
    const isRepeat = fate === 'considered' && option === restated;
    // An option that is described as chosen says nothing about the others, since a list may adopt
    // several options and say so of only one.
    const isTaken = listRemarks(option)
      .flatMap(splitSentences)
      .some((sentence) => TAKEN().test(sentence));
    if (winners.includes(option) || isRepeat || isTaken || isOnlyLabel(option)) return [];
    return [toRejectedOption(option.name, reasonText(findReasons(option)), fate)];
  });
}

function listRefusedNames(sentence: string): string[] {
  const subject = HEDGE.test(sentence) ? undefined : WAS_REJECTED().exec(sentence)?.[1];
  const named = findRefusals(sentence).flatMap(({ name, hedged }) => (hedged ? [] : name));
  return subject ? [subject, ...named] : named;
}

/**
 * If a "Chosen option" line rewords one option, returns the options that share no word with the
 * line, which clearly were not chosen.
 */
function findUnrelatedOptions(stated: string, options: Option[]): Option[] {
  const shares = measureOverlaps(stated, options);
  return findClosestOption(stated, options)
    ? options.filter((_, index) => shares[index] === 0)
    : [];
}
