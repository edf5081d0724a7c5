import { blankComments } from '../syntax/comments.js';
import {
  createOperandParser,
  type Declaration,
  type Ecosystem,
  lowerCaseName,
  matchDeclarations,
} from './ecosystem.js';

const CALL =
  /(?:(?<![\w.:"'`$@-])gem|\badd_(?:runtime_|development_)?dependency)(?:[ \t]*\(\s*|[ \t]+|(?=["']))(?:(?:["']|%q.)([\w.-]+)(?![\w.#-])|(?="|[\w@*]+[ \t]*(?:[,.[)}]|$)))/gm;

/** Captures the strings that follow a gem's name, as in `gem "rails", ">= 7", "< 8"`. */
const REQUIREMENTS = /^[^,\n]*((?:,\s*\[?["'][^"'\n]*["'](?:\.freeze)?(?!:|\s*=>))+)/;

export const gem: Ecosystem = {
  name: 'gem',
  manifests: [
    {
      files: /(?:^|\/)(?:Gemfile|gems\.rb|Appraisals)$|\.gem(?:spec|file)$/,
      read: readGemDependencies,
    },
    { files: /\.rb$/, mark: 'bundler/inline', read: readGemDependencies },
  ],
  managers: ['bundle'],
  installers: [
    {
      program: /^bundler? /,
      verbs: ['add'],
      manifest: 'Gemfile',
      folders: '--gemfile',
      valued:
        '-v --version -g --group -s --source -r --require --path --git --github --branch --ref --glob',
      parseOperand: createOperandParser(/^(\w[\w.-]*)$/),
    },
    {
      program: /^gem /,
      verbs: ['install', 'i'],
      manifest: 'Gemfile',
      declaresNothing: true,
      valued:
        '-v --version --platform -i --install-dir -n --bindir -s --source -P --trust-policy --without',
      harmless: '--explain -g --file',
      parseOperand: createOperandParser(/^(?!bundler\b|.*\.gem$)(\w[\w.-]*)(?:$|:)/),
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

function readGemDependencies(text: string): Declaration[] {
  const code = blankComments('Gemfile', text);
  return matchDeclarations(CALL, code).map((declaration) => {
    const { start = 0 } = declaration;
    const requirements = REQUIREMENTS.exec(code.slice(start, start + 300))?.[1];
    return { ...declaration, version: requirements?.replace(/["'[]|\.freeze/g, '') };
  });
}
