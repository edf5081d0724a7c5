import type { Content } from '../../domain/decision.js';
import { RULE_VALUE_TYPES, type Rule } from '../../domain/rule.js';
import { findManifestFormat } from '../manifests.js';
import {
  isCommandRule,
  isCoveredByRule,
  listIncludedGlobs,
  listRulePlaces,
  listValueGlobs,
} from '../scope.js';
import { expandBraces, findSamplePath, type PathSearch } from './sample-path.js';

/** A file of each language and each kind of manifest, the cheapest to read first. */
export const SAMPLE_FILES =
  `package.json x.ts x.py x.go x.rs x.java x.js x.tsx x.vue x.cs x.kt x.php x.rb
  x.swift x.ipynb requirements.txt requirements.in pyproject.toml Pipfile setup.cfg setup.py go.mod Cargo.toml
  pom.xml x.gradle x.gradle.kts x.versions.toml Gemfile x.csproj packages.config paket.dependencies
  paket.references dotnet-tools.json composer.json Package.swift project.pbxproj Podfile x.podspec.json
  pubspec.yaml pnpm-workspace.yaml deno.json deno.jsonc mix.exs x.sbt project/x.scala environment.yml
  pixi.toml vcpkg.json conanfile.txt conanfile.py`.split(/\s+/);

/**
 * A glob for each sample file. A name with no wildcard would also match what is under it, so the
 * last character is written as a choice, such as `{n,n}`.
 */
const SAMPLE_GLOBS = SAMPLE_FILES.map(
  (name) => `**/${name.replace(/(?<=^|\/)x\./, '?*.').replace(/.$/, '{$&,$&}')}`,
);

type Scoped = Pick<Content, 'paths'>;

/** Returns true if no path at all satisfies the rule's globs. */
export function coversNothing(rule: Rule, decision: Scoped): boolean {
  return searchCoveredPath(rule, decision, '**').isNone;
}

/**
 * Yields paths that `rule` covers: one for each kind of file that can be there, and one for each
 * glob.
 */
export async function* generateSamplePlaces(rule: Rule, decision: Scoped): AsyncGenerator<string> {
  if (isCommandRule(rule) && (await isCoveredByRule(rule, decision, '.'))) yield '.';
  const seen = new Set<string>();
  for (const path of generateCandidates(rule, decision)) {
    if (path === null || seen.has(path) || !(await isCoveredByRule(rule, decision, path))) continue;
    seen.add(path);
    yield path;
  }
}

/** A search costs milliseconds and an import may prove thousands of rules, so guesses come first. */
function* generateCandidates(rule: Rule, decision: Scoped): Generator<string | null> {
  const file = rule.kind === 'FORBID_DEPENDENCY' ? 'package.json' : 'x.ts';
  const places = listRulePlaces(rule, decision).flatMap(expandBraces);
  yield* (places.length > 0 ? places : ['**']).map((glob) => guessPath(glob, file));
  const own = listIncludedGlobs(rule, decision).flatMap(expandBraces);
  const isAnyFile = RULE_VALUE_TYPES[rule.kind] === 'glob';
  for (const like of [...(isAnyFile ? [] : SAMPLE_GLOBS), ...own, '**'])
    yield searchCoveredPath(rule, decision, like).path;
}

function guessPath(glob: string, file: string): string {
  const isFolder = /^[^*?]*$/.test(glob) && !/\.\w+$/.test(glob) && !findManifestFormat(glob);
  return (isFolder ? `${glob.replace(/\/$/, '')}/**` : glob)
    .replace(/(?<=^|\/)\*+$/, file)
    .replace(/\*\*\/|\\/g, '')
    .replace(/[*?]+/g, 'x');
}

function searchCoveredPath(rule: Rule, decision: Scoped, like: string): PathSearch {
  const takes = RULE_VALUE_TYPES[rule.kind];
  const wanted = [listIncludedGlobs(rule, decision), listValueGlobs(rule), [like]];
  return findSamplePath(
    wanted.filter((globs) => globs.length > 0),
    [
      ...(rule.exclude_paths ?? []),
      ...(takes === 'glob' ? (rule.except ?? []) : []),
      // A change to such a file is its own companion.
      ...(takes === 'companion' ? [rule.value] : []),
    ],
  );
}
