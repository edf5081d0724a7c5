// Builds the changes that should break each directive. The engine then checks whether they do.

import { posix } from 'node:path';
import type { RE2JS } from 're2js';
import type { FileChange } from '../../domain/change.js';
import type { Rule } from '../../domain/rule.js';
import { detectDialect, type Grammar } from '../code/dialects.js';
import { METAVARIABLE } from '../code/literals.js';
import { SURROUNDINGS } from '../code/surroundings.js';
import { toNewFileChange, type Witnesses } from '../directives/directive.js';
import { isProse } from '../documents.js';
import { badRuleError } from '../grammar/directive.js';
import { detectLanguage, parseModuleName } from '../languages.js';
import { parseLayers } from '../layers.js';
import { findLowestVersion } from '../manifests/version-range.js';
import { findManifestFormat } from '../manifests.js';
import { isManifestOnlyRule } from '../scope.js';
import { findSampleText } from './sample-text.js';

/** How each kind of file would name a module or a package. NAME has the value's own separators. */
const IMPORTS: [files: RegExp, form: string][] = [
  [/\.(?:vue|svelte|astro)$/i, '<script>\nimport "NAME";\n</script>'],
  [/\.[cm]?[jt]sx?$/i, 'import "NAME";'],
  [/\.(?:py[iw]?|kts?|swift)$/i, 'import DOTTED'],
  [/\.go$/, 'package main\n\nimport _ "NAME"'],
  [/\.rs$/, 'use COLONED;'],
  [/\.java$/, 'import DOTTED.Any;'],
  [/\.(?:csx?|razor|cshtml)$/, '@using DOTTED;'],
  [/\.(?:php|phtml)$/, '<?php\nuse BACKSLASHED;'],
  [/\.(?:rb|rake|ru)$/, 'require "NAME"\nrequire "SLASHED"\nCOLONED'],
  [/\.ipynb$/i, '{"cells": [{"cell_type": "code", "source": ["import DOTTED"]}]}'],
];

const DECLARATIONS: [files: RegExp, form: string][] = [
  [/\.json$/, '{"dependencies": {"NAME": "=VERSION"}, "require": {"NAME": "VERSION"}}'],
  [/(?:vcpkg)\.json$/, '{"dependencies": ["NAME"]}'],
  [/\.(?:txt|in)$/, 'NAME'],
  [/\.(?:txt|in)$/, 'NAME==VERSION'],
  [/\.toml$/, '[dependencies]\n"NAME" = "=VERSION"\n[project]\ndependencies = ["NAME==VERSION"]'],
  [/\.ya?ml$/, 'dependencies:\n  NAME: any'],
  [/\.ya?ml$/, 'dependencies:\n  - NAME'],
  [/go\.mod$/, 'require NAME vVERSION'],
  [/\.gradle(?:\.kts)?$/, 'implementation("GROUP:ARTIFACT:VERSION")'],
  [
    /pom\.xml$/,
    '<project><dependencies><dependency><groupId>GROUP</groupId><artifactId>ARTIFACT</artifactId><version>VERSION</version></dependency></dependencies></project>',
  ],
  [/(?:Gem|Pod)file$/, 'gem "NAME", "VERSION"\npod "NAME"'],
  [
    /proj$|\.props$/,
    '<Project><ItemGroup><PackageReference Include="NAME" Version="VERSION" /></ItemGroup></Project>',
  ],
];

