import { type Claim, claimOf } from '../finding.js';
import { splitReason } from './clause.js';
import { isLasting, isRoutine, isUnsettled } from './doubts.js';
import { after, anywhere, opening } from './phrases.js';

const RULE_LABEL = opening(
  '(?:(?:one|a|an|another|the|our|new|hard|firm|team|house|ground|more|important|project) ){0,3}(?:rule|constraint|requirement|policy|invariant)s?(?: here)?(?:(?=:)| is(?: that)?)',
  "it(?:'s| is) (?:an? )?(?:\\w+ )?(?:requirement|rule|policy|mandatory|essential) that",
  'from now on|going forward|from here on(?: out)?|as a rule|in (?:the )?future',
);
const FROM_NOW_ON = /^([^,]+) (?:from now on|going forward|in (?:the )?future)(,.*)?$/i;
const COMMAND = opening(
  '(?:(?:we|you) (?:should |must |will )?)?(?:always|never(?! mind| seen| heard| thought))(?= \\w)(?! (?:\\w+[^e]ed|had|got|get|saw|knew|said|forget|have|been|wrote|did|made|ran|happens|works|fails|run into|end up|seem|struggle|happy|glad|good|nice|again|fun|an?|the)\\b)',
  'do not .{3,80} without|we do not (?:allow|permit|accept)|do not ever|under no circumstances|(?:make sure|remember) (?:to |you |we )?(?:always|never)',
);
const OBLIGATION = anywhere(
  'must|shall not|(?:should|can|may|will) (?:never|only ever)|should (?:always|only|not (?:import|depend|access|know about|talk to))|can(?:not exceed| only)|^only (?:\\S+ ){1,4}(?:may|can|should|(?:is|are) allowed)|may (?:not|only)',
  '(?:is|are) (?:not (?:allowed|permitted)|forbidden|prohibited|banned|mandatory|off[- ]limits|non-negotiable)',
);
const SOFT_OBLIGATION = anywhere(
  'ha(?:s|ve) to|needs? to|should|cannot|(?:is|are) required|requires?|needs',
);
const BAN =
  /^no (?!problem|error|change|luck|differ|idea|issue|worr|need|rush|result|output|warning|fail|log|test|row|match|one|more)[\w -]{3,30} (?:in|on|from|inside|outside) (?:\w+s|\w+ code)$/i;
const COMPATIBILITY = opening(
  'we (?:have|need) to (?:support|comply with|(?:stay|remain) (?:on|under|within|compatible))',
  '.{3,40} (?:has|have|needs?) to (?:work (?:in|on|with|offline|without)|support|comply|stay (?:under|below|within|backward))',
  'we cannot (?:expose|store|break|depend|share|send|log)',
);
const IMPOSED = anywhere(
  'compliance|legal(?:ly)?|law|contracts?|contractual(?:ly)?|gdpr|hipaa|pci|soc ?2|sla|auditors?|regulat\\w+|licen[cs]\\w+|no exceptions|non-negotiable|risk|security',
);
const UNIVERSAL = /^(?:all|every|any|each) (?!of|the|three|tests?)| always /i;
const GUESS = anywhere(
  'must(?: not)? have (?:been|\\w+ed|\\w+en|got|left|lost|run|made|hit|done|gone)|must (?:admit|say|be \\w+ing)',
  'should (?:never|not|only) have (?:been|\\w+ed|\\w+en)|but (?:it|they|the)',
  '^(?:i|it|that|this|there|something|someone|he|she|they|these|those)|you must be',
  'must be (?:an? |the |some )?(?:\\w+ )?(?:bug|issue|problem|cause|reason|culprit|mistake|glitch|wrong|broken|stale|down|missing|failing|flaky|off|somewhere)',
);

export function constraintIn(text: string): Claim | null {
  const labelled = after(RULE_LABEL, text) ?? FROM_NOW_ON.exec(text)?.slice(1).join('') ?? null;
  const { main, reason } = splitReason(labelled ?? text);
  if (!main.includes(' ') || (labelled === null && !binds(main, text))) return null;
  // A rule may have a condition of its own.
  const rule = main.replace(/ if .*/, '');
  if (isUnsettled(rule) || isRoutine(main) || / for now\b/.test(main)) return null;
  return claimOf('constraint', main, { rationale: reason });
}

function binds(main: string, whole: string): boolean {
  if (COMMAND.test(main)) return true;
  if (GUESS.test(main)) return false;
  if (OBLIGATION.test(main)) return true;
  if (BAN.test(main) || COMPATIBILITY.test(main)) return true;
  if (/^(?:do not|no) /i.test(main)) return isLasting(main) || IMPOSED.test(whole);
  return SOFT_OBLIGATION.test(main) && (IMPOSED.test(whole) || UNIVERSAL.test(main));
}
