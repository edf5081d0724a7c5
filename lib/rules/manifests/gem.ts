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
  return matchDeclarations(CALL, blankComments('Gemfile', text));
}
