export interface ShellArguments {
  /** Each option with its value, or with ''. Bundled short options are listed one by one. */
  options: [name: string, value: string][];
  operands: string[];
}

/**
 * Reads words as getopt does. `valued` lists the options that take a value. With `leading`, the
 * first operand ends the options, as it does for a program that runs another.
 */
export function readArguments(words: string[], valued: string, leading = false): ShellArguments {
  const names = valued.split(/\s+/);
  const takesValue = (name: string): boolean => names.includes(name);
  const options: ShellArguments['options'] = [];
  const operands: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    const isOperand = !word.startsWith('-') || word === '-';
    if (word === '--' || (isOperand && leading)) {
      return { options, operands: operands.concat(words.slice(isOperand ? index : index + 1)) };
    }
    if (isOperand) operands.push(word);
    for (const [name, value] of isOperand ? [] : splitOptions(word, takesValue)) {
      options.push([name, value ?? (takesValue(name) ? (words[++index] ?? '') : '')]);
    }
  }
  return { options, operands };
}

export function getOptionValues({ options }: ShellArguments, ...names: string[]): string[] {
  return options.filter(([name]) => names.includes(name)).map(([, value]) => value);
}

export function hasOption(parsed: ShellArguments, ...names: string[]): boolean {
  return getOptionValues(parsed, ...names).length > 0;
}

function splitOptions(word: string, takesValue: (name: string) => boolean): [string, string?][] {
  if (word.startsWith('--')) {
    const equals = word.indexOf('=');
    return [equals < 0 ? [word] : [word.slice(0, equals), word.slice(equals + 1)]];
  }
  const names = word
    .slice(1)
    .split('')
    .map((letter) => `-${letter}`);
  const valuedIndex = names.findIndex(takesValue);
  const rest = valuedIndex < 0 ? '' : word.slice(valuedIndex + 2);
  const flags = names.slice(0, valuedIndex < 0 ? undefined : valuedIndex + 1);
  return flags.map((name, index) => (index === valuedIndex && rest ? [name, rest] : [name]));
}
