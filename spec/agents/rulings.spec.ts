import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findRulingCommand } from '../../lib/agents/shell/rulings.js';
import { type Command, GLOBAL_OPTIONS } from '../../lib/cli/command.js';
import { COMMANDS } from '../../lib/cli/commands.js';
import { parseArguments } from '../../lib/cli/parse.js';
import { SYNTAX } from '../../lib/cli/syntax.js';
import { isUserError } from '../../lib/domain/errors.js';
import { parseCommandLine } from '../../lib/system/command-line.js';

const VALUES = ['x', '1', '-1', '-', '--', 'true', 'false', '"true"', 'help', 'accept', 'list'];
const LOOKALIKES = ['--help', '-h', '--dry-run', '--accept', '--json', '-C', '--_'];

/** What the real parser makes of a line. */
function outcomeOf(args: string[]): 'rules' | 'harmless' | 'refused' {
  const { command, rest } = parseCommandLine(args, COMMANDS);
  if (!command || (rest.join(' ') === 'help' && !command.positionals)) return 'harmless';
  try {
    const parsed = parseArguments(command, rest);
    const { ruling, options } = command;
    const known = ['_', '$0', ...Object.keys({ ...options, ...GLOBAL_OPTIONS })];
    if (parsed.help)
      return Object.keys(parsed).every((one) => known.includes(one)) ? 'harmless' : 'refused';
    if (parsed['dry-run'] || ruling === 'never') return 'harmless';
    if (typeof ruling === 'string') return 'rules';
    return ('with' in ruling ? parsed[ruling.with] : !parsed[ruling.unless]) ? 'rules' : 'harmless';
  } catch (error) {
    if (isUserError(error)) return 'refused';
    throw error;
  }
}

/** Lines that give what `command` needs to rule, and a few flags in any spelling and any place. */
function linesOf({
  name,
  ruling,
  positionals = {},
  options = {},
}: Command): fc.Arbitrary<string[]> {
  const flags = Object.entries({ ...options, ...GLOBAL_OPTIONS });
  const spellings = (all: typeof flags) => all.flatMap(([one, { alias }]) => [one, alias ?? one]);
  const switches = spellings(flags.filter(([, { type }]) => type === 'boolean'));
  const flag = fc.oneof(fc.constantFrom(...spellings(flags)), fc.constantFrom(...switches));
  const letter = fc.constantFrom(...spellings(flags).filter((one) => one.length === 1));
  const value = fc.constantFrom(...VALUES, ...LOOKALIKES);
  const head = fc.oneof(
    { weight: 4, arbitrary: flag.map((one) => `--${one}`) },
    flag.map((one) => `--no-${one}`),
    fc.array(letter, { minLength: 1, maxLength: 3 }).map((some) => `-${some.join('')}`),
  );
  const piece = fc.oneof(
    { weight: 3, arbitrary: fc.tuple(head) },
    { weight: 3, arbitrary: fc.tuple(head, value) },
    fc.tuple(head, fc.constantFrom('=', '=', '', '\n'), value).map((parts) => [parts.join('')]),
    fc.tuple(head, fc.constantFrom('=', '5', '/a')).map((parts) => [parts.join('')]),
    fc.tuple(value),
  );
  const trigger = typeof ruling === 'object' && 'with' in ruling ? ruling.with : '';
  const required = [
    ...(trigger in options ? [[`--${trigger}`]] : []),
    ...Object.values(positionals).flatMap((one) => (one.required ? [['x']] : [])),
    ...flags.flatMap(([one, { required }]) => (required ? [[`--${one}`, 'x']] : [])),
  ];
  const after = fc
    .array(piece, { maxLength: 4 })
    .chain((some) =>
      fc.shuffledSubarray([...required, ...some], { minLength: required.length + some.length }),
    );
  const before = fc.oneof({ weight: 3, arbitrary: fc.constant([]) }, piece);
  return fc
    .tuple(before, after)
    .map(([first, rest]) => [...first, ...name.split(' '), ...rest.flat()]);
}

for (const command of COMMANDS.filter(({ ruling }) => ruling !== 'never')) {
  test(`the guard reads \`${command.name}\` as the parser does`, () => {
    const seen = { rules: 0, harmless: 0, refused: 0 };
    const property = fc.property(linesOf(command), (args) => {
      const outcome = outcomeOf(args);
      seen[outcome]++;
      const kind = findRulingCommand(args, SYNTAX)?.overreach.kind;
      const rules = kind === 'ruling' || kind === 'first-fetch';
      if (outcome !== 'refused') assert.is(rules, outcome === 'rules');
    });
    fc.assert(property, { seed: 13, numRuns: 400 });
    assert.ok(seen.rules >= 20 && seen.harmless >= 20, JSON.stringify(seen));
  });
}

test('every command that help lists under Rule is a ruling', () => {
  const lax = COMMANDS.filter(({ group, ruling }) => group === 'Rule' && ruling === 'never');
  assert.equal(lax, []);
});

test.run();
