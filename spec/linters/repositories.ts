// Makes a trial of a real repository. It passes its own lint, so that alone would compare nothing.
import { execFileSync } from 'node:child_process';
import { lstatSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { linted } from '../support/lint.js';
import { LINTERS } from './linters.js';
import type { Trial } from './trees.js';

const SETTINGS = /\.(?:jsonc?|toml|ya?ml|mod|sum|work)$|(?:^|\/)\.\w+ignore$/;
const SUPPRESSION = /(?:es|ox)lint-disable|biome-ignore|\bnoqa\b|\bnolint\b/g;

/** Disarms the suppression comments, and adds a file to each folder that imports all that is banned. */
export async function readRepository(linter: string, root: string): Promise<Trial> {
  const { sources } = LINTERS[linter];
  const files: Trial['files'] = {};
  const listed = execFileSync('git', ['-C', root, 'ls-files', '-z'], { maxBuffer: 2 ** 28 });
  for (const path of String(listed).split('\0')) {
    const isFile = lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile();
    if (!isFile || !(sources.test(path) || SETTINGS.test(path))) continue;
    const text = readFileSync(join(root, path), 'utf8');
    files[path] = sources.test(path) ? text.replace(SUPPRESSION, 'disarmed') : text;
  }
  const { leads } = await linted(files);
  const names = leads
    .flatMap(({ rejected }) => rejected.map(({ option }) => option.replace(/\*+/g, 'a')))
    .filter((name) => /^[\w@./:-]+$/.test(name));
  const paths = Object.keys(files).filter((path) => sources.test(path));
  for (const path of new Map(paths.map((path) => [posix.dirname(path), path])).values()) {
    const probe = posix.join(path, '..', `probe_${posix.basename(path)}`);
    files[probe] = writeProbe(path, files[path], [...new Set(names)]);
  }
  return { name: root, linter, files, said: linter === 'golangci' ? listGoGaps(files) : [] };
}

/** One run of golangci-lint reads one module, as it is built for Linux. */
function listGoGaps(files: Trial['files']): Trial['said'] {
  const modules = Object.keys(files).flatMap((path) => /^.+\/(?=go\.mod$)/.exec(path) ?? []);
  const places = [...modules, '.*_(?:windows|darwin|\\w+bsd)(?:_test)?\\.go'];
  return [[new RegExp(`^only ours (?:${places.join('|')})`), 'other modules and builds']];
}

function writeProbe(path: string, neighbour: string, names: string[]): string {
  const lines = names.map((name) => {
    if (path.endsWith('.go')) return `import _ "${name}"`;
    const [, module, member] = /^(.*\w)\.(\w+)$/.exec(name) ?? [];
    if (/\.pyi?$/.test(path)) return member ? `from ${module} import ${member}` : `import ${name}`;
    if (member) return `import { ${member} } from '${module}';`;
    // A plain word may be a module or a global.
    return /^\w+$/.test(name) ? `import '${name}';\nvoid ${name};` : `import '${name}';`;
  });
  return [...(path.endsWith('.go') ? (/^package \w+/m.exec(neighbour) ?? []) : []), ...lines].join(
    '\n',
  );
}
