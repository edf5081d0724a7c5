import { blankComments } from '../syntax/comments.js';
import {
  createOperandParser,
  type Declaration,
  type Ecosystem,
  lowerCaseName,
} from './ecosystem.js';

const REQUIRES = '(?:build_|tool_|test_|python_)?requires';
const parseReference = createOperandParser(/^(\w[\w+.-]*)\//);

export const conan: Ecosystem = {
  name: 'conan',
  manifests: [
    { files: /(?:^|\/)conanfile\.txt$/, read: readSectionDependencies },
    { files: /(?:^|\/)conanfile\.py$/, read: readRecipeDependencies },
  ],
  managers: [],
  installers: [
    {
      program: /^conan /,
      verbs: ['install'],
      manifest: 'conanfile.txt',
      declaresNothing: true,
      packages: '--requires --tool-requires',
      // An operand is the path of a recipe, unless it ends like a package reference.
      parseOperand: createOperandParser(/^(\w[\w+.-]*)\/(?:[\d[]|cci\.|system)/),
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

function readSectionDependencies(text: string): Declaration[] {
  let isListed = false;
  return [...text.matchAll(/\S.*/g)].flatMap(({ 0: line, index: start }) => {
    if (line.startsWith('[')) isListed = new RegExp(`^\\[${REQUIRES}\\]`).test(line);
    const name = isListed && parseReference(line);
    return name ? [{ name, start }] : [];
  });
}

/** Reads the references in `requires = ...` and `self.requires(...)`. The recipe is not run. */
function readRecipeDependencies(text: string): Declaration[] {
  const code = blankComments('conanfile.txt', text);
  const given =
    '\\((?:[^()]|\\([^()]*\\)){0,4000}\\)|\\[(?:"[^"\\n]*"|\'[^\'\\n]*\'|[^\\]"\']){0,4000}\\]|(?:.*\\\\\\r?\\n){0,200}.*';
  const use = new RegExp(
    `(?:^[ \\t]*${REQUIRES} *= *|\\bself\\.${REQUIRES}(?:\\.add)? *(?=\\())(?:${given})`,
    'gm',
  );
  return [...code.matchAll(use)].flatMap(({ 0: statement, index }): Declaration[] => {
    if (/\boverride *= *True/.test(statement)) return [];
    const named = [...statement.matchAll(/["'](\w[\w+.-]*)\//g)].map((match) => ({
      name: match[1] ?? '',
      start: index + match.index,
    }));
    if (named.length > 0 || statement.includes('tested_reference_str')) return named;
    return [{ start: index + statement.search(/\S/), clues: code }];
  });
}
