import { isUnder } from '../paths.js';
import {
  createOperandParser,
  type Ecosystem,
  matchesName,
  type NamedDeclaration,
} from './ecosystem.js';

export const goModules: Ecosystem = {
  name: 'go',
  manifests: [{ files: /(?:^|\/)go\.mod$/, read: readGoModDependencies }],
  managers: ['go'],
  installers: [
    {
      program: /^go /,
      verbs: ['get'],
      manifest: 'go.mod',
      folders: '-C',
      // `@none` removes a module.
      parseOperand: createOperandParser(
        /^([\w-]+\.[\w.-]+(?:\/\w[\w.~-]*)*)(?:\/\.\.\.)?(?:$|@(?!none$))/,
      ),
    },
  ],
  identity: (name) => stripMajorVersion(name).toLowerCase(),
  // A value that names a major version matches only that version.
  isNamed: (value, name, exact) =>
    [name, exact ? name : stripMajorVersion(name)].some((spelling) =>
      matchesName(spelling.toLowerCase(), value.toLowerCase(), exact),
    ),
  nickname: getRepositoryName,
};

/** Each major version of a Go module has its own path: `/v2`, or `.v2` at gopkg.in. */
export function stripMajorVersion(name: string): string {
  return name.replace(name.startsWith('gopkg.in/') ? /\.v\d+(?=\/|$)/ : /\/v\d+(?=\/|$)/, '');
}

/** People call github.com/sirupsen/logrus "logrus", and go.uber.org/zap "zap". */
export function getRepositoryName(module: string): string {
  const [host = '', owner = '', name = ''] = module.toLowerCase().split('/');
  if (!host.includes('.')) return '';
  return /^(?:github|gitlab|bitbucket)\./.test(host) ? name : owner;
}

/**
 * `// indirect` marks a module that `go mod tidy` added because another module or a tool needs it.
 */
function readGoModDependencies(text: string): NamedDeclaration[] {
  const lines = parseGoModLines(text);
  const linesWithVerb = (wanted: string): GoModLine[] =>
    lines.filter(({ verb }) => verb === wanted);
  const modules = [...linesWithVerb('module'), ...linesWithVerb('require')].sort(
    (a, b) => b.name.length - a.name.length,
  );
  const tools = linesWithVerb('tool').flatMap((tool) => {
    const module = modules.find(({ name }) => isUnder(tool.name, name));
    return module?.verb === 'module'
      ? []
      : [{ ...tool, name: module?.name ?? tool.name, version: module?.version }];
  });
  return [...linesWithVerb('require'), ...linesWithVerb('replace'), ...tools];
}

interface GoModLine extends NamedDeclaration {
  verb: string;
}

/**
 * Returns each line with the verb of its block. A `replace` line is named after the replacement
 * module.
 */
function parseGoModLines(text: string): GoModLine[] {
  let block = '';
  return [...text.matchAll(/.+/g)].flatMap(({ 0: line, index: start }): GoModLine[] => {
    const words: string[] = line.replace(/\/\/.*/, '').match(/[^\s"()]+|[()]/g) ?? [];
    const [verb = '', ...rest] = block ? [block, ...words] : words;
    if (words.includes('(')) block = verb;
    if (words.includes(')')) block = '';
    const given = rest.filter((word) => word !== '(' && word !== ')');
    const [name = '', version] = given.slice(given.indexOf('=>') + 1);
    // Replacing a module with another version of itself only pins the version.
    const indirect = /\/\/\s*indirect/.test(line) || (verb === 'replace' && name === given[0]);
    return /^\w/.test(name)
      ? [{ verb, name, start, version, role: indirect ? 'indirect' : undefined }]
      : [];
  });
}
