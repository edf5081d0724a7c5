import type { Language } from './language.js';

export const GERMAN: Language = {
  title: 'titel',
  // "Zustand" is left out, because it heads an option about the library far more often than a
  // status.
  status: 'status',
  date: '(?:entscheidungs)?datum',
  summary: 'zusammenfassung|kurzfassung',
  context: 'kontext(?: und .*)?|problemstellung|fragestellung|hintergrund|ausgangslage',
  decision:
    'entscheidung(?:en|sergebnis)?|ergebnis(?: der entscheidung)?|beschluss|gewahlte (?:option|losung|alternative)',
  vagueDecision: 'ergebnis',
  rationale: 'begrundung',
  drivers: 'entscheidungs(?:treiber|faktoren|kriterien)|randbedingungen',
  consequences: '(?:positive |negative )?(?:konsequenzen|folgen|auswirkungen)',
  links: 'verweise|referenzen|weitere informationen|siehe auch',
  pros: 'vorteile?',
  cons: 'nachteile?|contra|kontra',

  options: 'optionen|varianten|losungs(?:optionen|ansatze|alternativen)',
  alternatives: 'alternativen|(?:andere|weitere) (?:optionen|ansatze)',
  comparison: 'vor und nachteile|vergleich|bewertung',
  aside: 'beispiele?|hinweise?',
  criterion: 'kriteri(?:um|en)',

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
  chose: '(?:aus)?gewählt|wählen|entschieden|entscheiden|wir (?:verwenden|nutzen|setzen)',
  chooses: 'wir (?:wählen|entscheiden uns für)',
  undecided: 'noch offen|noch nicht entschieden',
  because: 'weil|da|denn|wegen',
  weighed: 'betrachtet|geprüft|folgenden?|mehrere|zwei|drei',
  ways: 'möglichkeiten|ansätze',
  negation: 'nicht|keine?[mnrs]?|nie|ohne|gegen',
  drawback: 'schlecht|nachteile?|contra|kontra',

  months: 'jan feb marz apr mai jun jul aug sep okt nov dez'.split(' '),
  ordinals: 'erste zweite dritte vierte'.split(' '),
};
