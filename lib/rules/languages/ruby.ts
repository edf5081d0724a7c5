import { distinctBy } from '../../system/lists.js';
import { findNearestFile, joinPath, listParentFolders } from '../paths.js';
import {
  type FileInTree,
  getFirstSegment,
  type Import,
  isUnderAny,
  type SourceFile,
  type SourceLanguage,
  toSlashedName,
} from './language.js';
import { findMatchesInCode, type Lexed, lex, listHiddenNames } from './lexer.js';
import { RUBY_LITERALS } from './ruby-literals.js';
import { Uses } from './uses.js';

const REQUIRE =
  /(?<![\w@$:]|(?<!Kernel)\.)(require(?:_relative|_dependency)?|load|autoload)[ (]{0,9}(?:[:"']\w+["']?,\s{0,99})?(File\.expand_path[ (])?(?:["']|%[qQ]?[({[])((?:[^"'#\n)}\]])+)(#)?(?:["'], ?(__FILE__|__dir__))?/g;
const CONSTANT = /(?<![\w@$.]|\w::|(?<!:):)[A-Z]\w*(?:::[A-Z]\w*){0,30}\b(?!:[^:])/g;
const CHAIN = /(?<![\w@$.]|\w::)[A-Z]\w*(?:(?:::|&?\.)\w+){0,30}/g;
const DEFINED =
  /(?:\b(?:class|module)\s+)([A-Z]\w*)(?![\w:])|^[ \t]{0,200}([A-Z]\w*)\s*=(?![=~>])/gm;

// Well-known gems that are required by another name.
const FEATURES: Record<string, string> = {
  actionmailer: 'action_mailer',
  activejob: 'active_job',
  activemodel: 'active_model',
  activerecord: 'active_record',
  activesupport: 'active_support',
  'concurrent-ruby': 'concurrent',
  rubyzip: 'zip',
};

// The libraries that come with Ruby 3, and its default and bundled gems that are not tools.
const STANDARD = `abbrev base64 benchmark bigdecimal bundler cgi continuation coverage csv date
  delegate did_you_mean digest drb English erb etc expect fcntl fiber fiddle fileutils find
  forwardable getoptlong io ipaddr irb json kconv logger matrix mkmf monitor mutex_m net/ftp net/http
  net/https net/imap net/pop net/protocol net/smtp nkf objspace observer open-uri open3 openssl
  optparse ostruct pathname pp prettyprint prime prism pstore psych pty random rbconfig rdoc readline
  reline resolv resolv-replace rinda ripper rubygems securerandom set shellwords singleton socket
  stringio strscan syslog tempfile thread time timeout tmpdir tsort un uri weakref win32ole yaml zlib`;

export const ruby: SourceLanguage = {
  files: /\.(?:rb|rake|ru|gemspec|jbuilder)$|(?:^|\/)Rakefile$/,
  interpreters: ['ruby'],
  pack: null,
  importSites: null,
  imports: readRubyImports,
  code: ({ text }) => lex(text, RUBY_LITERALS).uncommented,
  omittedInImports: { extension: /\.rb$/, index: null },
  toSlashed: toSlashedName,
  ownRoot: null,
  listModules: listGemFeatures,
  isPackage: isRubyPackage,
  explainUnreadAlias: explainPossibleAutoload,
  nickname: null,
};

async function readRubyImports(file: SourceFile): Promise<Import[]> {
  const lexed = lex(file.text, RUBY_LITERALS);
  const required = findRequires(file.path, lexed);
  const gems = await readGemfileFeatures(file);
  for (const { names } of required) gems.delete(squashName(getFirstSegment(names[0])));
  return [...required, ...findConstants(lexed.code, gems), ...listHiddenNames(file.text, lexed)];
}

function findRequires(path: string, lexed: Lexed): Import[] {
  const lazy = findLinesInMethods(lexed.code);
  return findMatchesInCode(lexed, REQUIRE).flatMap((match): Import[] => {
    const [statement, verb, expanded, written = '', computed, anchor] = match;
    // If the name is computed, only the whole segments that it starts with are known.
    const given = computed ? written.slice(0, written.lastIndexOf('/') + 1) : written;
    if (!given || (expanded && !anchor) || (verb === 'load' && !/\.(?:rb|rake)$/.test(given)))
      return [];
    const name = given.replace(/\.rb$|\/$/, '');
    const isLazy = verb === 'autoload' || lazy.has(lexed.code.lastIndexOf('\n', match.index) + 1);
    const place = { start: match.index, statement, ...(isLazy && { ways: ['dynamic' as const] }) };
    if (verb === 'require_relative' || expanded) {
      return [
        { ...place, names: [], paths: [joinPath(path, anchor === '__FILE__' ? '' : '..', name)] },
      ];
    }
    if (name.startsWith('.')) return [{ ...place, names: [], paths: [joinPath(name)] }];
    const paths = listParentFolders(path).map((folder) => joinPath(folder, 'lib', name));
    return [{ ...place, names: [name], paths }];
  });
}

/**
 * Returns the offsets of the lines inside a `def`. There is no parser, so indentation shows where
 * the method ends.
 */
function findLinesInMethods(code: string): Set<number> {
  const lines = new Set<number>();
  let methodIndent = Number.POSITIVE_INFINITY;
  for (const { 0: line, index } of code.matchAll(/^.+/gm)) {
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    if (indent <= methodIndent && !/^\s*(?:rescue|ensure|else|\))/.test(line))
      methodIndent = /^\s*(?:\w+ )?def\s/.test(line) ? indent : Number.POSITIVE_INFINITY;
    if (Number.isFinite(methodIndent)) lines.add(index);
  }
  return lines;
}

/**
 * Finds the constants that the code uses. Bundler loads the gems of a Gemfile, so a constant with
 * such a gem's name counts as an import.
 */
function findConstants(code: string, gems: Map<string, string>): Import[] {
  const own = new Set(Array.from(code.matchAll(DEFINED), (match) => match[1] ?? match[2]));
  const uses = new Uses(() => ({ code, chain: CHAIN }));
  const firsts = distinctBy([...code.matchAll(CONSTANT)].reverse(), ([written]) => written);
  return firsts.flatMap(({ 0: statement, index }): Import[] => {
    const name = toSlashedName(statement);
    const top = getFirstSegment(name);
    if (own.has(top)) return [];
    const gem = gems.get(squashName(top));
    const isUseOfConstant = ({ rest }: { rest: string[] }): boolean =>
      [top, ...rest].join('/').replace(/\/[a-z_].*/, '.') === `${name}.`;
    const listUses = (): Import[] =>
      uses.findByName(top, { names: [top], paths: [] }, isUseOfConstant);
    return [
      {
        start: index,
        statement,
        names: gem ? [gem, name] : [name],
        paths: [],
        maybeOwn: !gem,
        uses: listUses,
      },
    ];
  });
}

/**
 * Returns the names by which the nearest Gemfile's gems are required, keyed by that name without
 * case, hyphens or underscores.
 */
async function readGemfileFeatures({ path, tree }: FileInTree): Promise<Map<string, string>> {
  const file = await findNearestFile(path, ['Gemfile'], tree);
  const lines = ((file && (await tree.read(file))) ?? '').matchAll(
    /^[ \t]{0,99}gem[ (]["']([\w-]+)/gm,
  );
  const features = Array.from(
    lines,
    ([, gem = '']) => listGemFeatures(gem.toLowerCase())[0] ?? gem,
  );
  return new Map(features.map((feature) => [squashName(feature), feature]));
}

/** By convention `net-ssh` is required as net/ssh, and `rest-client` is the constant RestClient. */
function listGemFeatures(gem: string): string[] {
  if (!/^[\w*-]+$/.test(gem)) return [];
  const name = (Object.hasOwn(FEATURES, gem) && FEATURES[gem]) || gem.replace(/^ruby-(?=\w)/, '');
  return [name, gem, name.replaceAll('-', '/'), name.replaceAll('-', '_'), squashName(name)];
}

function squashName(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

async function isRubyPackage(
  { names: [name = ''] }: Import,
  { tree }: FileInTree,
): Promise<boolean> {
  if (isUnderAny(name, STANDARD)) return false;
  const isOnLoadPath = (file: string): boolean =>
    file.endsWith(`/${name}`) &&
    /(?:^|\/)(?:lib|spec|test|app\/\w+)$/.test(file.slice(0, -name.length - 1));
  return !(await tree.paths()).some((path) => isOnLoadPath(path.replace(/\.rb$/, '')));
}

async function explainPossibleAutoload(
  { statement }: Import,
  place: string,
): Promise<string | undefined> {
  const parts = /^[A-Z]/.test(statement) ? statement.split('::').map(squashName) : [];
  const mayLoad = place.startsWith('app/') && parts.includes(squashName(place.replace(/.*\//, '')));
  return mayLoad ? `${statement} may be autoloaded from ${place}` : undefined;
}
