import {
  type Declaration,
  declarationsBy,
  type Ecosystem,
  nameBy,
  withoutCase,
} from './ecosystem.js';
import { membersAt, parseJsonWithComments } from './tables.js';
import { attributeOf, elementsOf, valuesOf } from './xml.js';

const ITEMS = /^(?:(?:Global)?PackageReference|PackageDownload|DotNetCliToolReference)$/i;
const packageOf = nameBy(/^(\w[\w.-]*)(?:$|@|::)/);

export const nuget: Ecosystem = {
  name: 'nuget',
  manifests: [
    { files: /\.(?:(?:cs|fs|vb|vcx|sql)proj|props|targets)$/i, read: projectDependencies },
    { files: /(?:^|\/)packages\.config$|\.nuspec$/i, read: listedPackages },
    {
      files: /(?:^|\/)paket\.dependencies$/,
      read: (text) => declarationsBy(/^[ \t]*(?:nuget|clitool)[ \t]+([\w.-]+)/gm, text),
    },
    {
      files: /(?:^|[/.])paket\.references$/,
      read: (text) =>
        declarationsBy(/^[ \t]*(?!group |exclude |alias )(\w[\w.-]*)(?![\w.:-])/gm, text),
    },
    { files: /(?:^|\/)dotnet-tools\.json$/, read: toolPackages },
    {
      files: /\.cs$/,
      mark: '#:package',
      read: (text) => declarationsBy(/^#:package +([\w.-]+)/gm, text),
    },
    {
      files: /\.[cf]sx$/,
      mark: '"nuget:',
      read: (text) => declarationsBy(/^[ \t]*#r +"nuget: *([\w.-]+)/gm, text),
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
      packageOf: packageOf,
    },
    {
      program: /^(?:dotnet )?paket /,
      verbs: ['add nuget', 'add'],
      manifest: 'paket.dependencies',
      valued: '-V --version -p --project -g --group -t --type',
      packageOf: packageOf,
    },
  ],
  identity: withoutCase,
  isNamed: null,
  nickname: null,
};

/** `Update` and `Remove` only change an item that is declared elsewhere. */
function projectDependencies(text: string): Declaration[] {
  // Java keeps plain settings in `.props` files.
  if (!text.trimStart().startsWith('<')) return [];
  const elements = elementsOf(text);
  // With this setting, a central version may be there only to pin what another package brings.
  const pins = elements.some(
    (element) =>
      element.name === 'CentralPackageTransitivePinningEnabled' && /true/i.test(element.text),
  );
  let clues: string | undefined;
  return elements.flatMap((element) => {
    const { start } = element;
    const isVersion = element.name === 'PackageVersion';
    const given = isVersion || ITEMS.test(element.name) ? attributeOf(element, 'Include') : '';
    const names = (given ?? '').split(';').map((name) => name.trim());
    return names.filter(Boolean).map((name): Declaration => {
      if (!name.includes('(')) return { name, start, indirect: isVersion && pins };
      clues ??= valuesOf(elements);
      return { start, clues };
    });
  });
}

function listedPackages(text: string): Declaration[] {
  return elementsOf(text).flatMap((element) => {
    const name = /^(?:package|dependency)$/.test(element.name) && attributeOf(element, 'id');
    const { start } = element;
    if (!name) return [];
    return name.includes('$') ? { start, clues: name } : { name, start };
  });
}

async function toolPackages(text: string): Promise<Declaration[]> {
  return membersAt(await parseJsonWithComments(text), 'tools').map(([name]) => ({ name }));
}
