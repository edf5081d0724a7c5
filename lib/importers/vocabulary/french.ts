import type { Language } from './language.js';

export const FRENCH: Language = {
  title: 'titre',
  status: 'statut|etat',
  date: 'date de (?:la )?decision',
  summary: 'resume|en bref|synthese',
  context: 'contexte(?: et .*)?|probleme|problematique',
  decision:
    'decisions? prises?|resultat de la decision|(?:solution|option) (?:retenue|choisie)|choix',
  rationale: 'raisons?|motifs?',
  drivers: '(?:criteres|facteurs)(?: de decision)?|contraintes',
  consequences: 'consequences? (?:positives?|negatives?)|impacts?',
  links: 'liens|voir aussi|ressources',
  pros: 'avantages?|pour|points positifs',
  cons: 'inconvenients?|contre|points negatifs',

  options:
    'solutions (?:envisagees|etudiees|considerees|possibles|proposees)|solution n? ?\\d+ envisagee',
  alternatives: 'autres (?:pistes|options|solutions|approches)',
  comparison: 'avantages et inconvenients|comparaison',

  proposed: 'proposee?|brouillon|en (?:cours|attente|discussion)',
  accepted: 'acceptee?|approuvee?|adoptee?|validee?|actee?|retenue?',
  rejected: 'rejetee?s?|refusee?s?|ecartee?s?|non retenue?s?',
  deprecated: 'depreciee?|abandonnee?|caduque?',
  superseded: 'remplacee?',
  deferred: "reportee?s?|pour (?:l'instant|le moment)",

  supersedes: 'remplace',
  supersededBy: 'remplac[ée]e? par',
  dependsOn: 'd[ée]pend de',
  relatedTo: 'li[ée]e? [àa]|voir aussi|compl[èe]te',
  partly: 'partiellement|en partie',

  optionLabel: 'piste|proposition',
  chosenLabel: '(?:option|solution)s? (?:choisie|retenue)s?',
  chose: 'choisie?|choisissons|retenue?|retenons|décidé|opté',
  undecided: 'à (?:décider|définir)',
  because: "parce qu(?:e|['’])|car|puisque|en raison de",
  negation: 'pas|jamais|sans|aucune?',
  drawback: 'mauvais|inconvénients?|contre',
  insteadOf: "(?:plutôt qu|au lieu d|à la place d)(?:es?|u|['’])",
  refusal:
    "(?:ne (?:pas|plus) utiliser|n['’]utilis(?:ons|erons|era|e) (?:pas|plus))|décidé de ne (?:pas|plus)|avons (?:rejeté|écarté)",
  refused: '(?:est|sont|a été|ont été) (?:rejeté|écarté|interdit)e?s?',
  entertained: 'avons (?:aussi |également )?(?:envisagé|étudié)|aurions pu',
  replace: 'remplacer|remplaçons|remplacerons',
  replaceWith: 'par',
  dropping: 'ne (?:pas|plus)(?: utiliser)?|supprimer|abandonner|éviter',
  clause: 'car|parce|puisque|qui|mais|afin|lorsque|quand|si|pour|nous|est|sont',
  article: "les?|la|l['’]|une?|des?|du|d['’]|utiliser",
  pronoun: 'ce|cela|ça|cette|ces|celui|celle|il|elle',
  filler: 'les?|la|l|une?|des?|du|d|et|ou|en|pour|dans|nous|utiliser',
  or: 'ou',
  last: 'dernière',

  months: 'janv fev mars avr mai juin juil aou sept oct nov dec'.split(' '),
  ordinals: 'première deuxième troisième quatrième'.split(' '),
};
