// Linters' ways to name files, as globs from the repository root.
import { globFor } from '../../rules/glob.js';
import { joinPath } from '../../rules/paths.js';
import { spellingsOfRegex } from './regex.js';

/** A run of any characters may hold slashes. */
const RUNS: Record<string, string> = {
  '/*/': '/**/',
  '/*': '/**/*',
  '*/': '*/**/',
  '*': '{*,*/**/*}',
};
const ENDS_AS_FILE = /\.(?:\w+|[\w{},[\]]*[}\]]\w*)$/;

/** `glob`, which starts at `folder`. */
export function globIn(folder: string, glob = '**'): string {
  const plain = glob
    .replace(/([?@+*])\(([^()]*)\)/g, (_, kind: string, choices: string) => {
      const all = [...('?*'.includes(kind) ? [''] : []), ...choices.split('|')];
      return all.length > 1 ? `{${all.join(',')}}` : choices;
    })
    .replace(/\{([^{},]*)\}/g, '$1')
    .replace(/\/$/, '/**');
  return joinPath(globFor(folder), plain) || '**';
}

/** A pattern with no slash is for a name at any depth. */
export function globByName(folder: string, glob: string): string {
  return globIn(folder, glob.replace(/\/$/, '').includes('/') ? glob : `**/${glob}`);
}

/** A linter that is told to pass over a folder passes over what is in it. */
export function withContents(glob: string): string[] {
  const isWhole = /^(?:\*\*\/)?[^*?{[]*$|\*\*(?:\/\*)?$/.test(glob) || ENDS_AS_FILE.test(glob);
  return isWhole ? [glob] : [glob, `${glob}/**`];
}

/**
 * The paths under `folder` in which `regex` finds a match, or null if globs cannot say. `dot` is
 * what an unescaped dot was written for, other than before an extension.
 */
export function globsOfRegex(folder: string, regex: string, dot: '.' | '/'): string[] | null {
  const slashed = regex.replace(/\[(?:\/\\\\|\\\\\\?\/)\]/g, '/').replaceAll('[^/]', '.');
  const marked = slashed.replace(/(?<!\\)\.(?=(?:go|java)\b)/g, '\\.');
  const spellings = spellingsOfRegex(marked, dot);
  return (
    spellings?.flatMap((spelling) => {
      const [, head, body = '', tail] = /^(\*?)(.*?)(\*?)$/s.exec(spelling) ?? [];
      if (/^\/?$/.test(body)) return [globIn(folder)];
      const middle = body.replace(/\/?\*\/?/g, (run) => RUNS[run] ?? run);
      const start = head ? `**/*${middle}`.replace('**/*/', '**/') : middle;
      const isFile = !tail || /\.(?:go|java)$/.test(body);
      const ends = isFile ? [''] : body.endsWith('/') ? ['**'] : ['*', '*/**'];
      return ends.map((end) => globIn(folder, (start + end).replaceAll('**/**', '**')));
    }) ?? null
  );
}

/** A glob for every kind of file, narrowed to those with one of `extensions`. */
export function withExtensions(glob: string, extensions: string[]): string {
  const ending = extensions.length > 1 ? `{${extensions.join(',')}}` : extensions[0];
  return glob.replace(/\*\*$/, '**/*').replace(/(?<=^|\/)\*(?:\.\*)?$/, `*.${ending}`);
}

/** The folder that holds all that the globs match. The root is ''. */
export function commonFolder(globs: string[]): string {
  const folders = globs.map((glob) =>
    glob
      .replace(/[*?{[].*/s, '')
      .split('/')
      .slice(0, -1),
  );
  const [first = []] = folders;
  const depth = first.findIndex((part, index) => folders.some((one) => one[index] !== part));
  return (depth < 0 ? first : first.slice(0, depth)).join('/');
}
