import { withoutComments } from '../syntax/comments.js';
import { type Declaration, declarationsBy, type Ecosystem, isCalled } from './ecosystem.js';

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
      read: (text) => located(declarationsBy(PACKAGE, withoutComments('Package.swift', text))),
    },
    {
      files: /(?:^|\/)project\.pbxproj$/,
      read: (text) => located(declarationsBy(/\brepositoryURL = "?([^";\n]+)/g, text)),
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
      packageOf: addressOf,
    },
  ],
  identity: (name) => lastPart(name).toLowerCase(),
  isNamed(value, name, exact) {
    const wanted = addressOf(value).toLowerCase();
    const address = name.toLowerCase();
    // An owner alone is not a package: `vapor` does not match every repository of github.com/vapor.
    if (!wanted.includes('/')) return isCalled(lastPart(address), wanted, true);
    return [address, address.replace(/^[^/]*\//, '')].some((spelling) =>
      isCalled(spelling, wanted, exact),
    );
  },
  nickname: null,
};

function located(declarations: Declaration[]): Declaration[] {
  return declarations.flatMap((declaration): Declaration[] => {
    if (!('name' in declaration)) return [declaration];
    const name = addressOf(declaration.name);
    return /\w/.test(name) ? [{ ...declaration, name }] : [];
  });
}

/** Converts `git@github.com:a/b.git` and `https://github.com/a/b` to `github.com/a/b`. */
function addressOf(location: string): string {
  const bare = location.trim().replace(/^[\w+]+:\/\/(?:[^@/]+@)?|^[^@/]+@|^(?:\.{1,2}\/)+/, '');
  return bare.replace(/(?:\.git)?\/?$/, '').replace(/:(?:\d+\/)?/, '/');
}

function lastPart(address: string): string {
  return address.slice(address.lastIndexOf('/') + 1);
}