export function buildImportWitnesses(rule: Rule, path: string): Witnesses {
  const language = detectLanguage(path);
  if (!language) return null;
  // An import may leave out a file's ending or folder, and call a package by another name.
  const { module } = parseModuleName(rule.value);
  const inPackage = module.replace(/^(?:.*\/)?src\//, `${language.ownRoot ?? 'src'}/`);
  const packaged =
    rule.value === '*' ? ['zq.org/zq'] : language.listModules(rule.value.toLowerCase());
  const values = new Set([rule.value, module, inPackage, ...packaged]);
  return [...values].flatMap((value) => buildFilesNamingValue({ ...rule, value }, path, IMPORTS));
}

/** Builds files that import a top layer, by its name and by a relative path. */
export function buildLayerWitnesses(rule: Rule, path: string): Witnesses {
  if (!detectLanguage(path)) return null;
  return parseLayers(rule.value)
    .filter(({ rank }) => rank === 0)
    .flatMap(({ name }) => [
      ...(buildImportWitnesses({ ...rule, value: name }, path) ?? []),
      toNewFileChange(path, `import "./${posix.relative(`/${posix.dirname(path)}`, `/${name}`)}";`),
    ]);
}

export function buildDependencyWitnesses(rule: Rule, path: string): Witnesses {
  const version = findLowestVersion(rule.versions ?? '1') ?? '';
  const forms = DECLARATIONS.map(([files, form]): [RegExp, string] => [
    files,
    form.replaceAll('VERSION', version),
  ]);
  const declared = findManifestFormat(path) ? buildFilesNamingValue(rule, path, forms) : null;
  const imported = isManifestOnlyRule(rule) ? null : buildImportWitnesses(rule, path);
  return declared || imported ? [...(declared ?? []), ...(imported ?? [])] : null;
}

/**
 * Builds files that name the rule's value, and files that name something under it, in case only the
 * value itself is excepted.
 */
function buildFilesNamingValue(
  { value }: Rule,
  path: string,
  forms: [RegExp, string][],
): FileChange[] {
  const name = value.replace(/^\.\//, '').replace(/\/$/, '').replace(/\*+$/, 'zq');
  return [name, `${name}/zq`].flatMap((target) =>
    forms.flatMap(([files, form]) =>
      files.test(path) ? toNewFileChange(path, fillNameForm(form, target)) : [],
    ),
  );
}

export function fillNameForm(form: string, target: string): string {
  const parts = target.split(/[./\\]|::/);
  const spellings: Record<string, string> = {
    NAME: target.replaceAll('\\', '\\\\'),
    DOTTED: parts.join('.').replaceAll('-', '_'),
    COLONED: parts.join('::').replaceAll('-', '_'),
    SLASHED: parts.join('/'),
    BACKSLASHED: parts.join('\\'),
    GROUP: target.includes(':') ? target.replace(/:.*/, '') : 'zq',
    ARTIFACT: target.replace(/.*:/, ''),
  };
  return form.replace(/[A-Z]{4,}/g, (key) => spellings[key] ?? key);
}

export function buildLiteralWitnesses(rule: Rule, path: string, text = rule.value): Witnesses {
  return rule.in === 'code' && isProse(path) ? null : [{ path, before: null, after: text }];
}

export function buildPatternWitnesses(rule: Rule, path: string, regex: RE2JS): Witnesses {
  const text = findSampleText(regex);
  if (text !== null) return buildLiteralWitnesses(rule, path, text ?? '');
  throw badRuleError(
    'no text matches it',
    '^ and $ are the ends of a line. Write \\$ or \\^ for the character, or use FORBID_LITERAL.',
  );
}

export function buildCodeWitnesses(rule: Rule, path: string): Witnesses {
  const grammar = findRuleGrammar(rule, path);
  if (!grammar) return null;
  const texts = FILLERS.flatMap((filler) => buildCodeTexts(rule, grammar, filler));
  return [...new Set(texts)].map((text) => toNewFileChange(path, text));
}

/** Returns the grammar with which a code rule reads the file, if it reads it. */
export function findRuleGrammar({ language }: Rule, path: string): Grammar | undefined {
  const dialect = detectDialect(path);
  return !language || dialect?.languages.includes(language) ? dialect?.grammar : undefined;
}

/**
 * Builds texts that hold the pattern, with its metavariables filled in, in each position where such
 * code can appear.
 */
export function buildCodeTexts(
  { value, inside }: Rule,
  grammar: Grammar,
  filler: Filler,
): string[] {
  const { usual, rare } = SURROUNDINGS[grammar];
  const own = fillMetavariables(value, filler);
  const outer: Filler = [filler[0], filler[1] && 'x'];
  const placeIn = (pattern: string): string[] =>
    [...pattern.matchAll(METAVARIABLE)]
      .reverse()
      .flatMap(({ 0: name, index }) =>
        [own, `${own};`].map((code) =>
          [
            fillMetavariables(pattern.slice(0, index), outer),
            code,
            fillMetavariables(pattern.slice(index + name.length), outer),
          ].join(''),
        ),
      );
  return (inside === undefined ? [own] : placeIn(inside)).flatMap((code) =>
    [...usual, ...rare].map(([around]) => around.split('…').join(code)),
  );
}

/** The text for a single metavariable, and the text for a `$$$` metavariable. */
type Filler = [single: string, many: string];

export const FILLERS: Filler[] = [
  ['x', ''],
  ['x', 'x'],
  ['"x"', 'x'],
];

/** An empty `$$$` takes its comma with it. */
function fillMetavariables(pattern: string, [single, many]: Filler): string {
  const code = many ? pattern : pattern.replace(/\$\$\$\w*\s*,\s*|,\s*\$\$\$\w*(?=\s*[)\]}])/g, '');
  return code.replace(METAVARIABLE, (name) => (name.startsWith('$$$') ? many : single));
}
