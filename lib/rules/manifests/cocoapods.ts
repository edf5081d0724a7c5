import { withoutComments } from '../syntax/comments.js';
import { type Declaration, declarationsBy, type Ecosystem, isCalled } from './ecosystem.js';
import { membersAt } from './tables.js';

const POD =
  /(?:(?<![\w.:"'`$@-]|\w )pod|\.dependency)(?:[ \t]*\(\s*|[ \t]+|(?=["']))(?:["']([\w.+/-]+)["']|(?=["\w@*]))/g;

/** `Firebase/Auth` is a part of the pod `Firebase`, and a rule may name either. */
export const cocoapods: Ecosystem = {
  name: 'cocoapods',
  manifests: [
    { files: /(?:^|\/)Podfile$|\.podspec$/, read: podDependencies },
    { files: /\.podspec\.json$/, read: jsonSpecDependencies },
  ],
  managers: [],
  installers: [],
  identity: podOf,
  isNamed: (value, name, exact) => isCalled(name.toLowerCase(), value.toLowerCase(), exact),
  nickname: null,
};

function podOf(name: string): string {
  return name.toLowerCase().replace(/\/.*/, '');
}

/** The parts of a pod depend on one another, so a podspec's own pod is left out. */
function podDependencies(text: string): Declaration[] {
  const code = withoutComments('Gemfile', text);
  const own = /Pod::Spec[\s\S]*?\.name\s*=\s*["']([^"']+)/.exec(code)?.[1] ?? '';
  return declarationsBy(POD, code).filter(
    (declaration) => !('name' in declaration) || podOf(declaration.name) !== podOf(own),
  );
}

function jsonSpecDependencies(text: string): Declaration[] {
  const spec: { name?: string } = JSON.parse(text);
  const places = ['', 'subspecs.*.', 'subspecs.*.subspecs.*.', 'testspecs.*.'];
  const tables = places.flatMap((place) => [`${place}dependencies`, `${place}*.dependencies`]);
  return membersAt(spec, ...tables)
    .filter(([name]) => podOf(name) !== podOf(spec.name ?? ''))
    .map(([name]) => ({ name }));
}
