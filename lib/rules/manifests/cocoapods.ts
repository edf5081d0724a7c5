import { blankComments } from '../syntax/comments.js';
import { type Declaration, type Ecosystem, matchDeclarations, matchesName } from './ecosystem.js';
import { selectEntries } from './tables.js';

const POD =
  /(?:(?<![\w.:"'`$@-]|\w )pod|\.dependency)(?:[ \t]*\(\s*|[ \t]+|(?=["']))(?:["']([\w.+/-]+)["']|(?=["\w@*]))/g;

/** `Firebase/Auth` is a part of the pod `Firebase`, and a rule may name either. */
export const cocoapods: Ecosystem = {
  name: 'cocoapods',
  manifests: [
    { files: /(?:^|\/)Podfile$|\.podspec$/, read: readPodDependencies },
    { files: /\.podspec\.json$/, read: readJsonSpecDependencies },
  ],
  managers: [],
  installers: [],
  identity: getPodName,
  isNamed: (value, name, exact) => matchesName(name.toLowerCase(), value.toLowerCase(), exact),
  nickname: null,
};

function getPodName(name: string): string {
  return name.toLowerCase().replace(/\/.*/, '');
}

/** The parts of a pod depend on one another, so a podspec's own pod is left out. */
function readPodDependencies(text: string): Declaration[] {
  const code = blankComments('Gemfile', text);
  const own = /Pod::Spec[\s\S]*?\.name\s*=\s*["']([^"']+)/.exec(code)?.[1] ?? '';
  return matchDeclarations(POD, code).filter(
    (declaration) => !('name' in declaration) || getPodName(declaration.name) !== getPodName(own),
  );
}

function readJsonSpecDependencies(text: string): Declaration[] {
  const spec: { name?: string } = JSON.parse(text);
  const places = ['', 'subspecs.*.', 'subspecs.*.subspecs.*.', 'testspecs.*.'];
  const tables = places.flatMap((place) => [`${place}dependencies`, `${place}*.dependencies`]);
  return selectEntries(spec, ...tables)
    .filter(([name]) => getPodName(name) !== getPodName(spec.name ?? ''))
    .map(([name]) => ({ name }));
}
