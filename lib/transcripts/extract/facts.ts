import { type Claim, claimOf } from '../finding.js';
import { splitReason } from './clause.js';
import { isRoutine, isUnsettled } from './doubts.js';
import { after, anywhere, opening } from './phrases.js';

const NOTICE = opening(
  'fyi|for (?:the record|context|(?:future )?reference|your information)|(?:just )?so you know|heads[- ]up|fact(?=:)',
  '(?:note|remember|keep in mind|bear in mind|be aware)(?: that|(?=[:,]))|keep in mind|worth (?:knowing|noting)(?: that)?',
);
const OURS = opening('our|the|prod\\w*|staging|all|\\w{3,}s(?= are | expire )');
const SYSTEM_FACT = anywhere(
  'runs? (?:on|in|behind|at \\d[\\d:]*|every|nightly)|(?:connects?|goes|sits) (?:through|behind)|(?:is|are) (?:hosted|deployed|owned|maintained|managed|pinned|capped|(?:rate[- ])?limited|retained|replicated|stored) (?:on|in|by|to|at|for)',
  '(?:cluster|database|servers?|region|data|infrastructure) (?:is|are|lives?) (?:in|on)',
  'only (?:supports?|accepts?|allows?)|expires? (?:after|every)|(?:is|are) the (?:single )?source of truth|has a (?:hard )?limit|allows at most',
);
const STATE_OF_THE_DAY = anywhere(
  '^(?:i|you|it|that|this|there|he|she|my)|(?:is|are) (?:still |now )?(?:down|broken|red|green|slow|flaky|back|done|out|up|open|ready|fixed|merged|attached|wrong|\\w+ing)',
  '\\w+ed (?:the|an?|it|my|your)|(?:has|have) been|will|was|were|just|already|currently|for now|fail(?:s|ed)?|crash(?:es|ed)?|bug|error|tests?|pr',
);

/** Something true of the system that will still be true next month. */
export function factIn(text: string): Claim | null {
  const noticed = after(NOTICE, text);
  if (noticed === null && !(OURS.test(text) && SYSTEM_FACT.test(text))) return null;
  const fact = noticed ?? text;
  const { main } = splitReason(fact);
  if (main.split(' ').length < 4 || STATE_OF_THE_DAY.test(main) || / but /.test(main)) return null;
  return isUnsettled(main) || isRoutine(fact) ? null : claimOf('fact', fact);
}

/** "Remember: …" and its like say nothing of the kind of what follows. */
export function withoutNotice(text: string): string {
  return after(NOTICE, text) ?? text;
}
