// Most of a conversation is about the work at hand. One cheap test spares it all the others, so a
// new phrase elsewhere in this folder needs one of its words here.
import { oneOf } from './phrases.js';

const SETTLING = startingWith(
  "we(?:'| will| shall| should| are| could| store| keep| deploy| ha[vd]| need)|let'?s|let us",
  '(?<!i.ll )us(?:e|ing)\\b|i.ll use[^.]{1,200} (?:because|since)',
  'decid|decision|verdict|agreed|opted|cho+s|pick|select|settl|landed|adopt|standardi|plan is|rely',
  '(?:go|going|gone|went) (?:with|for|back|forward|to)|stick|stay|switch|migrat|mov(?:e|ing)|replac|swap|drop|ditch',
  'recommend|suggest|propos|vote|(?:how|what) about|shall|want|would|it is(?: for|\\W*$|[.,!])|then(?:\\W*$|[.!])|make (?:that|it)|wins|way to go',
  'best|better|right (?:fit|choice|option|call|approach)|will|won.?t|i.d |instead|rather|over\\b|not\\b',
  'never|always|must|should|cannot|may |no\\b|ha(?:s|ve) to|need|require|rule|constraint|polic|invariant',
  'forbid|prohibit|ban|mandatory|off[- ]|non-neg|avoid|reject|out\\b|from (?:now|here)|future|everywhere|default',
  'prefer|like|favou?r|dislike|hate|convention|style|practice',
  'fyi|for (?:the record|context|future|reference|your)|you know|heads|fact|note|remember|in mind|aware|worth',
  'our|prod|staging|runs? (?:on|in|behind|at|every|nightly)|only',
  '(?:should|to) know|gotcha|context:|background:|final|official|conclusion|guideline|ll take|fan\\b|essential',
  'expire|limit|capped|source of truth|at most|(?:is|are) \\w+ed',
);
const REVERSING = startingWith(
  'scra[tp]|strike|cancel|undo|revert|forget|ignore|disregard|drop|ditch|abandon|remove|rip|roll|rid\\b|back|park|shelve',
  'table|pause|hold|stop|never|mind|second|change|wrong|mistake|bad|actually|wait|leave|reconsider|overkill|too\\b',
  'vetoed|rejected|blocked|ruled|giving|plug|reflection|spoke|off\\b|to go|out\\b|no\\b|not\\b|cannot',
);

export function maySettle(text: string): boolean {
  return SETTLING.test(text);
}

export function mayReverse(text: string): boolean {
  return REVERSING.test(text);
}

function startingWith(...stems: string[]): RegExp {
  return new RegExp(`\\b${oneOf(...stems)}|n['’]t|dont`, 'i');
}
