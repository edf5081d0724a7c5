import { blankComments } from '../syntax/comments.js';
import type { Declaration, Ecosystem } from './ecosystem.js';
import { maven } from './maven.js';

const PART = '"[^"\\n]{1,200}"|[\\w.]{1,80}';
const MODULE = new RegExp(
  `(?<![\\w.])(s?(?:${PART}))\\s{0,80}%{1,3}\\s{0,80}(s?(?:${PART}))((?:\\s{0,80}%\\s{0,80}s?(?:${PART})){0,2})`,
  'g',
);
const SETTING =
  /\b(?:libraryDependencies|libraryDependencySchemes|dependencyOverrides|excludeDependencies|mimaPreviousArtifacts|\w+)\s*(?:\+\+?|--?|:)=|\b(?:val|def) /g;
const NOT_DECLARING = /Schemes|Overrides|^exclude|^mima|Filter|-=$/;

/** sbt declares Maven packages in a syntax of its own. */
export const sbt: Ecosystem = {
  ...maven,
  manifests: [{ files: /\.sbt$|(?:^|\/)project\/[^/]+\.scala$/, read: readSbtDependencies }],
};

/** Reads `"group" %% "artifact" % version`, where either name may be a `val` of the same file. */
function readSbtDependencies(text: string): Declaration[] {
  const code = blankComments('build.scala', text);
  const constants = new Map(
    Array.from(code.matchAll(/\bval +(\w+)(?: *: *String)? *= *("[^"\n]*")/g), ([, key, value]) => [
      key,
      value,
    ]),
  );
  const resolveName = (part = ''): string | undefined =>
    /^"([\w.-]+)"$/.exec(constants.get(part) ?? part)?.[1];
  const settings = [...code.matchAll(SETTING)];
  return [...code.matchAll(MODULE)].flatMap((module): Declaration[] => {
    const { 0: written, index: start } = module;
    if (NOT_DECLARING.test(settings.findLast(({ index }) => index < start)?.[0] ?? '')) return [];
    const group = resolveName(module[1]);
    const artifact = resolveName(module[2]);
    // With one `%` and no version, this is a scope: `core % "test->test"`.
    const isModule = written.includes('%%') || module[3] !== '' || module[1]?.endsWith('"');
    if (!isModule) return [];
    return [group && artifact ? { name: `${group}:${artifact}`, start } : { start, clues: code }];
  });
}
