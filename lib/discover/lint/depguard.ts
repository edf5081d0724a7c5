import type { JsonObject } from '../../domain/json.js';
import { asList, asTable, asText, asTexts } from '../../domain/json.js';
import type { Rule } from '../../domain/rule.js';
import { formatNameList } from '../../prose/text.js';
import type { FileSet, GoBan } from './ban.js';
import {
  type ConfigFile,
  type Configs,
  findEvidence,
  getConfigFolder,
  isSetTo,
} from './configs.js';
import { toRootGlob } from './globs.js';

const PREFIX_CAVEAT =
  'depguard takes a name as a prefix, so its ban on `log` also stops `logger`. The rule goes by whole parts of a path.';

export function readDepguardBans(
  settings: JsonObject,
  file: ConfigFile,
  configs: Configs,
): GoBan[] {
  const lists = settings.rules
    ? Object.entries(asTable(settings.rules))
    : [settings, ...asList(settings['additional-guards'])].map(convertVersion1Guard);
  return lists.flatMap(([list, given]) => {
    const { files, allow, deny, 'list-mode': mode } = asTable(given);
    const fileSet = buildFileSet(asTexts(files), getConfigFolder(file.path));
    const allowed = asTexts(allow).filter((entry) => entry !== '$gostd');
    const denied = asList(deny).map((entry) => asTable(entry));
    const isLax = /^lax$/i.test(asText(mode));
    const bans = denied.flatMap(({ pkg, desc }): GoBan[] => {
      const written = asText(pkg);
      const why = asText(desc);
      const name = written.replace(/[$/]$/, '');
      if (name === '' || name.startsWith('$')) return [];
      const evidence = findEvidence(file, written, why || 'depguard');
      if (settings.rules && name.includes('*')) {
        configs.noteSkipped(
          evidence,
          `The ban on ${name}`,
          'is a plain prefix, so it matches no import',
        );
        return [];
      }
      // In the original mode, what is denied stays denied even if a longer entry allows it.
      const canAllow = /^(?:lax|strict)$/i.test(asText(mode));
      const except = allowed.filter(
        (entry) => canAllow && entry.startsWith(name) && entry !== written,
      );
      const rule: Rule = {
        kind: 'FORBID_IMPORT',
        value: /[-_.]$/.test(written) ? `${name}*` : name,
        except: except.map(toImportPattern),
      };
      if (written.endsWith('$')) rule.exact = true;
      const caveats = written.endsWith('/')
        ? [`The rule also stops ${name} itself, which depguard passes.`]
        : [];
      if (/[a-z\d]$/i.test(written)) caveats.push(PREFIX_CAVEAT);
      const report = `import '${name}' is not allowed from list '${list}': ${why}`;
      return [{ ...fileSet, report, ban: { name, verb: 'import', why, rule, evidence, caveats } }];
    });
    if (isLax || asTexts(allow).length === 0) return bans;
    const evidence = findEvidence(file, asTexts(allow)[0] ?? '', `${list}:`);
    return [
      ...bans,
      { ...fileSet, ...buildGoAllowListBan(allowed.map(toImportPattern), evidence) },
    ];
  });
}

/** Returns a ban on every package that is not in `except`. */
export function buildGoAllowListBan(except: string[], evidence: GoBan['ban']['evidence']): GoBan {
  const names = formatNameList(
    except.map((pattern) => pattern.replace(/\/?\*$/, '')),
    3,
  );
  return {
    report: 'is not allowed',
    ban: {
      name: except.length > 0 ? `packages other than ${names}` : 'other modules',
      verb: 'import',
      why: '',
      rule: { kind: 'FORBID_IMPORT', value: '*', except },
      evidence,
      caveats: ["The rule always passes the standard library and the repository's own packages."],
    },
  };
}

/** depguard matches an entry as a prefix of a name, unless the entry ends in `$`. */
function toImportPattern(entry: string): string {
  return /[$/]$/.test(entry) ? entry.slice(0, -1) : `${entry.replace(/\*+$/, '')}*`;
}

/** depguard matches its globs against absolute paths, and their `*` stays within one folder. */
function buildFileSet(files: string[], folder: string): Partial<FileSet> {
  const toGlob = (entry: string): string => {
    const named = { $all: '**', $test: '**/*_test.go' }[entry];
    const glob = entry.replace(/^\$\{(?:base|config)-path\}/, '').replace(/\*\*(?=[^/])/g, '**/*');
    return toRootGlob(folder, named ?? glob.replace(/(?<=[^/*])\*\*/g, '*/**'));
  };
  return {
    include: files.filter((entry) => !entry.startsWith('!')).map(toGlob),
    exclude: files.filter((entry) => entry.startsWith('!')).map((entry) => toGlob(entry.slice(1))),
  };
}

/**
 * Converts a guard of depguard 1, which had one list for each guard and checked the standard
 * library only if told to.
 */
function convertVersion1Guard(given: unknown): [string, JsonObject] {
  const guard = asTable(given);
  const messages = asList(guard['packages-with-error-message']).flatMap((entry) =>
    Object.entries(asTable(entry)),
  );
  const packages = new Map([
    ...asTexts(guard.packages).map((entry) => [entry, ''] as const),
    ...messages,
  ]);
  const files = asTexts(guard['ignore-file-rules']).map((entry) => `!${entry}`.replace('!!', ''));
  if (/^(?:white|allow)list$/.test(asText(guard['list-type'])))
    return ['main', { files, allow: asTexts(guard.packages) }];
  const deny = [...packages]
    .filter(([pkg]) => isSetTo(guard['include-go-root'], true) || /^[^/]*\./.test(pkg))
    .map(([pkg, desc]) => ({ pkg, desc }));
  return ['main', { files, deny }];
}
