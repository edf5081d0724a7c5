// Converts the ways in which linters name files to globs from the repository root.
import { escapeAsGlob } from '../../rules/glob.js';
import { joinPath } from '../../rules/paths.js';
import { expandRegex } from './regex.js';

/**
 * The glob for each form of regex wildcard. Unlike a glob's `*`, such a wildcard also matches
 * slashes.
 */
const WILDCARD_GLOBS: Record<string, string> = {
  '/*/': '/**/',
  '/*': '/**/*',
  '*/': '*/**/',
  '*': '{*,*/**/*}',
};
const ENDS_AS_FILE = /\.(?:\w+|[\w{},[\]]*[}\]]\w*)$/;

/** Converts `glob`, which is relative to `folder`, to a glob from the root. */
export function toRootGlob(folder: string, glob = '**'): string {
  const plain = glob
    .replace(/([?@+*])\(([^()]*)\)/g, (_, kind: string, choices: string) => {
      const all = [...('?*'.includes(kind) ? [''] : []), ...choices.split('|')];
      return all.length > 1 ? `{${all.join(',')}}` : choices;
    })
    .replace(/\{([^{},]*)\}/g, '$1')
    .replace(/\/$/, '/**');
  return joinPath(escapeAsGlob(folder), plain) || '**';
}

/** Like `toRootGlob`, but a pattern with no slash matches a name at any depth. */
export function toRootGlobAtAnyDepth(folder: string, glob: string): string {
  return toRootGlob(folder, glob.replace(/\/$/, '').includes('/') ? glob : `**/${glob}`);
}

/**
 * Adds a glob for a folder's contents, because a linter that ignores a folder ignores everything in
 * it.
 */
export function addContentsGlob(glob: string): string[] {
  const isWhole = /^(?:\*\*\/)?[^*?{[]*$|\*\*(?:\/\*)?$/.test(glob) || ENDS_AS_FILE.test(glob);
  return isWhole ? [glob] : [glob, `${glob}/**`];
}

/**
 * Returns globs for the paths under `folder` in which `regex` finds a match, or null if globs
 * cannot express them. `dot` is the character that an unescaped dot stands for, except before an
 * extension.
 */
export function regexToGlobs(folder: string, regex: string, dot: '.' | '/'): string[] | null {
  const slashed = regex.replace(/\[(?:\/\\\\|\\\\\\?\/)\]/g, '/').replaceAll('[^/]', '.');
  const marked = slashed.replace(/(?<!\\)\.(?=(?:go|java)\b)/g, '\\.');
  const spellings = expandRegex(marked, dot);
  return (
    spellings?.flatMap((spelling) => {
      const [, head, body = '', tail] = /^(\*?)(.*?)(\*?)$/s.exec(spelling) ?? [];
      if (/^\/?$/.test(body)) return [toRootGlob(folder)];
      const middle = body.replace(/\/?\*\/?/g, (run) => WILDCARD_GLOBS[run] ?? run);
      const start = head ? `**/*${middle}`.replace('**/*/', '**/') : middle;
      const isFile = !tail || /\.(?:go|java)$/.test(body);
      let ends = [''];
      if (!isFile) ends = body.endsWith('/') ? ['**'] : ['*', '*/**'];
      return ends.map((end) => toRootGlob(folder, (start + end).replaceAll('**/**', '**')));
    }) ?? null
  );
}

/** Narrows a glob that matches every kind of file to the files with one of `extensions`. */
export function limitToExtensions(glob: string, extensions: string[]): string {
  const ending = extensions.length > 1 ? `{${extensions.join(',')}}` : extensions[0];
  return glob.replace(/\*\*$/, '**/*').replace(/(?<=^|\/)\*(?:\.\*)?$/, `*.${ending}`);
}

/** Returns the folder that holds everything that the globs match. The root is ''. */
export function findCommonFolder(globs: string[]): string {
  const folders = globs.map((glob) =>
    glob
      .replace(/[*?{[].*/s, '')
      .split('/')
      .slice(0, -1),
  );
  const [first = []] = folders;
  const depth = first.findIndex((part, index) => folders.some((folder) => folder[index] !== part));
  return (depth < 0 ? first : first.slice(0, depth)).join('/');
}
