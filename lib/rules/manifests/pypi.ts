import { blankComments } from '../syntax/comments.js';
import { type Declaration, type Ecosystem, extractVersion } from './ecosystem.js';
import { getVersionField, parseToml, selectEntries, selectStrings } from './tables.js';

const REQUIRES = '(?:install|setup|tests|extras)_requires?';
const PYTHON_TOKEN = /"[^"\n]*":?|'[^'\n]*':?|#.*|[[\]{}()]/;
const SCRIPT_BLOCK = /^# \/\/\/ script\r?\n((?:#(?! \/\/\/).*\r?\n)*)# \/\/\/[ \t\r]*$/m;
const PIPFILE_SETTINGS = ['source', 'requires', 'scripts', 'pipenv'];
const INDEXES = '-i --index-url --extra-index-url -f --find-links -C --config-settings';
const UV = `${INDEXES} -r --requirement --requirements -c --constraint --constraints -p --python --index --default-index --index-strategy --extra --group --prerelease --resolution --exclude-newer --link-mode --cache-dir --config-file -P --upgrade-package --reinstall-package --color`;

export const pypi: Ecosystem = {
  name: 'pypi',
  manifests: [
    {
      files: /requirements[^/]{0,80}\.(?:txt|in)$|requirements\/[^/]+\.(?:txt|in)$/i,
      read: readRequirementsFile,
    },
    { files: /(?:^|\/)pyproject\.toml$/, read: readPyprojectDependencies },
    { files: /(?:^|\/)Pipfile$/, read: readPipfileDependencies },
    { files: /(?:^|\/)setup\.cfg$/, read: readSetupCfgDependencies },
    { files: /(?:^|\/)setup\.py$/, read: readSetupPyDependencies },
    { files: /\.py$|(?:^|\/)[^./]+$/, mark: '# /// script', read: readScriptDependencies },
  ],
  managers: ['uv', 'poetry', 'pdm', 'pipenv', 'rye'],
  installers: [
    {
      program: /^pip[\d.]* /,
      verbs: ['install'],
      manifest: 'requirements.txt',
      declaresNothing: true,
      valued: `${INDEXES} -e --editable -r --requirement -c --constraint -t --target --prefix --root --src --platform --python --python-version --implementation --abi --no-binary --only-binary --upgrade-strategy --progress-bar --root-user-action --report --group --trusted-host --proxy --retries --timeout --cert --cache-dir --log --use-feature --use-deprecated --exists-action`,
      harmless: '--dry-run',
      parseOperand: parsePipOperand,
    },
    {
      program: /^uv /,
      verbs: ['pip install'],
      manifest: 'requirements.txt',
      declaresNothing: true,
      folders: '--directory --project',
      valued: `${UV} -e --editable -t --target --prefix --no-binary --only-binary --python-version --python-platform --override --torch-backend`,
      harmless: '--dry-run',
      parseOperand: parsePipOperand,
    },
    {
      program: /^uv /,
      verbs: ['add'],
      manifest: 'pyproject.toml',
      folders: '--directory --project',
      members: '--package --script',
      valued: `${UV} --optional --rev --tag --branch -m --marker --bounds`,
      parseOperand: parseRequirementName,
    },
    {
      program: /^(?:poetry|pdm|rye) /,
      verbs: ['add'],
      manifest: 'pyproject.toml',
      folders: '-C --directory -P -p --project --pyproject',
      valued:
        '-G --group -E --extras --python --platform --markers --source --features --git --url --path',
      harmless: '--dry-run -g --global',
      parseOperand: (operand) =>
        parseRequirementName(
          operand.replace(/[:^].*/, (rest) => (rest.startsWith(':/') ? rest : '')),
        ),
    },
    {
      program: /^pipenv /,
      verbs: ['install'],
      manifest: 'Pipfile',
      valued:
        '-e --editable -r --requirements -i --index --categories --python --pypi-mirror --extra-pip-args',
      parseOperand: parseRequirementName,
    },
  ],
  identity: normalizePythonName,
  isNamed: null,
  nickname: null,
};

/**
 * Returns Python's normal form of a name, in which case is ignored and `-`, `_` and `.` are the
 * same.
 */
export function normalizePythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/**
 * Returns the distribution that a PEP 508 requirement, a wheel or a pip URL with `#egg=` asks for.
 */
