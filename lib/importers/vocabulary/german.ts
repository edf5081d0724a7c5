import type { Language } from './language.js';

export const GERMAN: Language = {
  title: 'titel',
  status: 'zustand',
  date: '(?:entscheidungs)?datum',
  summary: 'zusammenfassung|kurzfassung',
  context: 'kontext(?: und .*)?|problemstellung|fragestellung|hintergrund|ausgangslage',
  decision:
    'entscheidung(?:en|sergebnis)?|ergebnis(?: der entscheidung)?|beschluss|gewahlte (?:option|losung|alternative)',
  rationale: 'begrundung',
  drivers: 'entscheidungs(?:treiber|faktoren|kriterien)|randbedingungen',
  consequences: '(?:positive |negative )?(?:konsequenzen|folgen|auswirkungen)',
  links: 'verweise|referenzen|weitere informationen|siehe auch',
  pros: 'vorteile?',
  cons: 'nachteile?|contra|kontra',

  options: 'optionen|varianten|losungs(?:optionen|ansatze|alternativen)',
  alternatives: 'alternativen|(?:andere|weitere) (?:optionen|ansatze)',
  comparison: 'vor und nachteile|vergleich|bewertung',

  proposed: 'vorgeschlagen|vorschlag|entwurf|offen|in (?:arbeit|diskussion|prufung)',
  accepted: 'akzeptiert|angenommen|beschlossen|entschieden|genehmigt|umgesetzt|gewahlt',
  rejected: 'abgelehnte?|verworfene?',
  deprecated: 'veraltet|zuruckgezogen|uberholt',
  superseded: 'ersetzt|abgelost',
  deferred: 'zuruckgestellte?|vertagte?|vorerst',

  supersedes: 'ersetzt(?! durch)',
  supersededBy: '(?:ersetzt|abgel[öo]st) (?:durch|von)',
  dependsOn: 'h[äa]ngt ab von|basiert auf',
  relatedTo: 'siehe auch|erg[äa]nzt',
  partly: 'teilweise',

  optionLabel: 'variante|lösung|ansatz',
  chosenLabel: '(?:aus)?gewählte (?:option|alternative|lösung|variante)(?:e?n)?',
  chose: '(?:aus)?gewählt|wählen|entschieden|entscheiden',
  undecided: 'noch offen|noch nicht entschieden',
  because: 'weil|da|denn|wegen',
  negation: 'nicht|keine?[mnrs]?|nie|ohne|gegen',
  drawback: 'schlecht|nachteile?|contra|kontra',
  insteadOf: '(?:an)?statt|anstelle(?: von| des| der)?',
  refusal: '(?:entscheiden uns|haben uns|und) gegen|verzichten auf|(?:verwenden|nutzen) keine?n?',
  refused: '(?:wird|werden|wurden?) (?:abgelehnt|verworfen|nicht (?:verwendet|eingesetzt))',
  entertained: 'alternative (?:wäre|war|ist)',
  replace: 'ersetzen',
  replaceWith: 'durch',
  dropping: 'verzicht auf|keine?',
  clause:
    'weil|da|denn|aber|damit|um|wenn|wir|wird|werden|ist|sind|entschieden|verwendet|eingesetzt',
  article: 'de[mnrs]|die|das|eine?[mnrs]?',
  pronoun: 'dies|diese[mnrs]?|es|sie|dessen',
  filler: 'de[mnrs]|die|das|eine?[mnrs]?|und|oder|mit|von|fur|wir|zu',
  or: 'oder',
  last: 'letzte',

  months: 'jan feb marz apr mai jun jul aug sep okt nov dez'.split(' '),
  ordinals: 'erste zweite dritte vierte'.split(' '),
};
