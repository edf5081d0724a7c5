import { blankComments } from '../syntax/comments.js';
import { type Declaration, type Ecosystem, matchDeclarations, matchesName } from './ecosystem.js';

const PACKAGE =
  /\.[pP]ackage\s*\(\s*(?:name:\s*"[^"\n]*"\s*,\s*)?(?:url|path|id|name):\s*(?:"([^"\\\n]+)"(?=\s*[,)]))?/g;

/**
 * A package is identified by the last part of its address. A rule may put the owner and host before
 * that part.
 */
export const swiftPackages: Ecosystem = {
  name: 'swift',
  manifests: [
    {
      files: /(?:^|\/)Package(?:@swift-[\d.]+)?\.swift$/,
      read: (text) =>
        normalizeDeclarations(matchDeclarations(PACKAGE, blankComments('Package.swift', text))),
    },
    {
      files: /(?:^|\/)project\.pbxproj$/,
      read: (text) =>
        normalizeDeclarations(matchDeclarations(/\brepositoryURL = "?([^";\n]+)/g, text)),
    },
  ],
  managers: ['swift'],
  installers: [
    {
      program: /^swift /,
      verbs: ['package add-dependency'],
      manifest: 'Package.swift',
      folders: '--package-path',
      valued: '--exact --revision --branch --from --up-to-next-minor-from --to --type',
      parseOperand: normalizeAddress,
    },
  ],
  identity: (name) => getLastSegment(name).toLowerCase(),
  isNamed(value, name, exact) {
    const wanted = normalizeAddress(value).toLowerCase();
    const address = name.toLowerCase();
    // An owner alone is not a package: `vapor` does not match every repository of github.com/vapor.
    if (!wanted.includes('/')) return matchesName(getLastSegment(address), wanted, true);
    return [address, address.replace(/^[^/]*\//, '')].some((spelling) =>
      matchesName(spelling, wanted, exact),
    );
  },
  nickname: null,
};

function normalizeDeclarations(declarations: Declaration[]): Declaration[] {
  return declarations.flatMap((declaration): Declaration[] => {
    if (!('name' in declaration)) return [declaration];
    const name = normalizeAddress(declaration.name);
    return /\w/.test(name) ? [{ ...declaration, name }] : [];
  });
}

/** Converts `git@github.com:a/b.git` and `https://github.com/a/b` to `github.com/a/b`. */
function normalizeAddress(location: string): string {
  const bare = location.trim().replace(/^[\w+]+:\/\/(?:[^@/]+@)?|^[^@/]+@|^(?:\.{1,2}\/)+/, '');
  return bare.replace(/(?:\.git)?\/?$/, '').replace(/:(?:\d+\/)?/, '/');
}

function getLastSegment(address: string): string {
  return address.slice(address.lastIndexOf('/') + 1);
}
