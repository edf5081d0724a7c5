// Labels a decision's options.
import {
  type Decision,
  FATES,
  type Fate,
  getOptionFate,
  type RejectedOption,
} from '../../domain/decision.js';
import { readStatement } from '../../prose/stance.js';
import { capitalise } from '../../prose/text.js';
import { splitWords } from '../../prose/words.js';

export interface OptionGroup {
  label: string;
  /** The CSS class that colours the label. */
  tone: string;
  /** Explains a label that is not clear by itself. */
  note?: string;
  options: RejectedOption[];
}

const NAMED_NOTE = '“In the choice” marks the one listed option that the choice names.';
const CONSIDERED_NOTE =
  '“Considered” means that the document lists the option, and does not make plain whether it lost.';

/**
 * Groups the options by their labels. An option whose fate the document leaves unclear comes first
 * if it is the only such option that the choice names.
 */
export function groupOptions(decision: Decision): OptionGroup[] {
  const unsure = decision.rejected.filter((option) => option.unsure);
  const named = findNamedOptions(decision.chosen, unsure);
  const leading = named.length === 1 ? named : [];
  const others = decision.rejected.filter((option) => !leading.includes(option));
  const groups = FATES.map((fate) => ({
    ...describeFate(decision, fate),
    options: others.filter((option) => getOptionFate(option) === fate),
  }));
  const first = {
    label: 'In the choice',
    tone: decision.status,
    note: NAMED_NOTE,
    options: leading,
  };
  return [first, ...groups].filter(({ options }) => options.length > 0);
}

/**
 * Returns the options that a choice names word for word, and does not turn down. A name that is
 * only part of a longer one does not count.
 */
export function findNamedOptions(choice: string, options: RejectedOption[]): RejectedOption[] {
  if (options.length === 0) return [];
  const doubted = readStatement(choice).filter(({ stance }) => stance !== 'for');
  const said = toPhrase(choice);
  const named = options
    .map((option) => {
      // A remark in brackets is part of the name only if the choice has one in the same place.
      const [head = ''] = option.option.split(' (');
      return { option, name: toPhrase(choice.includes(`${head} (`) ? option.option : head) };
    })
    .filter(({ name }) => name.trim() !== '' && said.includes(name))
    .filter(
      ({ name }) => !doubted.some((word) => word.terms[0] && name.includes(` ${word.whole} `)),
    );
  return named
    .filter(({ name }) => !named.some((other) => other.name !== name && other.name.includes(name)))
    .map(({ option }) => option);
}

/** Returns a text's stems with a space around each, so that a search finds only whole words. */
function toPhrase(text: string): string {
  const stems = splitWords(text.replace(/['’]s\b/g, '')).map(({ whole }) => whole);
  return ` ${stems.join(' ')} `;
}

/** Only a decision in force turns anything down, so the options of others get other labels. */
function describeFate({ status }: Decision, fate: Fate): Omit<OptionGroup, 'options'> {
  if (fate === 'considered') return { label: 'Considered', tone: fate, note: CONSIDERED_NOTE };
  if (status === 'accepted') return { label: capitalise(fate), tone: fate };
  if (status === 'rejected') return { label: 'Not favoured', tone: 'plain' };
  if (status !== 'proposed') return { label: `Was ${fate}`, tone: 'plain' };
  return { label: fate === 'rejected' ? 'Would reject' : 'Would defer', tone: 'plain' };
}
