// The reasons for which a sentence that sounds like a ruling is not one.
import { anywhere, opening } from './phrases.js';

const HEDGED = anywhere(
  'maybe|perhaps|possibly|probably|might|(?:we|you|i) (?:could|may)|not sure|unsure|wonder(?:ing)?|whether',
  'leaning|tempted|considering|thinking (?:about|of)|i guess|i wish|almost|someday|one day|eventually|ideally',
  'undecided|not (?:yet )?(?:decided|chosen|picked|settled)|tbd|either|depends|depending|hypothetically',
  '(?<!even )if|suppose|assuming|in case|do not (?:think|know)|doubt|kidding|joking|lol|jk|haha|/s',
);
const ASKING = opening(
  '(?:should|shall|can|could|would|will|do|does|did|is|are|must) (?:we|i|you|it|they|there|this|that)',
  'what|why|how|which|who|where|explain|tell me|show me|check|find out|once',
);
const REPORTED = anywhere(
  'says?|said|saying|wrote|thinks|thought|suggests|suggested|recommends|claims|argues|wants|told|heard|according to',
  'apparently|supposedly|i read|used to|(?:last|previous|old) (?:job|company|team|project)|back then|originally|years ago',
  '(?:error|warning|exception|failed|fails with|assertion|todo|fixme)(?=:)|[a-z]{1,30}error',
);
const PASSING = anywhere(
  'right now|at the moment|today|tonight|tomorrow|yesterday|yet|temporar(?:y|ily)|just (?:to|this once)|in the meantime',
  'this (?:time|once|one|week|morning|afternoon|session|task|pr|run|change|commit|branch|ticket|demo|reply|answer)',
  '(?:for|in) (?:the|this|my|your) (?:demo|example|answer|reply|slides?|presentation|mock-?up|repro)|reviewer$|assignee',
  '(?:on|by|next) (?:mon|tues|wednes|thurs|fri)day|next week',
  'one-off|throwaway|quick(?:ly)?|scratch|spike|experiment|to (?:see|try|check|find|reproduce|debug|verify|test|look|inspect|confirm)',
  'until (?:i|we|you|it)|just until|for now,? until|before i|while (?:i|we|you)|first$(?<!without .{1,40})|next$|again$|later|\\d{1,2} ?[ap]m|lunch|dinner|meeting room|the call',
);
const CHORES = anywhere(
  'grep|rg|ripgrep|sed|awk|ls|cat|debugger|breakpoints?|print statements?|console\\.log|bisect|stash|cherry-pick',
  'typos?|renam\\w+|re-?run|(?:run|running|fix|skip|update) (?:the|that|those|these|all) (?:\\w+ )?(?:tests?|suite|linter|build|snapshots?|fixtures?)',
  'line \\d+|(?:this|that) (?:file|function|method|line|test|loop|variable|class|block|script|case|helper|component|query|bug|error)',
  '(?:for|while) loop|ternary|early return|the (?:\\w+ )?(?:branch|diff|tool|flag|variable|helper|wording|heading|title|name)',
  '(?:to|on|use) (?:main|master|develop)$|port \\d+|sudo|screenshot|npm (?:ci|install)|restart\\w*|locally',
  '(?:mock|dummy|fake|sample) data|red|green(?! deploy)(?<!blue.green)|blue(?!.green)|gr[ae]y|bold|italics?|padding|margin|\\d+px|buttons?|tooltip|icon|font|use up',
  '--[a-z][\\w-]*|(?:commit|push) (?:it|this|that|these|the)|open (?:a|the) pr|(?:read|edit|bash|search) tool',
);
const MAKE_BELIEVE = anywhere(
  'translate|proofread|rephrase|reword|role-?play|pretend|imagine|fictional|made-up|hypothetical',
  '(?:review|summari[sz]e|edit|improve|shorten|polish|critique) (?:this|the following) (?:paragraph|text|sentence|draft|passage|note)',
  '(?:write|draft|give me|generate|make up|create) (?:me )?(?:an? |some )(?:\\w+ )?(?:sample|example|story|poem|joke|tutorial|blog|quiz|mock)',
);
const LASTING = anywhere(
  'from now on|going forward|from here on|in (?:the )?future|as a rule|by default|in general|generally|always|never|ever',
  'everywhere|anywhere|(?:across|throughout) the|(?:this|the|our) (?:whole |entire )?(?:repo|repository|project|codebase|team)',
  '(?:for|in|on) (?:all|every|any|new)|policy|convention|standard|rule|(?:project|repo|team|company)-wide',
);

/** Hedged, asked or reported: nobody here has committed to it. */
export function isUnsettled(text: string): boolean {
  return HEDGED.test(text) || ASKING.test(text) || REPORTED.test(text);
}

/** About the task at hand, and of no use once that is done. */
export function isRoutine(text: string): boolean {
  return PASSING.test(text) || (CHORES.test(text) && !isLasting(text));
}

export function isLasting(text: string): boolean {
  return LASTING.test(text);
}

/** A request for text, in which a decision is only something to write about. */
export function isMakeBelieve(message: string): boolean {
  return MAKE_BELIEVE.test(message.slice(0, 120));
}
