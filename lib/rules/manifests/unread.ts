import type { ComputedDeclaration } from './ecosystem.js';

// Manifests that have no reader here. Any line of such a file may declare a package.
const NAMES = `
  bower.json package.json5 package.yaml elm.json rebar.config gleam.toml deps.edn bb.edn project.clj
  shadow-cljs.edn build.sc build.mill ivy.xml stack.yaml DESCRIPTION Project.toml JuliaProject.toml
  cpanfile Makefile.PL Build.PL dist.ini opam dune-project build.zig.zon shard.yml dub.json dub.sdl
  Cartfile Cartfile.private Mintfile Gopkg.toml glide.yaml MODULE.bazel WORKSPACE WORKSPACE.bazel
  xmake.lua platformio.ini idf_component.yml fpm.toml spago.yaml spago.dhall alire.toml Berksfile
  Puppetfile libman.json`.split(/\s+/);
const PATHS =
  /\.(?:cabal|opam|rockspec|nimble)$|(?:^|\/)(?:Packages\/manifest\.json|subprojects\/[^/]+\.wrap|(?:conda[\w.-]*|recipes?)\/(?:[^/]+\/)?(?:meta|recipe)\.yaml)$/;

// Build files that are mostly about other things, each with the pattern of its declarations.
const STATEMENTS: [files: RegExp, statement: RegExp][] = [
  [
    /(?:^|\/)CMakeLists\.txt$|\.cmake$/,
    /^[ \t]*(?:find_package|FetchContent_Declare|ExternalProject_Add|CPM(?:Add|Find)Package|pkg_check_modules)\s*\([^)]{0,2000}/gim,
  ],
  [/(?:^|\/)meson\.build$/, /\b(?:dependency|subproject)\s*\([^)]{0,2000}/g],
  [/(?:^|\/)tox\.ini$/, /^deps *=.*(?:\r?\n[ \t]+.*){0,200}/gm],
];

/**
 * Returns the possible declarations in a manifest that has no reader, or nothing for any other
 * file.
 */
export function findUnreadDeclarations(path: string, text: string): ComputedDeclaration[] {
  const isWhole = NAMES.includes(path.slice(path.lastIndexOf('/') + 1)) || PATHS.test(path);
  const statement = isWhole ? /\S.*/g : STATEMENTS.find(([files]) => files.test(path))?.[1];
  return Array.from(statement ? text.matchAll(statement) : [], ({ 0: found, index: start }) => ({
    start,
    clues: found.replace(/(?:^|\s)(?:#(?!\{)|\/\/|;;|-- |% ).*/gm, ''),
  })).filter(({ clues }) => /\w/.test(clues));
}
