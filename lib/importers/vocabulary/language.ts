/**
 * The words of one language. Each entry is the source of a regular expression, in lower case, with
 * no capturing group. Heading, field and status words are written without accents.
 */
export interface Language {
  // Whole headings, or the name of a field.
  title: string;
  status: string;
  date: string;
  summary: string;
  context: string;
  decision: string;
  /** The words of `decision` that may also head another kind of section. */
  vagueDecision: string;
  rationale: string;
  drivers: string;
  consequences: string;
  links: string;
  pros: string;
  cons: string;

  // Words anywhere in a heading.
  /** Heads a list of every candidate, including the winner. */
  options: string;
  /** Heads a list of the candidates other than the winner. */
  alternatives: string;
  comparison: string;
  /** Starts a sub-heading that appears among the options but is not an option. */
  aside: string;
  /** Heads the first column of a table that has one option in each column. */
  criterion: string;

  // Statuses, which are also the marks that people put on an option.
  proposed: string;
  accepted: string;
  rejected: string;
  deprecated: string;
  superseded: string;
  deferred: string;

  // Words before a reference to another document.
  supersedes: string;
  supersededBy: string;
  dependsOn: string;
  relatedTo: string;
  partly: string;

  // Words in sentences.
  /** As in "Option 2". */
  optionLabel: string;
  /** Starts the line that names the winner. */
  chosenLabel: string;
  /** Says that something won. */
  chose: string;
  /** Comes directly before the name of the winner. */
  chooses: string;
  undecided: string;
  because: string;
  negation: string;
  /** Together with `ways`, announces a list of options: "we `weighed` three `ways`". */
  weighed: string;
  ways: string;
  /** Starts an argument against an option. */
  drawback: string;

  /** January to December, by the start of each name. */
  months: string[];
  /** First, second and so on. */
  ordinals: string[];
}
