/**
 * `for`: put forward. `against`: removed, replaced or denied. `unsure`: only mentioned, as the
 * build is in "move the build to Gradle".
 */
export type Stance = 'for' | 'against' | 'unsure';

/** Words that set the stance of the words after them. */
export interface Cue {
  /** Tested on the rest of the clause, in lower case with single spaces. */
  words: RegExp;
  stance: Stance;
  /** Ends the cue's effect, once the cue has applied to at least one word. */
  until?: RegExp;
  /** True for a verb that is a cue only at the start of a clause: "soft delete" removes nothing. */
  startsClause?: boolean;
  /** Tested on the whole clause. */
  within?: RegExp;
  /** True if the words after the cue are turned down for good, and not merely absent or deleted. */
  settles?: boolean;
  /** True if the cue forbids an action, which need not be a thing with a name. */
  forbids?: boolean;
}

const MOVES =
  /\b(migrat|mov|switch|convert|port|chang|transition|upgrad|rewrit|refactor|shift|turn|go)(e|es|ed|s|ing|ion)?\b/;
const TOWARDS = /^(to|into|onto|towards?|in favou?r of) /;
const MEANS = /^(with|using|via|by|through) /;

const FOREIGN_MEANS = /^(par|por|durch|avec|con) /;

export const CUES: Cue[] = [
  { words: /^(why not|why (don|can|shouldn) t|not only|no matter) /, stance: 'for' },
  { words: /^in favou?r of /, stance: 'for' },
  { words: /^(to (avoid|prevent)|(is|are|can) never) /, stance: 'against' },
  {
    words: /^(migrate|move|switch|change|upgrade|go)( back| over)? (to|with) /,
    stance: 'for',
    startsClause: true,
  },
  {
    words: /^(instead of|rather than|in (place|lieu) of|as opposed to) /,
    stance: 'against',
    until: /^(for|when|we) /,
    settles: true,
  },
  { words: /^(better|faster) than /, stance: 'against', until: /^(for|when|we) / },
  {
    words: /^over /,
    stance: 'against',
    within: /\b(prefer|favou?r|cho+se|pick)/,
    until: /^for /,
    settles: true,
  },
  {
    words:
      /^((decided?|opt(ed)?|chose|voted) against|rule[ds]? out|(stop|stopped|ceased?|quit|discontinued?) using) /,
    stance: 'against',
    until: /^for /,
    settles: true,
  },
  {
    words:
      /^((will|must|shall|should|do) (not|never|no longer)|(wo|must|should|do)n t|never|not to|no longer) (be )?(us(e|ing)|adopt|introduce|depend on|rely on|go with) /,
    stance: 'against',
    settles: true,
  },
  {
    words: /^(reject(ed)?|discontinue|avoid|ban|forbid|prohibit|disallow) /,
    stance: 'against',
    startsClause: true,
    settles: true,
  },
  {
    words:
      /^((will|must|shall|should|may|do) (not|never|no longer)|(wo|must|should|do)n t|never|not to) /,
    stance: 'against',
    forbids: true,
  },
  {
    words: /^(not|no longer|cannot|neither|(does|did|ca|is|are)n t) /,
    stance: 'against',
  },
  {
    words: /^(no|without|except) /,
    stance: 'against',
    until: /^(in|on|for|to|with|using|by|when|and) /,
  },
  {
    words: /^(replac|supersed)(e|es|ed|ing) (?!by |with )/,
    stance: 'against',
    until: MEANS,
    settles: true,
  },
  {
    words: /^(swap|swapping|exchange|trade) /,
    stance: 'against',
    until: /^(for|with) /,
    startsClause: true,
  },
  { words: /^(away from|off of) /, stance: 'against', until: TOWARDS, settles: true },
  {
    words: /^out of /,
    stance: 'against',
    until: TOWARDS,
    within: /\b(split|get|mov|tak|pull|extract|break)/,
  },
  { words: /^off /, stance: 'against', until: TOWARDS, within: MOVES },
  {
    words: /^from /,
    stance: 'against',
    until: TOWARDS,
    within: new RegExp(`${MOVES.source}.* from `),
  },
  {
    words: /^(drop|dropping|ditch|abandon|dump) /,
    stance: 'against',
    until: /^(for|with|using) /,
    startsClause: true,
  },
  {
    words:
      /^(remov(e|ing|al)|delet(e|ing)|eliminat(e|ing)|uninstall|decommission|retir(e|ing)|deprecat(e|ing)|disabl(e|ing)|purge|scrap|sunset|revert|undo|(get|getting) rid of|(rip|strip|take|phase|tear|pull) (out|down)|clean up|(shut|turn) (down|off)) /,
    stance: 'against',
    until: MEANS,
    startsClause: true,
  },
  {
    words: /^(stop|stopping|quit|cease|avoiding|prevent|discourage) /,
    stance: 'against',
    startsClause: true,
  },
  {
    words:
      /^(migrat|mov|switch|convert|port|chang|upgrad|rewrit|refactor|turn)(e|ing)? (?=.* (in)?to )(?!(in)?to )/,
    stance: 'unsure',
    until: TOWARDS,
    startsClause: true,
  },
  // For French, German and Spanish, only the plainest removals and denials are recognised.
  {
    words:
      /^(au lieu d[eu]|plutot que|ne|sans|(an)?statt|ohne|nicht|keine?n?|en (lugar|vez) de|sin) /,
    stance: 'against',
  },
  {
    words: /^(supprimer|retirer|enlever|remplacer|entferne|ersetze|eliminar|quitar|reemplazar) /,
    stance: 'against',
    until: FOREIGN_MEANS,
    startsClause: true,
  },
  { words: /^(why|explain|compare|benchmark) /, stance: 'unsure', startsClause: true },
];

