// How people take a choice back.
import { withoutLeadIn } from './clause.js';
import { anywhere } from './phrases.js';

const UNDO =
  '(?:scratch|scrap|strike|cancel|undo|revert|forget|ignore|disregard|drop|park|shelve|table|hold|pause)';
// "That" alone, as against "that file".
const THAT =
  '(?:that|it|this)(?! (?!idea|plan|decision|choice|rule|and|for now|then|please|we|let|after all|any)\\w)';
const TAKES_BACK = anywhere(
  `${UNDO} (?:${THAT}|what i|my (?:last|earlier|previous)|the (?:above|last|earlier|previous))|disregard$`,
  `not (?:be |going to )?(?:do(?:ing)?|us(?:e|ing)|go(?:ing)? (?:ahead )?with) ${THAT}|(?:let'?s not|then we cannot)$`,
  'never ?mind|on second thoughts?|on reflection|changed? (?:my|our) minds?|change of plans?|spoke too soon',
  '(?:take|roll|put|change|switch) (?:that|it) back|(?:back|rip) (?:that|it) out|(?:that|it|this) on hold|hold off',
  "(?:actually|wait),? (?:no|do not|wait|hold on|stop|let'?s not)|no,? wait|leave (?:it|things) as|i was wrong",
  '(?:that|this|it)(?: will not work| was a mistake| is a bad idea| is off)|not decided|wrong (?:project|repo|chat)',
);
const DROPS = anywhere(
  `${UNDO}(?: about)?|dropping|ditch(?:ing)?|abandon(?:ing)?|remove|rip(?:ping)? out|back out(?: of)?|roll back`,
  'get rid of|no more|hold off on|rejected|vetoed|blocked|ruled out|said no to|(?:wrong|mind|not sure) about',
  '(?:not|no longer|stop|cannot) (?:be |going to )?(?:use|using|do|doing|go with|going with|want|need|approve|allow)',
  'reconsider(?:ing|ed)?|giving up on|pull the plug on',
);
const FAILED = anywhere(
  '(?:is|are|was|does|did|will) not (?:going to )?(?:work(?:ing)? (?:out|for us)|cut it|fly|happen|worth it)',
  '(?:is|are|was) (?:not|no longer) (?:needed|an option|approved|allowed|the right)|no longer (?:applies|holds)',
  '(?:is|are|was|got) (?:out$|a no-go|off the table|overkill|a mistake|a bad (?:idea|call)|vetoed|rejected|cancelled)',
  '(?:is|are|was) (?:way |far )?too (?:expensive|heavy|complex|much)|will not work|(?:has|have) to go',
);
const CHANGES_COURSE = anywhere(
  'actually|make that|instead(?! of)|after all|on second thoughts?|on reflection|back to|wait|hold on|hang on',
  'changed? (?:my|our) minds?|change of plans?|in that case|thinking about it|correction|i meant',
);

/** "Scratch that": it takes back the last thing settled, whatever that was. */
export function takesBack(text: string): boolean {
  return TAKES_BACK.test(text) && !/\b(?:not|never) (?:forget|ignore|drop|undo)\b/i.test(text);
}

/** The words that name what a sentence gives up: "Redis" in "Forget Redis, it is too dear". */
export function givenUpIn(sentence: string): string {
  const text = withoutLeadIn(sentence.replace(/^never ?mind (?=\w)/i, 'forget '));
  const failed = FAILED.exec(text);
  if (failed) return text.slice(0, failed.index).replace(/.*(?:[,:;]| and| but| that| out) /, '');
  const drops = DROPS.exec(text);
  if (!drops || /\b(?:not|never)$/i.test(text.slice(0, drops.index))) return '';
  const rest = text.slice(drops.index + drops[0].length);
  return rest.replace(/(?:[,:;—]| (?:and|for|in|from|to|because|since|-) ).*/, '');
}

export function changesCourse(text: string): boolean {
  return CHANGES_COURSE.test(text);
}