function parseRequirementName(requirement: string): string | undefined {
  const wheel = /(?:^|\/)([A-Za-z\d][\w.]*)-\d[^/\s]*\.whl\b/.exec(requirement);
  const named = /^(?!git@|\S*\.(?:gz|zip|whl)$)([A-Za-z\d][\w.-]*)\s*(?:$|[[(<>=!~;@\\#]|--)/.exec(
    requirement.trim(),
  );
  return (named ?? /[#&]egg=([\w.-]+)/.exec(requirement) ?? wheel)?.[1];
}

/** Ignores pip's own tools, because keeping them up to date adds nothing to the project. */
function parsePipOperand(operand: string): string | undefined {
  const name = parseRequirementName(operand);
  return /^(?:pip|setuptools|wheel)$/.test(name ?? '') ? undefined : name;
}

/**
 * A repository or an archive may hold a distribution of any name, so it yields a computed
 * declaration.
 */
export function parseRequirement(line: string, start: number): Declaration[] {
  const name = parseRequirementName(line);
  if (name) return [{ name, start, version: extractVersion(line, name) }];
  const isSource = /^\s*(?:(?:-e|--editable)[ =]+)?(?:[\w+]+:\/\/|git[+@]|\S+\.(?:gz|zip)\b)/.test(
    line,
  );
  return isSource ? [{ start, clues: line }] : [];
}

function readRequirementsFile(text: string): Declaration[] {
  // A file that pip-compile or uv wrote is a lock file: it also lists what other packages need.
  if (/^#.{0,40}autogenerated by/im.test(text.slice(0, 500))) return [];
  return parseRequirementLines(blankComments('requirements.txt', text));
}

async function readPyprojectDependencies(text: string): Promise<Declaration[]> {
  const toml = await parseToml(text);
  const requirements = [
    'project.dependencies',
    'project.optional-dependencies.*',
    'dependency-groups.*',
    'build-system.requires',
    'tool.uv.dev-dependencies',
    'tool.rye.dev-dependencies',
    'tool.flit.metadata.requires',
    'tool.pdm.dev-dependencies.*',
    'tool.hatch.envs.*.dependencies',
    'tool.hatch.envs.*.extra-dependencies',
    'tool.hatch.metadata.hooks.*.dependencies',
    'tool.hatch.metadata.hooks.*.optional-dependencies.*',
  ].flatMap((path) => selectStrings(toml, `${path}.*`));
  const tables = [
    ...['dependencies', 'dev-dependencies', 'group.*.dependencies'].map(
      (table) => `tool.poetry.${table}`,
    ),
    ...['', 'feature.*.'].flatMap((prefix) =>
      ['', 'pypi-'].map((kind) => `tool.pixi.${prefix}${kind}dependencies`),
    ),
  ];
  const keys = selectEntries(toml, ...tables).filter(([name]) => name !== 'python');
  return [
    ...locateRequirements(text, requirements),
    ...keys.map(([name, spec]) => ({ name, version: getVersionField(spec) })),
  ];
}

/** Every table that is not a setting is a category of packages. */
async function readPipfileDependencies(text: string): Promise<Declaration[]> {
  return Object.entries(await parseToml(text))
    .filter(([table]) => !PIPFILE_SETTINGS.includes(table))
    .flatMap(([, packages]) => selectEntries({ packages }, 'packages'))
    .map(([name, spec]) => ({ name, version: getVersionField(spec) }));
}

/** Reads the script block of PEP 723, which is TOML in a comment. */
async function readScriptDependencies(text: string): Promise<Declaration[]> {
  const toml = await parseToml(SCRIPT_BLOCK.exec(text)?.[1]?.replace(/^# ?/gm, '') ?? '');
  return locateRequirements(text, selectStrings(toml, 'dependencies.*'));
}

function locateRequirements(text: string, requirements: string[]): Declaration[] {
  return requirements.flatMap((requirement) => {
    const quoted = [`"${requirement}"`, `'${requirement}'`, requirement].map((form) =>
      text.lastIndexOf(form),
    );
    return parseRequirement(requirement, quoted.find((offset) => offset >= 0) ?? 0);
  });
}

function readSetupCfgDependencies(text: string): Declaration[] {
  let section = '';
  let key = '';
  const lists = blankComments('setup.cfg', text).replace(/.+/g, (line) => {
    if (line.startsWith('[')) section = line.trim();
    const [label = ''] = /^[^\s=][^=]*=?/.exec(line) ?? [];
    key = label || key;
    const isListed = section === '[options.extras_require]' || /^\w+_requires?\b/.test(key);
    const kept = isListed && !key.startsWith('python_') ? line.slice(label.length) : '';
    return kept.padStart(line.length);
  });
  return parseRequirementLines(lists);
}

/**
 * Reads only the lists that are written out, in the call or in a variable that the call names.
 * Nothing is run.
 */
function readSetupPyDependencies(text: string): Declaration[] {
  const variables = [...text.matchAll(new RegExp(`\\b${REQUIRES} ?= ?(\\w+)`, 'g'))].slice(0, 20);
  const lists = [REQUIRES, ...variables.map(([, name]) => name)].join('|');
  const opening = `\\b(?:${lists})(?:(?:: ?[\\w.[\\], ]{1,60})?\\s*\\+?=\\s*[[{(]|\\.(?:append|extend)\\()`;
  let depth = 0;
  const tokens = text.matchAll(new RegExp(`${opening}|${PYTHON_TOKEN.source}`, 'g'));
  const written = [...tokens].flatMap(({ 0: found, index }) => {
    if (/^\w/.test(found) || (depth > 0 && '[{('.includes(found))) depth++;
    else if (depth > 0 && ']})'.includes(found)) depth--;
    return depth > 0 && /^["'].*["']$/.test(found)
      ? parseRequirement(found.slice(1, -1), index)
      : [];
  });
  return [...written, ...findComputedLists(text)];
}

/**
 * Finds the requirement lists that are more than strings and brackets. Any string in the file may
 * end up in such a list.
 */
function findComputedLists(text: string): Declaration[] {
  const code = blankComments('requirements.txt', text);
  const plain = `(?:"[^"\\n]*"|'[^'\\n]*'|[\\s,:[\\]{}()])*`;
  const lists = code.matchAll(
    new RegExp(`\\b${REQUIRES}(?:["']\\]?\\s*[:=]|\\s*=${plain}(?=(\\w+\\s*=|$)?))`, 'g'),
  );
  const strings = code
    .replace(/^[ \t]*(?:name|(?:packages|py_modules)\w*)\s*=.*/gm, '')
    .match(/"[^"\n]*"|'[^'\n]*'/g);
  const clues = (strings ?? [])
    .filter((quoted) => parseRequirementName(quoted.slice(1, -1)))
    .join('\n');
  return [...lists]
    .filter(({ 0: list, 1: next, index }) => !next && index + list.length < code.length)
    .map(({ index: start }) => ({ start, clues }));
}

function parseRequirementLines(text: string): Declaration[] {
  return [...text.matchAll(/.+/g)].flatMap(({ 0: line, index }) => parseRequirement(line, index));
}