/** Starts a new proposal, whatever came before: "drop Ant and use Gradle". */
export const NEW_PROPOSAL =
  /^(use|adopt|(and|then|just) (add|keep|go|put|switch|move|run|store|write|build|make|rely|install|introduce|call|let|have)) /;

/** Ends a clause that turns down its own subject: "Maven should be removed". */
export const TURNED_DOWN =
  / ((be|been|is|are|was|were|gets?) (removed|dropped|deleted|banned|forbidden|prohibited|retired|deprecated|avoided|rejected|ruled out)|(not|never|no longer) (be )?(used|allowed|permitted|supported)|removal|entfernen|abschaffen) $/;

/**
 * Matches the `TURNED_DOWN` endings that state a decision. "Large files are rejected" and "it is
 * not used" only describe.
 */
export const SETTLED =
  /(?:was|were|been) (?:rejected|dropped)|ruled out|banned|forbidden|prohibited|be (?:avoided|used)|allowed|permitted/;

/** Makes a statement temporary or conditional, so that it settles nothing. */
export const HEDGE =
  /\b(?:for now|for the time being|yet|until|at this (?:time|point|stage)|initially|if|unless|might|could|would)\b/i;

/**
 * If this comes before a cue in the same clause, the clause only describes or permits: "users who
 * do not use X".
 */
export const DESCRIBES = /\b(?:who|whose|that(?! we\b)|where|when|allows?|lets?|can)\b/i;

/** Starts the reason for a decision. A reason describes the options, and does not forbid any. */
export const REASON = /\b(?:because|since|due to|so that|as it|as they|which)\b/i;

// The next two patterns classify a person's message to an agent. A match only flags the message for
// a reader to judge.

/** Matches an instruction that applies beyond the current task. */
export const STANDING_INSTRUCTION =
  /\b(?:from (?:now|here) on|going forward|in (?:the )?future|next time|as a rule|don'?t ever|our (?:convention|policy|rule) is|(?:the|a|new) rule is)\b|^(?:remember(?: to| that|:)|(?:new )?rule[:,])|(?:^|[,;] |\b(?:we|you|and|please) (?:(?:must|should) )?)(?:always|never) (?!mind\b)|\bin this (?:repo|repository|project|codebase),? (?:we|use|do not|don'?t)\b/i;

/** Matches a message that tells an agent it went against what was settled. */
export const CORRECTION =
  /\b(?:i(?:'ve| have)? (?:already |just )?told you (?:not |never |before|already)|how many times|stop using|we(?: (?:do not|don'?t|no longer) use|(?:'re| are) not using))\b|^no[,.!] (?:we )?use\b/i;

// The remaining patterns match what the text under an option's name says about that option.

const THIS = '(?:this|that|it)(?: (?:approach|alternative|idea|option|design|solution|proposal))?';
const REFUSED = '(?:rejected|discarded|dismissed|abandoned|ruled out|decided against)';

export const SELF_REFUSED = new RegExp(
  String.raw`\b${THIS} (?:was|has been)(?: \w+ly)? ${REFUSED}|\bwe (?:\w+ly )?${REFUSED} ${THIS}\b|(?:^|\()(?:rejected|discarded)(?: because\b|[.:)])`,
  'i',
);

export const SELF_CHOSEN = new RegExp(
  String.raw`\b${THIS} (?:is|was|has been)(?: the)?(?: \w+){0,2}(?<! not| be) (?:chosen|selected|adopted|accepted|proposed here)|\bwe (?:chose|selected|went with|adopted) this|(?:^|\()(?:chosen|selected|accepted)[.:)]`,
  'i',
);

export const HYPOTHETICAL =
  /\b(?:could|would|might|instead|alternat\w+|considered|another|option)\b/i;

export const DRAWBACK =
  /\b(?:however|but|unfortunately|downsides?|drawbacks?|disadvantages?|too \w+)\b/i;

export const LEFT_OPEN =
  /\b(?:later|future|for now|at this (?:time|point|stage)|deferred|postponed|revisit\w*|complementary)\b/i;
