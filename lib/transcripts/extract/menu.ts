import { type Claim, claimOf, withTopic } from '../finding.js';
import { sameThing, termsOf } from '../terms.js';
import { splitReason, splitTopic, withoutLeadIn } from './clause.js';
import { isRoutine, isUnsettled } from './doubts.js';
import { opening } from './phrases.js';
import type { Sentence } from './sentences.js';

/** Options that were laid out, in a list or as "A or B?". */
export interface Menu {
  options: { name: string; drawback: string }[];
  topic: string;
}

const LONGEST_MENU = 16_000;
const LISTED =
  /^[-* #]{0,6}(?:(?:option|approach) (?:[a-e]|\d)\b|\d[.)]|\(?[a-e]\)|[-*](?= \*\*))[*:.) —–-]{1,6}(.{2,300})/i;
const EITHER =
  /(?:^|[:,—] ?|\b(?:use|using|want|like|prefer|with|be|pick|choose|on|in) )((?:[\w.+#/-]+ ){0,2}?[\w.+#/-]+),? (?:or|vs\.?) ((?:[\w.+#/-]+ ){0,2}?[\w.+#/-]+)(?: for (.+))?$/i;
const ASKS_TO_CHOOSE =
  /\b(?:should|shall|want|prefer|like|rather|go with|pick|choose|better|best)\b/i;
const A_STEP = opening(
  'fix|skip|run|update|add|delete|remove|leave|revert|commit|push|open|check|read|wait|continue|stop|retry|ignore|merge|rebase|install|write|start|not|now|later|yes|no|i|we|you|should|do|it|is|was',
);
const PICKS = opening(
  "(?:let'?s |we'll |we will |i'll |i'd |i |we're )?(?:go(?:ing)? (?:with|for)|do|use|take|pick|choose|prefer|vote(?: for)?)",
);
const POSITIONS = ['first|former|1|a', 'second|latter|2|b', 'third|3|c', 'fourth|4|d'].map(
  (names) =>
    new RegExp(
      `^(?:the |option |approach |number |#)?(?:${names})(?: one| option| approach)?$`,
      'i',
    ),
);

export function menuIn(message: string, sentences: Sentence[]): Menu | null {
  const listed = message.split('\n').flatMap((line) => LISTED.exec(line)?.[1] ?? []);
  const offersChoice = /\b(?:options?|approach(?:es)?|alternatives?|choices?|ways|which)\b/i.test(
    message,
  );
  const menu =
    listed.length > 1 && offersChoice
      ? { options: listed.map(optionOf), topic: '' }
      : askedIn(sentences);
  const isChore = ({ name }: { name: string }): boolean => A_STEP.test(name) || isRoutine(name);
  return menu && menu.options.length <= 6 && !menu.options.some(isChore) ? menu : null;
}

function optionOf(item: string): Menu['options'][number] {
  const name = item.split(/\*\*|[:.,] | [—–-] | \(|\.$/, 1)[0] ?? '';
  return {
    name: name.replace(/^use |:$/gi, '').trim(),
    drawback: /\bbut (.+?)\.?$/.exec(item)?.[1] ?? '',
  };
}

function askedIn(sentences: Sentence[]): Menu | null {
  const question = sentences.findLast(
    ({ isQuestion, text }) => isQuestion && / (?:or|vs\.?) /.test(text),
  );
  const [, first, second, topic = ''] = EITHER.exec(question?.text ?? '') ?? [];
  if (!question || !first || !second || isRoutine(question.text)) return null;
  if (!question.text.startsWith(first) && !ASKS_TO_CHOOSE.test(question.text)) return null;
  return { options: [first, second].map((name) => ({ name, drawback: '' })), topic };
}

export function mayHoldMenu(message: string): boolean {
  return (
    message.length <= LONGEST_MENU &&
    /\b(?:or|vs)\b.{1,200}\?|^[-* #]{0,6}(?:option|approach|\(?\w[.)]|[-*] \*\*)/im.test(message)
  );
}

/** The option that a short reply picks, by its name or its place. */
export function pickFrom(menu: Menu, reply: Sentence): Claim | null {
  const { main, reason } = splitReason(withoutLeadIn(reply.text));
  if (reply.isQuestion || isUnsettled(main) || isRoutine(main)) return null;
  const { choice } = splitTopic(
    main.replace(PICKS, '').replace(/ (?:it is|sounds (?:good|best|right)|works)$/i, ''),
  );
  const terms = termsOf(choice);
  const named = menu.options.filter(
    ({ name }) => sameThing(terms, termsOf(name)) && terms.size <= termsOf(name).size,
  );
  const picked =
    menu.options[POSITIONS.findIndex((one) => one.test(choice))] ??
    (named.length === 1 ? named[0] : undefined);
  if (!picked) return null;
  const parts = { choice: picked.name, rationale: reason };
  return withOthersRejected(claimOf('decision', `Use ${picked.name}`, parts), menu);
}

/** To pick from a menu is to turn down the rest of it. */
export function withOthersRejected<T extends Claim>(claim: T, menu: Menu | null): T {
  if (!menu || claim.kind !== 'decision' || claim.rejected.length > 0) return claim;
  const others = menu.options.filter(
    ({ name }) => !sameThing(termsOf(name), termsOf(claim.choice)),
  );
  if (others.length !== menu.options.length - 1) return claim;
  const rejected = others.map(({ name, drawback }) => ({
    option: name,
    why: drawback || claim.rationale,
  }));
  return { ...withTopic(claim, menu.topic), rejected };
}
