import { distinctBy } from '../../system/lists.js';
import { foldersOf, joinPath, nearest } from '../paths.js';
import {
  type Import,
  isUnderAny,
  type PlacedText,
  type SourceFile,
  type SourceLanguage,
  slashedName,
  topOf,
} from './language.js';
import { hiddenNames, type Lexed, lex, matchesInCode } from './lexer.js';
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
  imports: rubyImports,
  code: ({ text }) => lex(text, RUBY_LITERALS).uncommented,
  unspoken: { extension: /\.rb$/, index: null },
  slashed: slashedName,
  ownRoot: null,
  modulesOf: featuresOf,
  isPackage,
  unreadAlias: unreadAlias,
  nickname: null,
};

async function rubyImports(file: SourceFile): Promise<Import[]> {
  const lexed = lex(file.text, RUBY_LITERALS);
  const required = requiredBy(file.path, lexed);
  const gems = await gemsOf(file);
  for (const { names } of required) gems.delete(squashed(topOf(names[0])));
  return [...required, ...constantsIn(lexed.code, gems), ...hiddenNames(file.text, lexed)];
}

function requiredBy(path: string, lexed: Lexed): Import[] {
  const lazy = linesInMethods(lexed.code);
  return matchesInCode(lexed, REQUIRE).flatMap((match): Import[] => {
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
    const paths = foldersOf(path).map((folder) => joinPath(folder, 'lib', name));
    return [{ ...place, names: [name], paths }];
  });
}

/**
 * Returns the offsets of the lines inside a `def`. There is no parser, so indentation shows where
 * the method ends.
 */
function linesInMethods(code: string): Set<number> {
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
function constantsIn(code: string, gems: Map<string, string>): Import[] {
  const own = new Set(Array.from(code.matchAll(DEFINED), (match) => match[1] ?? match[2]));
  const uses = new Uses(() => ({ code, chain: CHAIN }));
  const firsts = distinctBy([...code.matchAll(CONSTANT)].reverse(), ([written]) => written);
  return firsts.flatMap(({ 0: statement, index }): Import[] => {
    const name = slashedName(statement);
    const top = topOf(name);
    if (own.has(top)) return [];
    const gem = gems.get(squashed(top));
    const isUseOfConstant = ({ rest }: { rest: string[] }): boolean =>
      [top, ...rest].join('/').replace(/\/[a-z_].*/, '.') === `${name}.`;
    const listUses = (): Import[] => uses.of(top, { names: [top], paths: [] }, isUseOfConstant);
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
async function gemsOf({ path, tree }: PlacedText): Promise<Map<string, string>> {
  const file = await nearest(path, ['Gemfile'], tree);
  const lines = ((file && (await tree.read(file))) ?? '').matchAll(
    /^[ \t]{0,99}gem[ (]["']([\w-]+)/gm,
  );
  const features = Array.from(lines, ([, gem = '']) => featuresOf(gem.toLowerCase())[0] ?? gem);
  return new Map(features.map((feature) => [squashed(feature), feature]));
}

/** By convention `net-ssh` is required as net/ssh, and `rest-client` is the constant RestClient. */
function featuresOf(gem: string): string[] {
  if (!/^[\w*-]+$/.test(gem)) return [];
  const name = (Object.hasOwn(FEATURES, gem) && FEATURES[gem]) || gem.replace(/^ruby-(?=\w)/, '');
  return [name, gem, name.replaceAll('-', '/'), name.replaceAll('-', '_'), squashed(name)];
}

function squashed(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

async function isPackage({ names: [name = ''] }: Import, { tree }: PlacedText): Promise<boolean> {
  if (isUnderAny(name, STANDARD)) return false;
  const isOnLoadPath = (file: string): boolean =>
    file.endsWith(`/${name}`) &&
    /(?:^|\/)(?:lib|spec|test|app\/\w+)$/.test(file.slice(0, -name.length - 1));
  return !(await tree.paths()).some((path) => isOnLoadPath(path.replace(/\.rb$/, '')));
}

async function unreadAlias({ statement }: Import, place: string): Promise<string | undefined> {
  const parts = /^[A-Z]/.test(statement) ? statement.split('::').map(squashed) : [];
  const mayLoad = place.startsWith('app/') && parts.includes(squashed(place.replace(/.*\//, '')));
  return mayLoad ? `${statement} may be autoloaded from ${place}` : undefined;
}
