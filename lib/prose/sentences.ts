const SENTENCE_END =
  / (?<=[.!?]["”)]? )(?<!\b(?:e\.g|i\.e|eg|ie|vs|cf|[A-Za-z]\.[A-Z]|incl)\. )(?<!(?:^|[:"'] ?)\d\. )(?![a-z])|(?<=。)/;

/** Splits plain text after each full stop, other than that of an abbreviation or a list number. */
export function splitSentences(text: string): string[] {
  if (!/[.!?]["”)]? |。/.test(text)) return text === '' ? [] : [text];
  return text.split(SENTENCE_END).filter(Boolean);
}
