import {
  createOperandParser,
  type Declaration,
  type Ecosystem,
  lowerCaseName,
  matchDeclarations,
  VERSION_IS_ELSEWHERE,
} from './ecosystem.js';
import { getVersionField, parseJsonWithComments, selectEntries } from './tables.js';
import {
  createPropertyExpander,
  findChild,
  getAttribute,
  parseXmlElements,
  possibleValuesText,
} from './xml.js';

const ITEMS = /^(?:(?:Global)?PackageReference|PackageDownload|DotNetCliToolReference)$/i;
const parseNugetOperand = createOperandParser(/^(\w[\w.-]*)(?:$|@|::)/);

export const nuget: Ecosystem = {
  name: 'nuget',
  manifests: [
    { files: /\.(?:(?:cs|fs|vb|vcx|sql)proj|props|targets)$/i, read: readProjectDependencies },
    { files: /(?:^|\/)packages\.config$|\.nuspec$/i, read: readListedPackages },
    {
      files: /(?:^|\/)paket\.dependencies$/,
      read: (text) => matchDeclarations(/^[ \t]*(?:nuget|clitool)[ \t]+([\w.-]+)/gm, text),
    },
    {
      files: /(?:^|[/.])paket\.references$/,
      read: (text) =>
        matchDeclarations(/^[ \t]*(?!group |exclude |alias )(\w[\w.-]*)(?![\w.:-])/gm, text),
    },
    { files: /(?:^|\/)dotnet-tools\.json$/, read: readToolPackages },
    {
      files: /\.cs$/,
      mark: '#:package',
      read: (text) => matchDeclarations(/^#:package +([\w.-]+)/gm, text),
    },
    {
      files: /\.[cf]sx$/,
      mark: '"nuget:',
      read: (text) => matchDeclarations(/^[ \t]*#r +"nuget: *([\w.-]+)/gm, text),
    },
  ],
  managers: ['dotnet', 'paket'],
  installers: [
    {
      program: /^dotnet /,
      verbs: ['add package', 'add * package', 'package add'],
      manifest: 'project.csproj',
      members: '--project --file',
      valued: '-v --version -f --framework -s --source --package-directory',
      parseOperand: parseNugetOperand,
    },
    {
      program: /^(?:dotnet )?paket /,
      verbs: ['add nuget', 'add'],
      manifest: 'paket.dependencies',
      valued: '-V --version -p --project -g --group -t --type',
      parseOperand: parseNugetOperand,
    },
  ],
  identity: lowerCaseName,
  isNamed: null,
  nickname: null,
};

/** `Update` and `Remove` only change an item that is declared elsewhere. */
function readProjectDependencies(text: string): Declaration[] {
  // Java keeps plain settings in `.props` files.
  if (!text.trimStart().startsWith('<')) return [];
  const elements = parseXmlElements(text);
  // With this setting, a central version may be there only to pin what another package brings.
  const pins = elements.some(
    (element) =>
      element.name === 'CentralPackageTransitivePinningEnabled' && /true/i.test(element.text),
  );
  const expandProperties = createPropertyExpander(elements, 'PropertyGroup');
  let clues: string | undefined;
  return elements.flatMap((element): Declaration[] => {
    const { start } = element;
    const isVersion = element.name === 'PackageVersion';
    if (!isVersion && !ITEMS.test(element.name)) return [];
    const [written] = ['VersionOverride', 'Version'].flatMap(
      (field) => getAttribute(element, field) ?? findChild(element, field)?.text ?? [],
    );
    // A reference with no version takes that of Directory.Packages.props.
    const version = written === undefined ? VERSION_IS_ELSEWHERE : expandProperties(written);
    const updated = getAttribute(element, 'Update');
    if (updated) return [{ name: updated, start, version, role: 'pinned' }];
    const names = (getAttribute(element, 'Include') ?? '').split(';').map((name) => name.trim());
    return names.filter(Boolean).map((name): Declaration => {
      if (!name.includes('('))
        return { name, start, version, role: isVersion && pins ? 'indirect' : undefined };
      clues ??= possibleValuesText(elements);
      return { start, clues };
    });
  });
}

function readListedPackages(text: string): Declaration[] {
  return parseXmlElements(text).flatMap((element) => {
    const name = /^(?:package|dependency)$/.test(element.name) && getAttribute(element, 'id');
    const { start } = element;
    if (!name) return [];
    return name.includes('$')
      ? { start, clues: name }
      : { name, start, version: getAttribute(element, 'version') };
  });
}

async function readToolPackages(text: string): Promise<Declaration[]> {
  return selectEntries(await parseJsonWithComments(text), 'tools').map(([name, tool]) => ({
    name,
    version: getVersionField(tool),
  }));
}
