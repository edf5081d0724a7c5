import { blankComments } from '../syntax/comments.js';
import {
  createOperandParser,
  type Declaration,
  type Ecosystem,
  lowerCaseName,
} from './ecosystem.js';

const TUPLE = /\{\s*:(?!ok\b|error\b)(\w+)\s*,\s*([^{}]{0,400})/g;
const REQUIREMENT =
  /^(?:"\s*(?:[~<>=!]|\d+\.\d|#)|\[?\s*(?:\w+:[^:]*?,\s*)*(?:git|github|path|in_umbrella|hex):)/;

export const mix: Ecosystem = {
  name: 'hex',
  manifests: [
    { files: /(?:^|\/)mix\.exs$/, read: readMixDependencies },
    { files: /\.exs$/, mark: 'Mix.install', read: readScriptDependencies },
  ],
  managers: ['mix'],
  installers: [
    {
      program: /^mix /,
      verbs: ['igniter.install', 'igniter.add'],
      manifest: 'mix.exs',
      valued: '--only',
      harmless: '--dry-run',
      parseOperand: createOperandParser(/^(\w+)(?:$|@)/),
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

/**
 * A tuple is a dependency if a version or a source follows its name, or if it is in a `deps` list.
 */
function readMixDependencies(text: string): Declaration[] {
  const code = blankComments('mix.exs', text);
  const lists = [
    ...code.matchAll(/^( *)defp? \w*deps\b.*\bdo\b[^:][\s\S]*?(?:^\1end\b|(?![\s\S]))/gm),
  ];
  const isListed = (offset: number): boolean =>
    code.charAt(code.slice(0, offset).trimEnd().length - 1).match(/[[,]/) !== null &&
    lists.some(({ 0: list, index }) => offset > index && offset < index + list.length);
  const tuples = [...code.matchAll(TUPLE)].flatMap(
    ({ 1: key = '', 2: rest = '', index: start }): Declaration[] => {
      const name = /\bhex:\s*[:"](\w+)/.exec(rest)?.[1] ?? key;
      if (REQUIREMENT.test(rest)) return [{ name, start }];
      return isListed(start) ? [{ name, start }] : [];
    },
  );
  // A helper may build the tuple, as in `sibling(:plug)` or `{name, "~> 1.0"}`.
  const helpers = lists.flatMap(({ 0: list, index }) =>
    Array.from(list.matchAll(/^ *(?!def)[a-z_]\w*\(.*|\{\s*[a-z_]\w*,.*/gm), (call) => ({
      start: index + call.index,
      clues: list,
    })),
  );
  return [...tuples, ...helpers];
}

/** In a script, an atom alone is a dependency too. */
function readScriptDependencies(text: string): Declaration[] {
  const code = blankComments('mix.exs', text);
  const call = /Mix\.install\(?\s*\[((?:\{[^{}]*\}|[^{}\]])*)/.exec(code);
  if (!call) return [{ start: Math.max(code.indexOf('Mix.install'), 0), clues: code }];
  return Array.from(call[0].matchAll(/\{\s*:(\w+)[^{}]*\}|:(\w+)/g), (item) => ({
    name: /\bhex:\s*[:"](\w+)/.exec(item[0])?.[1] ?? item[1] ?? item[2] ?? '',
    start: call.index + item.index,
  }));
}
