import { decodeEscapes, type ShellCommand } from './script.js';

/** Returns what a command prints, if that can be told from its arguments or its here-document. */
export function predictOutput({
  words,
  stdin,
}: Pick<ShellCommand, 'words' | 'stdin'>): string | undefined {
  const [program, ...args] = words;
  if (program === 'tee' || (program === 'cat' && args.every((word) => word === '-'))) return stdin;
  if (program === 'echo') return simulateEcho(args);
  return program === 'printf' ? simulatePrintf(args) : undefined;
}

function simulateEcho(args: string[]): string {
  const [flags = ''] = args.slice(0, 1).filter((word) => /^-[neE]+$/.test(word));
  const text = args.slice(flags ? 1 : 0).join(' ');
  return (flags.includes('e') ? decodeEscapes(text) : text) + (flags.includes('n') ? '' : '\n');
}

/** Only `%s` is filled in. The format repeats while values remain. */
function simulatePrintf([format = '', ...values]: string[]): string {
  const [head = '', ...tails] = decodeEscapes(format).split('%s');
  const rounds =
    tails.length > 0 && format.length < 1000 ? Math.ceil(values.length / tails.length) : 1;
  const formatRound = (_: unknown, count: number): string =>
    head + tails.map((tail, index) => (values[count * tails.length + index] ?? '') + tail).join('');
  return Array.from({ length: Math.max(rounds, 1) }, formatRound).join('');
}
