import type { Language } from './language.js';

const USING =
  'use|using|adopt|adopting|introduce|add|support|allow|rely on|depend on|go with|(?:switch|move|migrate) to';

export const ENGLISH: Language = {
  title: 'title|name|subject',
  status: '(?:current |decision |adr |document )?(?:status|state)(?: history)?',
  date: '(?:decision |start |creation )?date(?: decided| accepted| created| proposed)?|decided(?: on| at)?|created(?: on| at)?|date of decision',
  summary: 'summary|abstract|tl ?dr|overview|y statement|in short|metadata|changelog|change log',
  context:
    'context(?: and .*)?|problem(?: statement| description)?|background|motivation|introduction|issue|why',
  decision:
    '(?:the |final |our |proposed |architecture |key )?decisions?(?: outcomes?| made| taken| and .*)?|outcome|resolution|conclusion|results?|verdict|recommendation|proposal|what(?: changes)?|solution|(?:chosen|selected|proposed|implemented|preferred|recommended|accepted) (?:solution|option|approach|alternative|design)s?',
  vagueDecision: 'what|proposal|solution|results?|conclusion|proposed \\w+',
  rationale: '(?:decision )?(?:rationale|justification|reasoning|reasons?|arguments?)',
  drivers: '(?:decision )?(?:drivers|criteria)|forces|requirements',
  consequences: '(?:positive |negative |neutral |expected )?(?:consequences?|implications)',
  links:
    'links|references?|related(?: .*)?|more information|see also|further reading|(?:additional )?resources',
  pros: 'pros?|advantages?|benefits?|strengths|positives?|good|upsides?',
  cons: 'cons?|disadvantages?|drawbacks?|weaknesses|negatives?|bad|downsides?|limitations|risks',

  options:
    'options|candidates|positions|choices|(?:considered|possible|potential|evaluated|proposed) (?:solutions|approaches|designs)|(?:solutions|approaches|designs) (?:considered|evaluated)',
  alternatives:
    'alternatives?|other (?:\\w+ )?(?:options|approaches|solutions|ideas)|also considered',
  comparison: 'pros (?:and )?cons|comparison|evaluation|(?:analysis|discussion|description) of',
  aside:
    'examples?|notes?|summary|overview|appendix|description|usage|open questions?|details|implementation|discussion|preamble|context|background|principles|(?:design )?rationales?(?: .*)?',
  criterion: 'criteri(?:a|on)|features?|aspects?|requirements?|factors?|dimension',

  proposed:
    'proposed|proposal|draft|pending|provisional|experimental|in[ -]progress|wip|(?:in|under) (?:review|discussion|consideration)|open|rfc|on hold|deferred|postponed|submitted|new|exploring',
  accepted:
    'accepted|approved|adopted|active|decided|agreed|implemented|implementable|final|done|completed?|ratified|published|in effect|amended|enacted',
  rejected:
    'rejected|declined|discarded|dismissed|discounted|ruled out|refused|denied|not (?:chosen|selected|accepted|adopted|approved|pursued|taken)',
  deprecated: 'deprecated|obsoleted?|retired|withdrawn|abandoned|archived|reverted|cancell?ed',
  superseded: 'super[sc]ee?ded|replaced',
  deferred: 'deferred|postponed|for now|not yet|at this time|revisit(?:ed)? later',

  supersedes: 'super[sc]ee?des|replaces|obsoletes',
  supersededBy:
    '(?:super[sc]ee?ded|replaced|obsoleted|deprecated)[ _(-]{0,2}(?:by|with|in favou?r of)|superseded',
  dependsOn: 'depends[ _-]on|builds on|requires',
  relatedTo:
    'relate[ds](?:[ _-]to)?|see[ _-]also|amends|(?:amended|extended|refined|clarified) by|extends|refines|clarifies',
  partly: 'partly|partially|in part|parts? of',

  optionLabel:
    '(?:options|solutions)(?= #?\\d)|option|alternative|solution|proposal|approach|variant|idea|candidate|choice|rule',
  chosenLabel:
    '(?:the )?(?:chosen|selected|preferred) (?:option|alternative|solution|approach)s?(?: is| was)?|chosen',
  chose:
    'chosen|chose|choose|selected|picked|preferred|recommended|we recommend|settled on|decided|agreed|(?:go|going|went|proceed) with|opted|winner|wins|we prefer|decision is|we (?:will |shall )?(?:use|adopt)',
  undecided:
    'tbd|tba|todo|to be (?:decided|determined)|undecided|no decision|not (?:yet )?decided|n/a',
  because: 'because|since|due to|given that|as it|as this|as they|as we',
  purpose:
    'so that|in order to|the reason|(?:this|it) (?:will |also )?(?:allow|give|keep|make|mean|avoid|ensure|let|reduce)s?',
  weighed:
    'consider(?:ed)?|discussed|evaluated|looked at|possible|following|several|there are|we have|two|three|four',
  ways: 'approaches|ways|strategies|solutions|possibilities',
  whether: '(?:decide|choose|choice|question is) (?:whether (?:to|we should)|between)',
  negation: "not|no|never|none|cannot|without|\\w{2,6}n['’]t",
  drawback:
    'bad|cons?|disadvantages?|drawbacks?|downsides?|why not(?: chosen)?|why rejected|reason for rejection|rejected',
  insteadOf: 'instead of|rather than|in place of|as opposed to|in preference to|in lieu of',
  refusal: [
    '(?:decided|opted|chose|voted) against',
    `(?:decided|chose|chosen|opted|agreed) (?:not to|to not)(?: (?:${USING}))?`,
    `(?:(?:will|shall|should|must|do|are|are going to) not(?: be| going to)?|won['’]t|don['’]t|shouldn['’]t|never|no longer) (?:${USING})`,
    'we (?:have |also )?(?:rejected|ruled out|discarded|dismissed)',
    '(?:stop|avoid|discontinue) (?:using|the use of)',
    '(?:mov(?:e|ing)|migrat(?:e|ing)|switch(?:ing)?) (?:away from|off of)',
    'we (?:will|shall|should) (?:avoid|ban|forbid|prohibit|abandon|phase out|retire)',
  ].join('|'),
  refused:
    '(?:is|are(?! rejected| discarded)|was|were|has been|have been) (?:\\w{2,12}ly |also |therefore )?(?:rejected|ruled out|discarded|dismissed|discounted|forbidden|prohibited|banned|not (?:chosen|selected|allowed|permitted|an option))|(?:was|were) (?:also )?(?:considered|evaluated),? but|(?:must|should|shall|will) (?:not|never|no longer) be used',
  entertained:
    '(?:alternative|option|approach|possibility)(?: considered)? (?:is|was|would be|would have been)|we (?:also |briefly )?(?:could(?: also| have| instead)?|considered|evaluated|looked at|explored)',
  replace:
    'replace|replacing|(?:migrate|move|switch|migrating|moving|switching)(?: [\\w-]{1,30}){0,3} from',
  replaceWith: 'with|by|to',
  dropping:
    "(?:do not|don['’]t|never|stop|no longer)(?: use| using)?|avoid(?: using)?|remove|drop|ban|forbid|deprecate|retire|abandon|no",
  clause:
    'because|since|as|so|which|that|who|where|when|whenever|while|if|unless|until|except|but|due to|in order to|in favou?r of|to (?:avoid|achieve|reduce|keep|ensure|make|allow)|and (?:we|will|instead|use|then|it|accept|start|adopt|switch|move|keep)|we|will|would|should|must|means|is|are|was|were|instead|rather than|anymore|any more|at this|for now',
  article: 'the|an?|any|use of|using|use|just|simply|also|having|to',
  pronoun:
    'it|its|this|that|these|those|them|they|one|both|each|either|what|doing so|there|being|we|you|others?',
  filler:
    'the|an?|of|to|in|on|for|and|or|as|at|by|is|are|be|we|will|our|it|its|that|this|use|using|with|from|option',
  or: 'or',
  last: 'last|final|latter',

  months: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' '),
  ordinals: 'first second third fourth fifth sixth'.split(' '),
};
