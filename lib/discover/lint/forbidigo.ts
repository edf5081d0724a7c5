import type { JsonObject } from '../../domain/json.js';
import { asList, asTable, asText } from '../../domain/json.js';
import type { Rule } from '../../domain/rule.js';
import { escapeRegex } from '../../prose/text.js';
import type { GoBan } from './ban.js';
import { type ConfigFile, type Configs, findEvidence, isSetTo } from './configs.js';
import { expandRegex } from './regex.js';

const DEFAULT_PATTERN = String.raw`^(fmt\.Print(|f|ln)|print|println)$`;
const COMMENT = /\(#\s*(.*)\)\??/;

export function readForbidigoBans(
  settings: JsonObject,
  file: ConfigFile,
  configs: Configs,
): GoBan[] {
  // If forbidigo is only enabled along with every other linter, its default is nobody's decision.
  if (!file.texts[0]?.text.includes('forbidigo')) return [];
  const byType = isSetTo(settings['analyze-types'], true);
  return asList(settings.forbid ?? DEFAULT_PATTERN).flatMap((given) => {
    const entry = typeof given === 'string' ? { pattern: given } : asTable(given);
    const written = asText(entry.pattern ?? entry.p);
    const why = asText(entry.msg) || (COMMENT.exec(written)?.[1] ?? '').replace(/\\(\W)/g, '$1');
    const evidence = findEvidence(file, settings.forbid ? written : 'forbidigo', why);
    const spellings = expandRegex(written.replace(COMMENT, ''));
    // With `analyze-types`, forbidigo matches `package.Type.Method`, which never appears in the
    // code.
    const canAppearInCode = (spelling: string): boolean =>
      /^[.*]*\w[\w.*()]*$/.test(spelling) && !(byType && spelling.split('.').length > 2);
    // Without `analyze-types`, no name has a package, so a pattern with `pkg` matches nothing.
    const isOfPackage = (spelling: string): boolean => {
      const [, qualifier] = /^\*?(\w+)\./.exec(spelling) ?? [];
      return byType && !!qualifier && asText(entry.pkg).includes(qualifier);
    };
    if (!spellings?.every(canAppearInCode) || (entry.pkg && !spellings.every(isOfPackage))) {
      configs.noteSkipped(
        evidence,
        `The ban on ${written}`,
        'needs types or a regex that a rule cannot express',
      );
      return [];
    }
    return spellings.map((spelling): GoBan => {
      const name = spelling.replace(/^\*|(?<!\.)\*$/g, (star, offset) =>
        offset && /\.[*+]\$?$/.test(written) ? star : '',
      );
      const isWhole = !/[*()]/.test(spelling);
      const body = spelling.replace(/^\*/, '').split('*').map(escapeRegex).join('\\w*');
      const rule: Rule = isWhole
        ? { kind: 'FORBID_CODE', value: name.includes('.') ? name : `${name}($$$)`, language: 'go' }
        : {
            kind: 'FORBID_PATTERN',
            value: `${spelling.startsWith('*') ? '\\b' : '(?:^|[^\\w.\\n])'}${body}${/\w$/.test(spelling) ? '\\b' : ''}`,
            in: 'code',
          };
      const caveats = [
        ...(isWhole
          ? []
          : ['The rule matches text, so it also stops the name in a string or a declaration.']),
        ...(entry.pkg
          ? [`The rule goes by the name, even in a package that is not \`${entry.pkg}\`.`]
          : []),
        ...(name.startsWith('fmt.') && !isSetTo(settings['exclude-godoc-examples'], false)
          ? ['The rule also covers Example functions, which forbidigo passes.']
          : []),
      ];
      const rough = !isWhole && !/\w\./.test(name);
      return {
        report: `use of \`${name}\` forbidden ${why ? `because "${why}"` : `by pattern \`${written}\``}`,
        ban: { name, verb: 'use', why, rule, evidence, caveats, rough, family: written },
      };
    });
  });
}
